/** The built `hoik`, as commands and two workers, against the folders of local runs. */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { STUDIES } from "../../../shared/lab/studies/registry.ts";
import { contents, labCluster } from "../../support/lab_cluster.ts";
import { FULL } from "../../support/sample.ts";
import { tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

const SWEEP = `lab sweep --vary prey=30:60:10 --seeds ${
  FULL ? 30 : 5
} --steps 1000 --metric spacing`;
const ENDLESS = "lab sweep --vary prey=30,40 --seeds 1 --steps 100000000";

Deno.test("workers give the folder of a local run, whatever goes wrong", async (t) => {
  using temp = tempFolder();
  await using cluster = await labCluster();
  const { nats, link } = cluster;
  const path = (out) => `${temp.path}/${out}`;
  const local = (line, out) => cluster.hoik(...line.split(" "), "--out", path(out));
  const queued = (line, out) => local(`${line} --nats ${nats.url} --ack-wait 1`, out);
  const stored = (out) => {
    const journal = `${path(out)}/journal.jsonl`;
    return existsSync(journal) ? Deno.readTextFileSync(journal).match(/^\[/gm)?.length ?? 0 : 0;
  };
  const advances = (out, before = stored(out)) => until(() => stored(out) > before);
  const matches = async (command, out, expected = "local") => {
    assert.equal(await command.ended(), 0, command.text);
    assert.deepEqual(contents(path(out)), contents(path(expected)));
  };
  /** Each worker's last report, by its process id. */
  const reports = new Map();
  link.listen(link.names.command("*", "report"), (message) => {
    reports.set(Number(message.json().name.split("/").at(-1)), message.json());
  });
  const busy = (worker) => until(() => reports.get(worker.pid)?.running.length > 0);

  const reference = local(SWEEP, "local");
  let first, second;

  await t.step("a command waits for a worker, and takes each result once", async () => {
    // Every result reaches the command a second time.
    using _ = link.listen(link.names.command("*", "result", ">"), ({ subject, data, reply }) => {
      if (reply) link.tell(subject, data);
    });
    const command = queued(SWEEP, "plain");
    await command.says(/Waiting for a worker/);
    await command.says(/0 of \d+ runs, waiting for a worker/);
    [first, second] = await Promise.all([cluster.worker(), cluster.worker("--drain", "0")]);
    assert.equal(await reference.ended(), 0);
    await matches(command, "plain");
    assert.deepEqual(await cluster.queues(), []);
  });

  await t.step("raw data are those of a local sweep", async () => {
    const line = (out) =>
      "lab sweep --model confusion --vary prey=30,40 --seeds 2 --steps 300 --every 50 " +
      `--trajectories ${path(out)}/tracks.csv --events ${path(out)}/attacks.csv`;
    const [there, here] = [queued(line("raw"), "raw"), local(line("raw-here"), "raw-here")];
    assert.equal(await here.ended(), 0, here.text);
    await matches(there, "raw", "raw-here");
    assert.match(there.text, /on the workers' threads[^]*report.html is ready[^]*4 runs\./);
  });

  await t.step("a worker is killed, another frozen, and NATS loses the queue", async () => {
    const command = queued(SWEEP, "faults");
    await advances("faults");
    await first.stop("SIGKILL");
    second.signal("SIGSTOP");
    await command.says(/Waiting for a worker/);
    second.signal("SIGCONT");
    await advances("faults");
    await nats.restart("SIGKILL");
    assert.ok(!command.over);
    first = await cluster.worker("--log-format", "json");
    await matches(command, "faults");
  });

  await t.step("a job is stopped and resumed, with and without --nats", async () => {
    const cuts = [[queued, "SIGINT"], ...FULL ? [[queued, "SIGKILL"], [local, "SIGINT"]] : []];
    for (const [start, signal] of cuts) {
      const command = start(SWEEP, "resumed");
      await advances("resumed");
      assert.notEqual(await command.stop(signal), 0);
    }
    const kept = stored("resumed");
    if (FULL) {
      Deno.mkdirSync(path("home"));
      for (const [name, text] of contents(path("resumed"))) {
        Deno.writeTextFileSync(`${path("home")}/${name}`, text);
      }
      await matches(local(SWEEP, "home"), "home");
    }
    const command = queued(SWEEP, "resumed");
    await matches(command, "resumed");
    assert.match(command.text, new RegExp(`${kept} of them from stored results`));
  });

  await t.step({
    name: "evolve and reproduce share the workers",
    ignore: !FULL,
    async fn() {
      const [{ id }] = STUDIES.toSorted((a, b) => a.job("tiny").cost - b.job("tiny").cost);
      const evolve = "lab evolve --population 6 --generations 3 --trials 1 --steps 100";
      await Promise.all([evolve, `lab reproduce ${id} --size tiny`].map(async (line, at) => {
        const [there, here] = [queued(line, `there${at}`), local(line, `here${at}`)];
        assert.equal(await here.ended(), 0, here.text);
        await matches(there, `there${at}`, `here${at}`);
      }));
    },
  });

  await t.step("SIGTERM hands a run back, and a dead command's runs are dropped", async () => {
    reports.clear();
    const command = queued(ENDLESS, "endless");
    await Promise.all([busy(first), busy(second)]);
    await command.says(/0 of 2 runs, 2 workers/);
    assert.equal(await second.stop("SIGTERM"), 0);
    assert.match(second.text, /Stopped. handedBack=1/);
    await command.stop(FULL ? "SIGKILL" : "SIGINT");
    await first.says(/"dropped":1/);
    await until(async () => (await cluster.queues()).length === 0);
  });

  await t.step("SIGTERM lets a worker finish its run", async () => {
    // The worker's one thread is free for this only if the endless run has really stopped.
    const command = queued("lab sweep --vary prey=60,61 --seeds 50 --steps 3000", "drained");
    await advances("drained");
    // A worker goes on reporting a run for a moment after its result is stored.
    const journal = () => Deno.readTextFileSync(`${path("drained")}/journal.jsonl`);
    reports.clear();
    await until(() => reports.get(first.pid)?.running.some((key) => !journal().includes(key)));
    assert.equal(await first.stop("SIGTERM"), 0);
    assert.equal(JSON.parse(first.text.trim().split("\n").at(-1)).handedBack, 0);
    await command.stop("SIGINT");
    assert.ok(stored("drained") >= 2, "The run that was under way is kept.");
  });
});

Deno.test("a NATS without JetStream is named as the trouble", async () => {
  using temp = tempFolder();
  await using cluster = await labCluster({
    config: `no_auth_user: a
      accounts { A { jetstream: enabled, users: [{ user: a, password: a }] }
                 B { users: [{ user: b, password: b }] } }`,
  });
  const nats = ["--nats", cluster.nats.url.replace("//", "//b:b@")];
  const sweep = [...SWEEP.split(" "), "--out", `${temp.path}/out`];
  for (const one of [cluster.hoik("worker", ...nats), cluster.hoik(...sweep, ...nats)]) {
    assert.equal(await one.ended(), 2);
    assert.match(one.text, /no JetStream.*--jetstream/);
  }
  assert.ok(!existsSync(`${temp.path}/out`));
});
