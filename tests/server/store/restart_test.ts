import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { crc32 } from "node:zlib";
import { decodeCheckpoint, encodeCheckpoint } from "../../../shared/arena/checkpoint.ts";
import { captureLog, copyOf, journalledPieces, sql } from "../../support/data_folder.ts";
import { call, localServer } from "../../support/local_server.ts";
import { Peer } from "../../support/peer.ts";
import { hoik, startServer, tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

const FIXTURE = fileURLToPath(new URL("../../fixtures/data_1", import.meta.url));
const LATEST = "serial = (SELECT max(serial) FROM checkpoints)";

/** Leaves a killed server's folder: two checkpoints, then three obstacles, steering and a pause. */
async function playAndDie(data) {
  const args = ["--set", "obstacles=0", "--set", "prey=30"];
  {
    await using first = await startServer({ data, args });
    await call(first, "PATCH", "api/arenas/main", { settings: { cooldown: 6 } });
  }
  await using server = await startServer({ data, args });
  const peer = await Peer.play(server, { name: "Ada" });
  const answers = [];
  for (const x of [100, 300, 500]) {
    answers.push(await peer.place("obstacle", x, 200));
    await until(() => peer.frame?.tick >= answers.at(-1).tick + 6);
  }
  const { id } = await peer.request({ type: "adopt" });
  await until(async () => {
    peer.send({ type: "steer", kind: "prey", id, dx: 1, dy: -1, dash: true });
    await peer.watch(2);
    return peer.all("update").some(({ players }) => players?.[0].dashUntil);
  });
  await call(server, "PATCH", "api/arenas/main", { paused: true });
  const { body: state } = await call(server, "GET", "api/arenas/main/state");
  await server.stop("SIGKILL");
  return { state, answers, seat: peer.welcome.player };
}

function rewriteLatest(data, change) {
  const [row] = sql(data, `SELECT bytes FROM checkpoints WHERE ${LATEST}`);
  const bytes = encodeCheckpoint(change(decodeCheckpoint(row.bytes)));
  sql(data, `UPDATE checkpoints SET bytes = ?, crc = ? WHERE ${LATEST}`, bytes, crc32(bytes));
}

Deno.test("a killed server's folder", async (t) => {
  using killed = tempFolder();
  const { state, answers, seat } = await playAndDie(killed.path);
  const ids = ({ obstacles }) => obstacles.map(({ id }) => id);
  const reopened = (name, harm, check) =>
    t.step(name, async () => {
      using copy = copyOf(killed.path);
      using log = captureLog();
      harm(copy.path);
      await using server = await localServer({ data: copy.path });
      await check(server, log, copy.path);
    });

  await reopened("comes back exactly, with its players away", () => {}, async (server, log, at) => {
    assert.deepEqual(await server.state(), state);
    const { players } = (await Peer.join(server)).welcome;
    assert.deepEqual(players.map(({ name, online }) => [name, online]), [["Ada", false]]);
    const { commands } = await server.arenas.archive.history("main");
    assert.deepEqual(commands.slice(-3).map(({ command }) => command.type), [
      "inputs",
      "configure",
      "disconnect",
    ]);
    assert.deepEqual(sql(at, "SELECT name, score FROM scores"), [{ name: "Ada", score: 0 }]);
    assert.equal(log.text, "");
  });

  await reopened("comes back exactly from an earlier checkpoint if the last is damaged", (at) => {
    sql(at, `UPDATE checkpoints SET bytes = zeroblob(length(bytes)) WHERE ${LATEST}`);
  }, async (server, log) => {
    assert.deepEqual(await server.state(), state);
    assert.match(log.text, /"main" has a damaged checkpoint/);
  });

  for (const [name, engine] of [["another engine", 0], ["this engine", undefined]]) {
    await reopened(`keeps each piece that ${name} would now refuse`, (at) => {
      rewriteLatest(at, (checkpoint) => ({
        ...checkpoint,
        engine: engine ?? checkpoint.engine,
        settings: { ...checkpoint.settings, locked: true },
      }));
    }, async (server, log) => {
      assert.deepEqual(ids(await server.state()), answers.map(({ id }) => id));
      assert.match(log.text, /could not be simulated again exactly/);
      assert.equal((await server.arenas.archive.span("main")).from, state.tick);
      const peer = await Peer.play(server, { resume: seat.resume });
      const again = { type: "place", seq: 2, kind: "obstacle", x: 300, y: 200 };
      assert.deepEqual(await peer.request(again), answers[1]);
    });
  }

  await reopened("loses only the command that is damaged, and says so", (at) => {
    sql(at, "UPDATE commands SET command = '{' WHERE given = ?", answers[1].id);
  }, async (server, log) => {
    assert.deepEqual(ids(await server.state()), [answers[0].id, answers[2].id]);
    assert.match(log.text, /has lost 1 of its commands/);
  });

  await reopened("keeps aside an arena that has no sound checkpoint", (at) => {
    sql(at, "UPDATE checkpoints SET crc = crc + 1");
  }, async (server, log, at) => {
    const [{ labels, failure }] = server.arenas.broken();
    assert.deepEqual([server.main.retired, labels.visibility], [labels.id, "unlisted"]);
    assert.match(failure.message, /checkpoints are damaged/);
    assert.match(log.text, /cannot run.*Its data is kept/);
    assert.equal(journalledPieces(at).length, 3);
    assert.equal((await server.summary()).id, "main");
  });

  const refused = (name, harm, message) =>
    t.step(name, async () => {
      using copy = copyOf(killed.path);
      const file = join(copy.path, "arenas.db");
      sql(copy.path, "PRAGMA wal_checkpoint");
      harm(copy.path, file);
      const before = Deno.readFileSync(file);
      await assert.rejects(localServer({ data: copy.path }), { name: "Error", message });
      assert.deepEqual(Deno.readFileSync(file), before);
    });
  const overwrite = (from, to) => (_, file) =>
    Deno.writeFileSync(file, Deno.readFileSync(file).fill(7, from, to));
  await refused("is left alone if its header is damaged", overwrite(0, 100), /is damaged/);
  await refused("is left alone if a page is damaged", overwrite(8192, 12288), /is damaged/);
  await refused(
    "is left alone if it is cut short",
    (_, f) => Deno.truncateSync(f, 9000),
    /damaged/,
  );
  await refused("is left alone if a newer version wrote it", (at) => {
    sql(at, "PRAGMA user_version = 1000");
  }, /newer Hoik Arena/);
});

Deno.test("serve resumes main, unless other flags ask for a new one", async () => {
  using folder = tempFolder();
  const serve = (...args) => startServer({ data: folder.path, args });
  const main = async (server) => (await call(server, "GET", "api/arenas/main")).body;
  let before;
  {
    await using server = await serve("--set", "prey=20", "--set", "obstacles=1");
    await until(async () => (before = await main(server)).tick > 0);
    assert.match(server.output.stdout, /Lobby +http:\S+\/lobby\n/);
    const second = await hoik(["serve", "--port", "0", "--data", folder.path, "--seed", "1"]);
    assert.match(second.stderr, /^Another Hoik Arena is using the data folder .*\n$/);
    assert.equal(second.code, 1);
  }
  for (const args of [[], ["--set", "obstacles=1.0", "--model", "hoik", "--set=prey=20"]]) {
    await using server = await serve(...args);
    const { seed, params, tick } = await main(server);
    assert.deepEqual([seed, params], [before.seed, before.params]);
    assert.ok(tick >= before.tick);
    assert.match(server.output.stdout, /resumed at tick [1-9]/);
  }
  await using server = await serve("--preset", "classroom", "--max-arenas=2");
  assert.equal((await main(server)).settings.generatedNames, true);
  const [, id] = /paused and unlisted: \S+\/(\w+)\n/.exec(server.output.stdout);
  const { body: old } = await call(server, "GET", `api/arenas/${id}`);
  assert.deepEqual([old.seed, old.paused, old.visibility], [before.seed, true, "unlisted"]);
  assert.equal((await call(server, "POST", "api/arenas", {})).body.reason, "too_many_arenas");
});

Deno.test("a data folder of version 1 opens, with its cards, players and pieces", async () => {
  using copy = copyOf(FIXTURE);
  using _log = captureLog();
  await using server = await localServer({ data: copy.path });
  const cards = server.arenas.list().map((
    { labels },
  ) => [labels.id, labels.title, labels.visibility]);
  assert.deepEqual(cards, [["main", "Main arena", "public"], ["side", "Side room", "unlisted"]]);
  const { player, arena } =
    (await Peer.play(server, { resume: "fjYIjkksAZeeeS-anl3sGbDj" })).welcome;
  assert.deepEqual([player.id, player.lastSeq, arena.seed, arena.paused], [1, 2, 7, true]);
  const { obstacles, prey } = await server.state();
  assert.deepEqual(obstacles.map(({ x, y, owner }) => [x, y, owner]), [[100, 200, 1], [
    300,
    200,
    1,
  ]]);
  assert.equal(prey.length, 5);
});

Deno.test("a journal of version 2 with steering after its checkpoint is simulated to the same hash", async () => {
  using copy = copyOf(fileURLToPath(new URL("../../fixtures/data_2_steering", import.meta.url)));
  using log = captureLog();
  await using server = await localServer({ data: copy.path });
  const { tick, hash } = await server.state();
  assert.deepEqual([tick, hash, log.text], [184, "ba90f2f5f63f4c0a", ""]);
});
