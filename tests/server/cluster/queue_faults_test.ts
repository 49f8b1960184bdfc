/** An executor against worker processes whose tasks last, or kill, as the test says. */
import assert from "node:assert/strict";
import * as wire from "../../../server/cluster/queue/messages.ts";
import { QueueExecutor } from "../../../server/cluster/queue/mod.ts";
import { FATAL_DEATHS } from "../../../server/cluster/queue/pending_task.ts";
import { labCluster } from "../../support/lab_cluster.ts";
import { until } from "../../support/until.ts";

const ACK_WAIT_MS = 1000;
const starts = (worker, key) => worker.text.split(`started ${key}\n`).length - 1;

async function openJob({ link }) {
  const said = [];
  const executor = await QueueExecutor.open(link, {
    ackWaitMs: ACK_WAIT_MS,
    say: (text) => said.push(text),
  });
  return {
    executor,
    said,
    /** Fails, and does not hang, if no answer comes. */
    perform(key, input) {
      let answer;
      executor.perform({ key, kind: "echo", code: "usual", input }).then((attempt) =>
        answer = attempt
      );
      return until(() => answer);
    },
    [Symbol.asyncDispose]: () => executor.close(),
  };
}

Deno.test("the queue gets every task answered", async (t) => {
  await using cluster = await labCluster({ maxPayload: 4096 });
  const { link } = cluster;
  const workers = await Promise.all([cluster.oddWorker(), cluster.oddWorker()]);
  const holder = (key) => until(() => workers.find((worker) => starts(worker, key) > 0));
  const consumer = async () =>
    (await link.manager.consumers.list((await cluster.queues())[0]).next())[0];

  await t.step("an input and a result of many times max_payload get through", async () => {
    await using job = await openJob(cluster);
    for (const length of [900, 1000, 50_000]) {
      const input = { text: "é🐟".repeat(length) };
      assert.deepEqual(await job.perform(`big${length}`, input), { ok: true, result: input });
    }
  });

  await t.step(
    "a worker takes a task only for a free thread, and keeps it past the deadline",
    async () => {
      await using job = await openJob(cluster);
      const input = { ms: 1.5 * ACK_WAIT_MS };
      const answers = [job.perform("long", input), job.perform("held", { wait: true })];
      await Promise.all([holder("long"), holder("held")]);
      answers.push(job.perform("next", {}));
      await until(async () => (await consumer()).num_pending === 1);
      await answers[2];
      assert.equal((await consumer()).delivered.consumer_seq, 3);
      (await holder("held")).signal("SIGUSR1");
      assert.deepEqual((await Promise.all(answers))[0], { ok: true, result: input });
      for (const key of ["long", "held"]) {
        assert.equal(starts(workers[0], key) + starts(workers[1], key), 1);
      }
    },
  );

  await t.step(
    "a frozen worker's task goes to another, and its late result is harmless",
    async () => {
      await using job = await openJob(cluster);
      let results = 0;
      using _ = link.listen(link.names.command("*", "result", "frozen", ">"), () => results++);
      const answer = job.perform("frozen", { wait: true });
      const frozen = await holder("frozen");
      const other = workers.find((worker) => worker !== frozen);
      frozen.signal("SIGSTOP");
      await other.says(/started frozen/);
      other.signal("SIGUSR1");
      assert.equal((await answer).ok, true);
      assert.match(job.said.join(), /went silent/);
      frozen.signal("SIGCONT");
      frozen.signal("SIGUSR1");
      await until(() => results === 2);
      assert.deepEqual(await job.perform("after", { n: 1 }), { ok: true, result: { n: 1 } });
    },
  );

  await t.step("a run that is under way outlives NATS and its store", async () => {
    await using job = await openJob(cluster);
    const answer = job.perform("outlives", { wait: true });
    const worker = await holder("outlives");
    await cluster.nats.restart("SIGKILL");
    assert.equal((await job.perform("meanwhile", {})).ok, true);
    worker.signal("SIGUSR1");
    assert.equal((await answer).ok, true);
    assert.doesNotMatch(worker.text, /aborted outlives/);
  });

  await t.step(
    "a job with a long queue does not starve a later one, and ends with its command",
    async () => {
      let done = 0;
      {
        await using greedy = await openJob(cluster);
        for (let n = 0; n < 400; n++) {
          greedy.executor.perform({ key: `greedy${n}`, kind: "echo", input: { ms: 30 } }).then(() =>
            done++
          );
        }
        await until(() => done > 0);
        await using late = await openJob(cluster);
        await Promise.all([1, 2, 3, 4].map((n) => late.perform(`late${n}`, { ms: 30 })));
        assert.ok(done < 200);
      }
      assert.deepEqual(await cluster.queues(), []);
    },
  );

  await t.step("a task that keeps killing workers fails, and the job goes on", async () => {
    const more = Array.from(
      { length: FATAL_DEATHS + 1 - workers.length },
      () => cluster.oddWorker(),
    );
    workers.push(...await Promise.all(more));
    await using job = await openJob(cluster);
    assert.match((await job.perform("fatal", { fatal: true })).error, /4 workers died/);
    assert.equal(workers.filter(({ over }) => !over).length, 1);
    assert.equal((await job.perform("spared", {})).ok, true);
  });
});

Deno.test("a worker that would give other results declines, and leaves the tasks", async () => {
  await using cluster = await labCluster();
  const [older, lacking] = await Promise.all([
    cluster.oddWorker({ name: "older", code: ["edited"] }),
    cluster.oddWorker({ name: "lacking", kinds: ["run"] }),
  ]);
  await using job = await openJob(cluster);
  const answer = job.perform("task", {});
  await older.says(/Declined a job: the worker has other code/);
  await lacking.says(/Declined a job: the worker has no task "echo"/);
  await until(() => job.said.filter((text) => /declines/.test(text)).length === 2);
  await until(() => job.said.some((text) => /Waiting for a worker/.test(text)));
  assert.match(job.said.join(), /Worker older declines this job: .*other code/);
  assert.match(job.said.join(), /Worker lacking declines this job: .*no task "echo"/);
  const [stream] = await cluster.queues();
  const [{ delivered, num_pending }] = await cluster.link.manager.consumers.list(stream).next();
  assert.deepEqual([delivered.consumer_seq, num_pending], [0, 1]);
  await cluster.oddWorker();
  assert.equal((await answer).ok, true);
});

Deno.test("the messages of version 2 can be read, and enough of version 1 to decline", () => {
  const fixture = (version) =>
    JSON.parse(
      Deno.readTextFileSync(new URL(`../../fixtures/queue_${version}.json`, import.meta.url)),
    );
  const { Notice, Report } = fixture(1);
  const schemas = {
    Notice: wire.JobNotice,
    Report: wire.WorkerReport,
    Queued: wire.QueuedTask,
    Ruling: wire.TaskDecision,
    Answer: wire.Answer,
  };
  for (const [name, message] of [fixture(2), { Notice, Report }].flatMap(Object.entries)) {
    assert.deepEqual(wire.decode(schemas[name], wire.encode(message)), message);
  }
  assert.equal(wire.decode(wire.QueuedTask, wire.encode(fixture(1).Queued)), null);
});
