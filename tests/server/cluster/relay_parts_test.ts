import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { Bus } from "../../../server/cluster/bus/bus.ts";
import { cut, readable, Reassembler } from "../../../server/cluster/bus/parts.ts";
import { loadIdentity } from "../../../server/cluster/origin/server_id.ts";
import { startNats } from "../../support/nats.ts";
import { seeded } from "../../support/sample.ts";
import { tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

Deno.test("a message comes whole or not at all, whichever parts are lost", async () => {
  const messages = fc.array(fc.uint8Array({ maxLength: 60, size: "max" }), { maxLength: 6 });
  const losses = fc.uniqueArray(fc.nat(30), { maxLength: 8 });
  await fc.assert(
    fc.property(messages, losses, (bodies, lost) => {
      const gatherer = new Reassembler();
      let sent = 0;
      bodies.forEach((body, number) => {
        const parts = cut(body, "0123456789abcdef", number, 32);
        assert.ok(parts.every((part) => part.length <= 32 && readable(part)));
        const kept = parts.filter(() => !lost.includes(sent++));
        const heard = kept.flatMap((part) => gatherer.add(part) ?? []).map(({ body }) => [...body]);
        assert.deepEqual(heard, kept.length === parts.length ? [[...body]] : []);
      });
    }),
    seeded(200),
  );
});

Deno.test("a part of another version is not read", () => {
  const [part] = cut(new Uint8Array(3), "0123456789abcdef", 0, 100);
  part[0]++;
  assert.equal(readable(part), false);
});

Deno.test("what a hung NATS does not take is dropped, and later messages get through", async () => {
  await using nats = await startNats();
  const bus = new Bus(nats.options);
  const running = bus.run("test");
  let heard = false;
  bus.listen("later", () => heard = true);
  await until(() => bus.connected);
  nats.signal("SIGSTOP");
  const megabyte = new Uint8Array(1 << 20);
  for (let n = 0; n < 100; n++) bus.publish("flood", megabyte);
  const { outBytes } = bus.nats.stats();
  nats.signal("SIGCONT");
  await until(() => (bus.publish("later", null), heard));
  await bus.close();
  await running;
  assert.ok(outBytes < 34 << 20);
});

Deno.test("a data folder keeps its identity, also one of format 1", () => {
  using folder = tempFolder();
  const path = join(folder.path, "cluster.json");
  assert.equal(loadIdentity(folder.path), loadIdentity(folder.path));
  Deno.copyFileSync(new URL("../../fixtures/cluster.json", import.meta.url), path);
  assert.equal(loadIdentity(folder.path), "0123456789abcdef");
  Deno.writeTextFileSync(path, '{"version":2}');
  assert.throws(() => loadIdentity(folder.path), /newer Hoik Arena/);
  Deno.writeTextFileSync(path, "{");
  assert.throws(() => loadIdentity(folder.path), /damaged/);
});
