import assert from "node:assert/strict";
import { shareThreads } from "../../../server/threads/share_threads.ts";
import { WorkerThreadPool } from "../../../server/threads/worker_pool.ts";
import { hashSnapshot } from "../../../shared/engine/snapshot.ts";
import { createSimulation, run } from "../../../shared/lab/run.ts";
import { hoik as model } from "../../../shared/models/hoik/mod.ts";
import { scaledStudy } from "../../../shared/models/hoik/params.ts";
import { resolveSetup } from "../../../shared/models/setup.ts";
import { call } from "../../support/local_server.ts";
import { hoik, startServer } from "../../support/server.ts";
import { until } from "../../support/until.ts";

const PARAMS = { ...scaledStudy(8000), update: "synchronous" };

for (const predation of ["respawn", "atomic"]) {
  Deno.test(`hoik run gives one result on 1, 2 and 7 threads and unshared (${predation})`, async () => {
    const params = { ...PARAMS, predation, preyCapacity: 9000 };
    const { simulation: _, ...unshared } = run({ params, steps: 600 });
    const sets = Object.entries(params).flatMap(([name, value]) => ["--set", `${name}=${value}`]);
    for (const threads of ["1", "2", "7"]) {
      const { stdout, stderr } = await hoik([
        "run",
        ...sets,
        "--steps",
        "600",
        "--threads",
        threads,
        "--json",
      ]);
      assert.equal(stderr, "");
      assert.deepEqual(JSON.parse(stdout), unshared);
    }
  });
}

Deno.test("helpers really take chunks, and may come and go between steps", () => {
  const pool = new WorkerThreadPool(3);
  let helped = 0;
  const counting = {
    get threads() {
      return pool.threads;
    },
    enlist(module, memory, work) {
      const spread = pool.enlist(module, memory, (task, chunk) => (helped--, work(task, chunk)));
      return (task, chunks) => (helped += chunks, spread(task, chunks));
    },
  };
  const shared = model.create(resolveSetup({ params: PARAMS }).params, 1, counting);
  while (helped < 1000 && shared.steps < 50_000) {
    pool.threads = 1 + shared.steps % 3;
    shared.step();
  }
  pool.close();
  assert.ok(helped >= 1000);
  const alone = createSimulation({ params: PARAMS });
  while (alone.steps < shared.steps) alone.step();
  assert.equal(hashSnapshot(shared.snapshot()), hashSnapshot(alone.snapshot()));
});

Deno.test(
  "a deleted arena's helpers end with it",
  { ignore: Deno.build.os !== "linux" },
  async () => {
    await using server = await startServer({ args: ["--threads", "3"] });
    const tasks = `/proc/${server.pid}/task`;
    const workers = async () => {
      const names = [...Deno.readDirSync(tasks)]
        .map(({ name }) => Deno.readTextFile(`${tasks}/${name}/comm`).catch(() => ""));
      return (await Promise.all(names)).filter((name) => name.startsWith("worker-")).length;
    };
    const before = await workers();
    await call(server, "POST", "api/arenas", { id: "large", params: PARAMS });
    await until(async () => await workers() >= before + 3);
    await until(async () => (await call(server, "GET", "api/arenas/large")).body.tick > 60);
    await call(server, "DELETE", "api/arenas/large");
    await until(async () => await workers() === before);
  },
);

Deno.test("a million prey run headless, and one more is refused", async () => {
  const sets = Object.entries({ ...scaledStudy(1e6), update: "synchronous" })
    .flatMap(([name, value]) => ["--set", `${name}=${value}`]);
  const { stdout } = await hoik(["run", ...sets, "--steps", "3", "--json"]);
  assert.equal(JSON.parse(stdout).metrics.preyCount, 1e6);
  const { code, stderr } = await hoik(["run", ...sets, "--set", "prey=1000001"]);
  assert.equal(code, 2);
  assert.match(stderr, /from 0 to 1000000/);
});

Deno.test("one budget of threads is shared by work", () => {
  assert.deepEqual(shareThreads(8, [100]), [8]);
  assert.deepEqual(shareThreads(8, [300, 100]), [6, 2]);
  assert.deepEqual(shareThreads(2, [1000, 1]), [2, 1]);
  assert.deepEqual(shareThreads(2, [5, 5, 5]), [1, 1, 1]);
  assert.deepEqual(shareThreads(4, []), []);
});
