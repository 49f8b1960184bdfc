import assert from "node:assert/strict";
import { InputError } from "../../../shared/engine/errors.ts";
import { transfer, WorkerRpc } from "../../../shared/runtime/rpc.ts";

const shared = new URL("../../../shared/", import.meta.url);
const SCRIPT = `
  import { InputError } from "${shared}engine/errors.ts";
  import { serve, transfer } from "${shared}runtime/rpc.ts";
  let kept;
  const parent = serve(self, {
    echo: (value) => (parent.notify("heard", value), value),
    twice: async (value) => 2 * await parent.call("heard", value),
    refuse() { throw new InputError("No room.", "full"); },
    fail: () => Promise.reject(new TypeError("Broken.")),
    uncloneable: () => () => {},
    never: () => new Promise(() => {}),
    giveBack: (bytes) => transfer(kept = bytes, [bytes.buffer]),
    kept: () => kept.length,
  });`;

function start(options, script = SCRIPT) {
  const url = `data:text/javascript,${encodeURIComponent(script)}`;
  const rpc = new WorkerRpc(new Worker(url, { type: "module" }), options);
  return Object.assign(rpc, { [Symbol.dispose]: () => rpc.close() });
}

Deno.test("calls, notifications and replies keep their order, in both directions", async () => {
  const log = [];
  using rpc = start({ methods: { heard: (value) => (log.push(value), value) } });
  rpc.notify("echo", 1);
  await Promise.all([2, 3].map(async (n) => log.push(`reply ${await rpc.call("echo", n)}`)));
  assert.deepEqual(log, [1, 2, "reply 2", 3, "reply 3"]);
  assert.equal(await rpc.call("twice", 21), 42);
});

Deno.test("an error rejects its own call only, and an InputError keeps its reason", async () => {
  using rpc = start({ methods: { heard() {} } });
  const refusal = await rpc.call("refuse").catch((error) => error);
  assert.ok(refusal instanceof InputError);
  assert.deepEqual([refusal.message, refusal.reason], ["No room.", "full"]);
  await assert.rejects(rpc.call("fail"), { name: "Error", message: "Broken." });
  await assert.rejects(rpc.call("uncloneable"), /clone/);
  await assert.rejects(rpc.call("echo", () => {}), /clone/);
  assert.equal(await rpc.call("echo", undefined), undefined);
});

Deno.test("what is marked for transfer is moved, there and back", async () => {
  using rpc = start();
  const bytes = Uint8Array.of(1, 2, 3);
  assert.deepEqual([...await rpc.call("giveBack", transfer(bytes, [bytes.buffer]))], [1, 2, 3]);
  assert.deepEqual([bytes.length, await rpc.call("kept")], [0, 0]);
});

Deno.test("closing, a crash or a failed start rejects the open calls and all later ones", async () => {
  const onCrash = (message) => new Error(`Crashed: ${message}`);
  for (
    const [script, end, error] of [
      [SCRIPT, (rpc) => rpc.close(new Error("Enough.")), /Enough/],
      [SCRIPT, (rpc) => rpc.notify("refuse"), /Crashed: .*No room/],
      ["throw new Error('No start.')", () => {}, /Crashed: .*No start/],
    ]
  ) {
    using rpc = start({ onCrash }, script);
    const open = rpc.call("never");
    end(rpc);
    await assert.rejects(open, error);
    await assert.rejects(rpc.call("echo"), error);
    assert.ok(rpc.closed);
  }
});
