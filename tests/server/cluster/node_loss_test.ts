/** Relays and lab jobs on three real NATS nodes, of which each is killed in turn. */
import assert from "node:assert/strict";
import { Kvm } from "@nats-io/kv";
import { QueueExecutor } from "../../../server/cluster/queue/mod.ts";
import { contents, labCluster } from "../../support/lab_cluster.ts";
import { limitedAccount, startNatsCluster } from "../../support/nats.ts";
import { Peer } from "../../support/peer.ts";
import { call, startRelay } from "../../support/relay_cluster.ts";
import { startServer, tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

const BUCKET = "KV_hoik-arenas";
/** Long enough for several requests to time out, one after another. */
const REMAKE_MS = 120_000;

/** Kills the stream's leader and then each other node, and restarts each after `check`. */
async function loseEachNode(t, nats, stream, check) {
  const spared = new Set(nats.nodes);
  while (spared.size > 0) {
    const leader = await nats.leaderOf(stream);
    const node = spared.has(leader) ? leader : [...spared][0];
    spared.delete(node);
    await t.step(`without ${node.name}${node === leader ? ", the leader" : ""}`, async () => {
      await check(node, () => node.stop("SIGKILL"));
    });
    await node.restart();
  }
}

Deno.test("relays outlive any one node, with a bucket that began with one replica", async (t) => {
  await using nats = await startNatsCluster();
  // As the first release made it, with the claim of a server that is away.
  const old = await new Kvm(nats.manager.jetstream()).create("hoik-arenas", { history: 1 });
  await old.create("away", JSON.stringify({ version: 1, server: "elsewhere" }));
  assert.equal((await nats.manager.streams.info(BUCKET)).config.num_replicas, 1);

  using data = tempFolder();
  // One address is enough, since a node names the others.
  const serve = (via) => startServer({ data: data.path, args: ["--nats", via.url] });
  await using stack = new AsyncDisposableStack();
  let server = stack.use(await serve(nats.nodes[0]));
  await using relay = await startRelay(nats.nodes[1]);
  const create = (id) => call(server, "POST", "api/arenas", { token: server.token, body: { id } });
  const shows = (via, id) =>
    until(async () => (await call(via, "GET", `api/arenas/${id}`)).status === 200);

  await loseEachNode(t, nats, BUCKET, async ({ name }, kill) => {
    await kill();
    assert.equal((await create(name)).status, 201);
    await shows(relay, name);

    await server.stop();
    server = stack.use(await serve(nats));
    await using late = await startRelay(nats);
    for (const via of [relay, late]) {
      await shows(via, name);
      const guest = await Peer.join(via);
      await guest.watch(3);
      guest.socket.terminate();
    }
    assert.equal((await create("away")).status, 409);
    assert.equal((await call(relay, "GET", "api/arenas/nowhere")).status, 404);
  });
});

Deno.test("a lab job outlives any one node", async (t) => {
  await using cluster = await labCluster({}, startNatsCluster);
  const { nats, link } = cluster;
  await Promise.all([cluster.oddWorker(), cluster.oddWorker()]);
  const executor = await QueueExecutor.open(link, { ackWaitMs: 3000, say() {} });
  const [stream] = await until(() => cluster.queues().catch(() => null));
  try {
    await loseEachNode(t, nats, stream, async ({ name }, kill) => {
      const answers = [];
      const inputs = Array.from({ length: 40 }, (_, n) => ({ n, ms: 30 }));
      const perform = (input) =>
        executor.perform({ key: `${name}-${input.n}`, kind: "echo", input })
          .then(({ result }) => answers.push(result));
      inputs.slice(0, 30).forEach(perform);
      await until(() => answers.length > 0);
      await kill();
      inputs.slice(30).forEach(perform);
      while (answers.length < inputs.length) {
        const { length } = answers;
        await until(() => answers.length > length);
      }
      assert.deepEqual(answers.sort((a, b) => a.n - b.n), inputs);
    });
  } finally {
    await executor.close();
  }
});

Deno.test("what starts just as a node is lost works, and is replicated once it is back", async () => {
  const config = limitedAccount("max_bytes_required: true");
  await using cluster = await labCluster({ config }, startNatsCluster);
  const { nats } = cluster;
  using folder = tempFolder();
  const sweep = (out, ...more) =>
    cluster.hoik(
      ...["lab", "sweep", "--vary", "avoidance=0.1,0.2", "--seeds", "2", "--steps", "50"],
      ...["--out", `${folder.path}/${out}`, ...more],
    );
  assert.equal(await sweep("local").ended(), 0);

  const lost = await nats.clusterLeader();
  await lost.stop("SIGKILL");
  const job = sweep("queued", "--nats", nats.url);
  await using server = await startServer({ args: ["--nats", nats.url] });
  await cluster.worker();
  await job.says(/runs, roughly/);
  assert.equal(await job.ended(), 0, job.text);
  assert.deepEqual(contents(`${folder.path}/queued`), contents(`${folder.path}/local`));
  await using _relay = await startRelay(nats);

  await lost.restart();
  await nats.leaderOf(BUCKET);
  assert.doesNotMatch(server.output.stderr, /ERROR/);
});

Deno.test("a queue that the account keeps to one replica is made anew when its node is lost", async () => {
  const config = limitedAccount("max_bytes_required: true, max_mem: 200KB, max_file: 0");
  await using cluster = await labCluster({ config }, startNatsCluster);
  const { nats, link } = cluster;
  const executor = await QueueExecutor.open(link, { ackWaitMs: 3000, say() {} });
  try {
    const [{ config, cluster: { leader } }] = await nats.manager.streams.list().next();
    assert.equal(config.num_replicas, 1);
    let answer;
    executor.perform({ key: "task", kind: "echo", input: { n: 1 } }).then((one) => answer = one);
    await nats.nodes.find(({ name }) => name === leader).stop("SIGKILL");
    await cluster.oddWorker();
    assert.deepEqual(await until(() => answer, REMAKE_MS), { ok: true, result: { n: 1 } });
  } finally {
    await executor.close();
  }
});

Deno.test("a relay and a job outlive a node that hangs, with their connections open", async () => {
  await using cluster = await labCluster({}, startNatsCluster);
  const { nats, link } = cluster;
  await using server = await startServer({ args: ["--nats", nats.url] });
  await using relay = await startRelay(nats);
  await cluster.oddWorker();
  const executor = await QueueExecutor.open(link, { ackWaitMs: 3000, say() {} });
  try {
    const stream = (await cluster.queues()).find((name) => name !== BUCKET);
    (await nats.leaderOf(stream)).signal("SIGSTOP");
    let answer;
    executor.perform({ key: "task", kind: "echo", input: { n: 1 } }).then((one) => answer = one);
    assert.deepEqual(await until(() => answer, REMAKE_MS), { ok: true, result: { n: 1 } });
    await call(server, "POST", "api/arenas", { token: server.token, body: { id: "later" } });
    await until(async () => (await call(relay, "GET", "api/arenas/later")).status === 200);
  } finally {
    await executor.close();
  }
});
