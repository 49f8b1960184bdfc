import assert from "node:assert/strict";
import { TaskPool } from "../../../shared/lab/pool.ts";

const SCRIPT = new URL("../../support/dying_lab_worker.ts", import.meta.url);
const start = (script = SCRIPT) => new Worker(script, { type: "module" });
const hashOf = async (pool, input) => (await pool.perform({ input })).result.hash;

Deno.test("a pool starts no more workers than its capacity, and a pause loses no task", async () => {
  let started = 0;
  using pool = new TaskPool(2, () => (started++, start()));
  const hashes = Promise.all([3, 4, 5, 6].map((seed) => hashOf(pool, { seed })));
  pool.pause();
  assert.equal(started, 2);
  pool.resume();
  assert.deepEqual([await hashes, started], [["h3", "h4", "h5", "h6"], 4]);
});

Deno.test("a pool that is told of crashes pauses at one, and tries its task again", async () => {
  const crash = Promise.withResolvers();
  using pool = new TaskPool(1, start, crash.resolve);
  const input = { seed: 2 };
  const hash = hashOf(pool, input);
  assert.match(await crash.promise, /out of luck/);
  input.seed = 1;
  pool.resume();
  assert.equal(await hash, "h1");
});

Deno.test("a pool whose workers cannot start rejects", async () => {
  using pool = new TaskPool(1, () => start("data:text/javascript,throw new Error('No code.')"));
  await assert.rejects(pool.perform({}), /Cannot start the lab's threads: .*No code/);
});
