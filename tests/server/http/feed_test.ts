import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { openRecording } from "../../../shared/recording/reader.ts";
import { verifyRecording } from "../../../shared/recording/verify.ts";
import { sql } from "../../support/data_folder.ts";
import { Peer } from "../../support/peer.ts";
import { call } from "../../support/relay_cluster.ts";
import { startServer, tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

const EXAMPLE = fileURLToPath(new URL("../../../examples/yard_feed.ts", import.meta.url));

/** Writes what Linux says of a process, with CPU time in hundredths of a second. */
function writeProcess(proc, pid, { name, cpu = 0, group, flags = 0 }) {
  const fields = `S 1 1 1 0 -1 ${flags} 0 0 0 0 ${cpu} 0 0 0 20 0 1 0 5000 0`;
  const files = { stat: `${pid} (${name}) ${fields}\n`, cgroup: `0::/${group}\n` };
  for (const [file, text] of Object.entries(files)) write(join(proc, String(pid), file), text);
}

function write(path, text) {
  Deno.mkdirSync(dirname(path), { recursive: true });
  Deno.writeTextFileSync(`${path}.new`, text);
  Deno.renameSync(`${path}.new`, path);
}

Deno.test("the example feeds a yard numbers alone, which outlast a crash and replay", async () => {
  using proc = tempFolder();
  using data = tempFolder();
  writeProcess(proc.path, 4101, { name: "secret) S 9 (x", group: "private.slice" });
  writeProcess(proc.path, 4102, { name: "editor", group: "private.slice" });
  writeProcess(proc.path, 4103, { name: "server", group: "other.slice" });
  writeProcess(proc.path, 2, { name: "kthreadd", group: "", flags: 0x200040 });
  write(join(proc.path, "pressure/cpu"), "some avg10=12.50 avg60=1.00 avg300=0.00 total=1\n");
  await using server = await startServer({ data: data.path });
  const feeder = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", "--quiet", "--no-config", EXAMPLE, server.url],
    env: { PROC: proc.path, HOIK_HOST_TOKEN: server.token },
    stdout: "null",
  }).spawn();
  const { token } = server;
  const feeds = () =>
    sql(data.path, "SELECT command FROM commands WHERE command ->> 'type' = 'feed' ORDER BY number")
      .map(({ command }) => JSON.parse(command));
  let id;
  try {
    await until(() => feeds().length > 0);
    const { body: arenas } = await call(server, "GET", "api/arenas", { token });
    ({ id } = arenas.find(({ visibility }) => visibility === "unlisted"));
    const watcher = await Peer.join(server, {}, { arena: id });
    await watcher.watch(6);
    writeProcess(proc.path, 4101, { name: "secret) S 9 (x", group: "private.slice", cpu: 100 });
    Deno.removeSync(join(proc.path, "4103"), { recursive: true });
    await until(() =>
      feeds().some(({ prey }) => prey[0][2] > 0) && feeds().at(-1).prey.length === 2
    );
    await watcher.watch(12);
    watcher.socket.terminate();
  } finally {
    feeder.kill();
    await feeder.status;
  }
  const [first] = feeds();
  assert.deepEqual(first.prey.map(([id]) => id), [0, 1, 2]);
  assert.equal(new Set(first.prey.map(([, flock]) => flock)).size, 2);
  for (const { type: _, prey, ...rest } of feeds()) {
    assert.deepEqual(rest, { pressure: 12.5 });
    assert.ok(prey.flat().every((value) => typeof value === "number" && value < 4000));
  }

  const path = `api/arenas/${id}`;
  const refused = await call(server, "PUT", "api/arenas/main/feed", { token, body: { prey: [] } });
  assert.deepEqual([refused.status, refused.body.reason], [400, "no_feed"]);
  assert.equal((await call(server, "PUT", `${path}/feed`, { body: { prey: [] } })).status, 401);
  const { body: saved } = await call(server, "POST", `${path}/recordings`, { token, body: {} });
  const { body: file } = await call(server, "GET", `api/recordings/${saved.id}/file`, { token });
  assert.equal(verifyRecording(openRecording(file)).result, "equal");
  await server.stop("SIGKILL");
  await using again = await startServer({ data: data.path });
  assert.equal((await call(again, "GET", `${path}/state`)).body.prey.length, 2);
});

Deno.test("a yard that stands still records one feed, and takes the latest when it moves", async () => {
  using data = tempFolder();
  await using first = await startServer({ data: data.path });
  let server = first;
  const host = (method, path, body) =>
    call(server, method, `api/arenas${path}`, { token: server.token, body });
  const feed = async (...counts) => {
    const statuses = [];
    for (const length of counts) {
      const prey = Array.from({ length }, (_, id) => ({ id }));
      statuses.push((await host("PUT", "/yard/feed", { prey })).status);
    }
    return statuses;
  };
  const chickens = async () => (await host("GET", "/yard/state")).body.prey.length;
  await host("POST", "", { id: "yard", preset: "machine" });
  // It comes back asleep.
  await first.stop("SIGTERM");
  await using second = server = await startServer({ data: data.path });

  assert.deepEqual(await feed(1, 2, 3), [204, 202, 202]);
  assert.equal((await host("PUT", "/yard/feed", { prey: [{ id: -1 }] })).status, 400);
  assert.equal(await chickens(), 1);
  const watcher = await Peer.join(second, {}, { arena: "yard" });
  await watcher.watch(2);
  assert.equal(await chickens(), 3);
  assert.deepEqual(await feed(4, 5), [204, 204]);

  await host("PATCH", "/yard", { paused: true });
  assert.deepEqual(await feed(6, 7, 8), [204, 202, 202]);
  await host("POST", "/yard/step");
  assert.equal(await chickens(), 8);
  assert.deepEqual(await feed(9, 10, 11), [204, 202, 202]);
  await host("PATCH", "/yard", { paused: false });
  assert.equal(await chickens(), 11);
  const { body: saved } = await host("POST", "/yard/recordings", {});
  const { body: file } = await call(server, "GET", `api/recordings/${saved.id}/file`);
  assert.equal(verifyRecording(openRecording(file)).result, "equal");
  const recorded = sql(
    data.path,
    `SELECT json_array_length(command, '$.prey') AS count FROM commands
     WHERE command ->> 'type' = 'feed' ORDER BY number`,
  );
  assert.deepEqual(recorded.map(({ count }) => count), [1, 3, 4, 5, 6, 8, 9, 11]);
  watcher.socket.terminate();
});

Deno.test("the example says when it reaches no server", async () => {
  using proc = tempFolder();
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    () => new Response("{}", { status: 503 }),
  );
  const feed = () =>
    new Deno.Command(Deno.execPath(), {
      args: ["run", "-A", "--no-config", EXAMPLE, `http://127.0.0.1:${server.addr.port}`, "yard"],
      env: { PROC: proc.path, HOIK_HOST_TOKEN: "" },
    }).output();
  try {
    const { code, stderr } = await feed();
    assert.equal(code, 1);
    assert.match(new TextDecoder().decode(stderr), /^Cannot reach the server at .* 503\.\n$/);
  } finally {
    await server.shutdown();
  }
});
