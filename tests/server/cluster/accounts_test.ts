/** The bucket and the lab's queue on accounts with limits, and on a single node. */
import assert from "node:assert/strict";
import { Bus } from "../../../server/cluster/bus/bus.ts";
import { ArenaClaims } from "../../../server/cluster/bus/claims.ts";
import { QueueExecutor } from "../../../server/cluster/queue/mod.ts";
import { labCluster } from "../../support/lab_cluster.ts";
import { limitedAccount } from "../../support/nats.ts";
import { until } from "../../support/until.ts";

const ACCOUNTS = {
  "has no limits": "",
  "requires max_bytes": limitedAccount("max_bytes_required: true"),
  "has small streams and no memory": limitedAccount(
    "max_bytes_required: true, max_mem: 0, max_file: 1MB, disk_max_stream_bytes: 200KB",
  ),
};

for (const [name, config] of Object.entries(ACCOUNTS)) {
  Deno.test(`claims and lab jobs work on an account that ${name}`, async () => {
    await using cluster = await labCluster({ config });
    const bus = new Bus(cluster.nats.options);
    const claims = new ArenaClaims(bus);
    bus.run("test");
    const said = [];
    const say = (text) => said.push(text);
    const executor = await QueueExecutor.open(cluster.link, { ackWaitMs: 5000, say });
    try {
      await until(() => bus.connected);
      assert.equal(await claims.claim("kept", "one"), true);
      assert.equal(await claims.claim("room", "one"), true);
      assert.equal(await claims.claim("room", "two"), false);
      await claims.release("room", "two");
      assert.deepEqual((await claims.ids()).sort(), ["kept", "room"]);
      await claims.release("room", "one");
      assert.deepEqual(await claims.ids(), ["kept"]);
      assert.equal(await claims.claim("room", "two"), true);

      // Together these are larger than the smallest queue.
      const input = { text: "x".repeat(100_000) };
      const answers = [];
      for (const key of ["a", "b", "c"]) {
        executor.perform({ key, kind: "echo", input }).then((answer) => answers.push(answer));
      }
      await cluster.oddWorker();
      await until(() => answers.length === 3);
      assert.deepEqual(answers, Array(3).fill({ ok: true, result: input }));
      assert.doesNotMatch(said.join(), /out of reach/);
    } finally {
      await executor.close();
      await bus.close();
    }
  });
}

Deno.test("a job on an account with no room says so", async () => {
  const config = limitedAccount("max_bytes_required: true, max_mem: 0, max_file: 1KB");
  await using cluster = await labCluster({ config });
  await assert.rejects(
    QueueExecutor.open(cluster.link, { ackWaitMs: 5000, say() {} }),
    /Cannot make the job's queue in JetStream: insufficient/,
  );
});
