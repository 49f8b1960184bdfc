import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { openRecording } from "../../../shared/recording/reader.ts";
import { verifyRecording } from "../../../shared/recording/verify.ts";
import { copyOf } from "../../support/data_folder.ts";
import { call, localServer } from "../../support/local_server.ts";
import { Peer } from "../../support/peer.ts";
import { EASY_PREY } from "../../support/rounds.ts";
import { tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

const MAIN = "api/arenas/main";
const RESULTS = `${MAIN}/results`;
const seated = async (server) => (await server.get(`${MAIN}/players`)).players;

Deno.test("results outlast seats, resets and restarts, until the host deletes them", async (t) => {
  using folder = tempFolder();
  const params = { ...EASY_PREY, prey: 60, width: 400, height: 400, predators: 0, obstacles: 0 };
  const options = { data: folder.path, params, limits: { expiry: 5 } };
  let server = await localServer(options);
  await using _ = { [Symbol.asyncDispose]: () => server.close() };
  const restart = async (more) => {
    await server.close();
    server = await localServer({ ...options, ...more });
  };
  const peers = [await Peer.play(server, { name: "Zoë" }), await Peer.play(server, { name: "=1" })];
  await server.patch({ settings: { mode: "hunt", roundSeconds: 5, speed: 4 } });
  await until(() => server.arenas.get("main").mirror.info.game?.phase === "playing");
  await peers[0].place("predator", 200, 200);
  await until(async () => (await server.get(RESULTS)).rounds.length > 0);
  await server.patch({ settings: { mode: "sandbox" } });
  for (const { socket } of peers) socket.close();
  await until(async () => (await seated(server)).length === 0);
  const results = await server.get(RESULTS);
  const [{ caught }] = results.rounds;

  await t.step("they have everyone's name, and are the host's alone", async () => {
    assert.ok(caught > 0);
    const totals = results.players.map(({ name, total, wins }) => [name, total, wins]);
    assert.deepEqual(totals, [["Zoë", caught, 1], ["=1", 0, 0]]);
    assert.deepEqual(results.rounds[0].players, [
      { id: 1, name: "Zoë", score: caught },
      { id: 2, name: "=1", score: 0 },
    ]);
    const headers = { Authorization: `Bearer ${server.token}` };
    const bytes = await (await fetch(`${server.url}${RESULTS}.csv`, { headers })).bytes();
    assert.equal(
      new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes),
      `\uFEFFid,name,total,wins,saves,round 1\n1,Zoë,${caught},1,0,${caught}\n2,'=1,0,0,0,0\n`,
    );
    for (
      const [method, path] of [["GET", RESULTS], ["GET", `${RESULTS}.csv`], ["DELETE", RESULTS]]
    ) {
      assert.equal((await call({ url: server.url }, method, path)).status, 401);
    }
  });

  const resume = peers[0].welcome.player.resume;
  await t.step(
    "a player whose seat has gone returns as themselves, past a closed door",
    async () => {
      await restart();
      await server.patch({ settings: { doorClosed: true } });
      const { player, players } = (await Peer.play(server, { resume })).welcome;
      assert.deepEqual([player.id, player.resume, player.lastSeq], [1, resume, 1]);
      assert.deepEqual(players.map(({ name, score }) => [name, score]), [["Zoë", caught]]);
      const { body: { id } } = await call(server, "POST", `${MAIN}/recordings`, {});
      const file = await (await fetch(`${server.url}api/recordings/${id}/file`)).bytes();
      assert.equal(verifyRecording(openRecording(file)).result, "equal");
    },
  );

  await t.step("a new world starts the scoreboard again, and keeps them", async () => {
    await call(server, "POST", `${MAIN}/reset`, { model: "fish" });
    assert.deepEqual(await server.get(RESULTS), results);
    await restart({ launch: "other flags" });
    assert.deepEqual((await Peer.play(server, { resume })).welcome.players[0].score, 0);
    assert.deepEqual(await server.get(RESULTS), results);
  });

  await t.step("someone who has left can be banned", async () => {
    const { body } = await call(server, "POST", `${MAIN}/players/2/ban`);
    assert.deepEqual(body.bans, [{ id: 2, name: "=1" }]);
    const back = await Peer.play(server, { resume: peers[1].welcome.player.resume });
    assert.equal((await back.next("error")).reason, "banned");
  });

  await t.step("deleting them is for good", async () => {
    assert.equal((await call(server, "DELETE", RESULTS)).status, 204);
    await restart();
    const { players, rounds } = await server.get(RESULTS);
    assert.deepEqual([players.map(({ name, total, wins }) => [name, total, wins]), rounds], [[[
      "Zoë",
      0,
      0,
    ]], []]);
  });
});

Deno.test("a flood takes no seat from those who came first, and the host undoes it", async () => {
  await using server = await localServer({
    params: { prey: 5, obstacles: 0 },
    limits: { players: 8 },
  });
  await server.patch({ paused: true });
  const [idle, dropped] = [await Peer.play(server), await Peer.play(server)];
  dropped.socket.close();
  await until(async () => !(await seated(server))[1].online);
  const flood = [];
  for (let n = 0; n < 10; n++) {
    flood.push(await Peer.play(server));
    await flood.at(-1).place("predator", 9, 9);
  }
  assert.equal(flood.filter(({ welcome }) => welcome.player).length, 6);
  const back = await Peer.play(server, { resume: dropped.welcome.player.resume });
  assert.deepEqual([idle.code, back.welcome.player.id], [null, 2]);

  const { body } = await call(server, "POST", `${MAIN}/purge`, { from: 3 });
  await flood[5].closed();
  for (const { players } of [body, await server.get(RESULTS)]) {
    assert.deepEqual(players.map(({ id }) => id), [1, 2]);
  }
  assert.deepEqual((await server.state()).predators.filter(({ owner }) => owner), []);
  const again = await Peer.play(server, { resume: flood[0].welcome.player.resume });
  assert.equal((await again.next("error")).reason, "door_closed");
});

for (const [version, total] of [[1, 11], [2, 0]]) {
  Deno.test(`a round stored in format ${version} is in the results, and its recording verifies`, async () => {
    const fixture = fileURLToPath(new URL(`../../fixtures/data_${version}_round`, import.meta.url));
    using copy = copyOf(fixture);
    await using server = await localServer({ data: copy.path });
    const { players, rounds } = await server.get(RESULTS);
    assert.deepEqual(players.slice(0, 2).map(({ name, total }) => [name, total]), [["Sam", total], [
      "Sam 2",
      0,
    ]]);
    assert.deepEqual(rounds.map(({ number, caught }) => [number, caught]), [[1, total]]);
    assert.deepEqual((await server.get(`${MAIN}/players`)).bans, [{ id: 3, name: "Troll" }]);
    const recording = openRecording(Deno.readFileSync(`${fixture}/two_sams.hoik`));
    assert.equal(verifyRecording(recording).result, "equal");
  });
}
