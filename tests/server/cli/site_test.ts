import assert from "node:assert/strict";
import { join } from "node:path";
import { writeSite } from "../../../server/cli/site.ts";
import { hoik, startServer, tempFolder } from "../../support/server.ts";

const site = (files) =>
  new Map(Object.entries(files).map(([name, text]) => [name, new TextEncoder().encode(text)]));
const contents = (folder) =>
  Object.fromEntries(
    [...Deno.readDirSync(folder)].filter(({ name }) => name !== "hoik-site.json")
      .map(({ name }) => [name, Deno.readTextFileSync(join(folder, name))]),
  );

Deno.test("a site is written again over its own files, and nobody else's are touched", async () => {
  using folder = tempFolder();
  const out = join(folder.path, "new", "site");
  await writeSite(out, site({ "index.html": "1", "old.js": "1", "edited.js": "1" }));
  Deno.writeTextFileSync(join(out, "notes.txt"), "mine");
  Deno.writeTextFileSync(join(out, "edited.js"), "mine");
  await writeSite(out, site({ "index.html": "2" }));
  const expected = { "index.html": "2", "notes.txt": "mine", "edited.js": "mine" };
  assert.deepEqual(contents(out), expected);

  Deno.writeTextFileSync(join(out, "index.html"), "mine");
  Deno.symlinkSync(join(out, "notes.txt"), join(out, "app.js"));
  const next = site({ "new.js": "3", "index.html": "3", "app.js": "3" });
  await assert.rejects(writeSite(out, next), /would replace index\.html, app\.js/);
  assert.deepEqual(contents(out), { ...expected, "index.html": "mine", "app.js": "mine" });
});

Deno.test("a list of version 1 is read, and one that names a file elsewhere is refused", async () => {
  using folder = tempFolder();
  const digest = "6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b";
  const list = (name) => JSON.stringify({ version: 1, files: { [name]: [digest] } });
  Deno.writeTextFileSync(join(folder.path, "app.js"), "1");
  Deno.writeTextFileSync(join(folder.path, "hoik-site.json"), list("../app.js"));
  await assert.rejects(writeSite(folder.path, site({})), /would replace hoik-site\.json/);
  Deno.writeTextFileSync(join(folder.path, "hoik-site.json"), list("app.js"));
  await writeSite(folder.path, site({ "app.js": "2" }));
  assert.deepEqual(contents(folder.path), { "app.js": "2" });
});

Deno.test("a server offers the files of hoik site, and only allowed origins may frame it", async () => {
  using folder = tempFolder();
  assert.match((await hoik(["site"])).stderr, /--out DIR/);
  assert.equal((await hoik(["site", "--out", folder.path])).code, 0);
  const written = contents(folder.path);
  const modelText = /stepsPerSecond:\d/;
  assert.match(written["arena_worker.js"], modelText);
  assert.doesNotMatch(written["app.js"], modelText);

  await using server = await startServer({
    args: ["--allow-origin", "https://bots.test", "--allow-frame", "https://course.test/week/3"],
  });
  for (const name of ["", "static", "static/index.html", "static/arena_worker.js"]) {
    const response = await fetch(server.url + name);
    const policy = response.headers.get("Content-Security-Policy");
    assert.match(policy, /frame-ancestors 'self' https:\/\/course\.test$/);
    const text = await response.text();
    if (name !== "") assert.equal(text, written[name.split("/")[1] ?? "index.html"]);
  }
  const wild = await hoik(["serve", "--port", "0", "--allow-frame", "https://*"], {
    cwd: folder.path,
  });
  assert.deepEqual([wild.code, /expected one site/.test(wild.stderr)], [2, true]);
});
