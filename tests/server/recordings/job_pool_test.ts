import assert from "node:assert/strict";
import { JobPool } from "../../../server/recordings/job_pool.ts";
import { resolveSetup } from "../../../shared/models/setup.ts";
import { chooseStretch } from "../../../shared/recording/stretch.ts";
import { playHistory } from "../../support/recordings.ts";

const { history } = playHistory({ ticks: 20 });
// A job takes its checkpoints with it, so each gets a copy.
const fork = (tick) => () => (
  { type: "forkHistory", history: structuredClone({ ...history, end: tick }), tick }
);

Deno.test("a JobPool queues a few jobs, refuses more, and stops them all when it closes", async () => {
  const pool = new JobPool({ running: 1, waiting: 1 });
  const [quick, endless] = [pool.run(fork(20)), pool.run(fork(1e12))];
  await assert.rejects(pool.run(fork(20)), { status: 503, reason: "busy" });
  assert.equal((await quick).tick, 20);
  const waiting = pool.run(fork(20));
  pool.close();
  await Promise.all([endless, waiting].map((job) => assert.rejects(job, /stopping/)));
});

Deno.test("a JobPool stops a job that runs too long", async () => {
  await assert.rejects(new JobPool({ timeoutMs: 300 }).run(fork(1e12)), { reason: "too_long" });
});

Deno.test("a JobPool passes on a refusal, as for a file that has gone", async () => {
  const job = { type: "forkFile", path: `${import.meta.dirname}/absent.hoik`, tick: 0 };
  await assert.rejects(new JobPool().run(() => job), { name: "InputError", reason: "storage" });
});

Deno.test("chooseStretch takes the last ten minutes, or less of a heavy world", () => {
  const light = resolveSetup({});
  const kept = { from: 100, to: 500_000 };
  assert.deepEqual(chooseStretch({}, kept, light), { from: 464_000, to: 500_000 });
  assert.deepEqual(chooseStretch({ to: 700 }, kept, light), { from: 100, to: 700 });
  assert.throws(() => chooseStretch({ from: 99 }, kept, light), /from 100 to 500000/);
  assert.throws(() => chooseStretch({ from: 9, to: 8 }, { from: 0, to: 9 }, light), /from 0 to 8/);
  assert.throws(() => chooseStretch({ from: 100 }, kept, light), /lasts at most 60:00/);
  const { from } = chooseStretch({}, kept, resolveSetup({ model: "murmuration" }));
  assert.ok(from > 464_000 && from < 499_000);
});
