import assert from "node:assert/strict";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { newHostToken, openHostToken } from "../../../server/access/host_token.ts";
import { captureLog } from "../../support/data_folder.ts";

const loadHostToken = (folder, given) => openHostToken(folder, given).token;
const scratch = () => mkdtempDisposableSync(join(tmpdir(), "hoik-"));

Deno.test("a token is made once, for each folder, where only its owner can read it", () => {
  using root = scratch();
  const folder = join(root.path, "new", "data");
  const token = loadHostToken(folder);
  assert.match(token, /^[\w-]{32}$/);
  assert.equal(loadHostToken(folder), token);
  assert.notEqual(loadHostToken(root.path), token);
  if (Deno.build.os !== "windows") {
    assert.equal(Deno.statSync(join(folder, "host.json")).mode & 0o77, 0);
  }
});

Deno.test("a data folder of format 1 still loads", () => {
  using root = scratch();
  Deno.copyFileSync(
    new URL("../../fixtures/host.json", import.meta.url),
    join(root.path, "host.json"),
  );
  assert.equal(loadHostToken(root.path), "kept-from-version-1");
});

Deno.test("a damaged or newer file is explained, and left as it is", () => {
  using root = scratch();
  const path = join(root.path, "host.json");
  const damaged = ["", "{", "null", '{"version":1,"token":""}', '{"version":1,"token":"ключ"}'];
  for (
    const [text, words] of [...damaged.map((text) => [text, /damaged/]), ['{"version":3}', /newer/]]
  ) {
    Deno.writeTextFileSync(path, text);
    assert.throws(() => loadHostToken(root.path), words);
    // It may have said that this one is revoked.
    assert.throws(() => loadHostToken(root.path, "from-the-environment"), words);
    assert.equal(Deno.readTextFileSync(path), text);
  }
});

Deno.test("a token that cannot be saved is refused as a storage failure", async () => {
  using root = scratch();
  const { saveToken } = openHostToken(join(root.path, "gone"), "from-the-environment");
  await assert.rejects(saveToken(newHostToken()), { reason: "storage" });
});

Deno.test("a data folder of format 2 loads, with what it has revoked", () => {
  using root = scratch();
  using _ = captureLog();
  Deno.copyFileSync(
    new URL("../../fixtures/host_2.json", import.meta.url),
    join(root.path, "host.json"),
  );
  assert.equal(loadHostToken(root.path, "revoked-in-version-2"), "kept-from-version-2");
});

Deno.test("every replaced token stays revoked, and a new one in the variable takes over", async () => {
  using root = scratch();
  using log = captureLog();
  const [given, second, third, fresh, last] = Array.from({ length: 5 }, newHostToken);
  const { saveToken } = openHostToken(root.path, given);
  await saveToken(second);
  await saveToken(third);
  for (const old of [given, second, undefined]) assert.equal(loadHostToken(root.path, old), third);
  const later = openHostToken(root.path, fresh);
  assert.equal(later.token, fresh);
  await later.saveToken(last);
  for (const old of [given, second, fresh]) assert.equal(loadHostToken(root.path, old), last);
  const written = log.text + Deno.readTextFileSync(join(root.path, "host.json"));
  assert.ok(![given, second, fresh].some((old) => written.includes(old)));
  assert.ok(!log.text.includes(last));
});

Deno.test("a weak token is refused with the remedy, and a random one is not", () => {
  using root = scratch();
  const weak = ["abc", "Xk3$9fQ2mZ", "a".repeat(40), "12345678901234567890", "passwordpassword"];
  for (const token of [...weak, "abcdefghijklmnopqrstuvwxyz", "changeme-changeme-changeme"]) {
    assert.throws(() => loadHostToken(root.path, token), /too easy to guess.*Unset it.*openssl/);
  }
  const strong = ["9f86d081884c7d65", "correct horse battery staple", newHostToken()];
  for (const token of strong) assert.equal(loadHostToken(root.path, token), token);
  Deno.writeTextFileSync(join(root.path, "host.json"), '{"version":1,"token":"abc"}');
  assert.throws(() => loadHostToken(root.path), /host\.json is too easy to guess/);
});
