import assert from "node:assert/strict";
import { replay } from "../../../shared/arena/history.ts";
import { hashSnapshot } from "../../../shared/engine/snapshot.ts";
import { openRecording } from "../../../shared/recording/reader.ts";
import { verifyRecording } from "../../../shared/recording/verify.ts";
import { writeRecording } from "../../../shared/recording/writer.ts";
import { homeOf } from "../../../shared/rules/homes.ts";
import { MOST_NAMED } from "../../../shared/runtime/stream/interest.ts";
import { host } from "../../support/local_host.ts";
import { LABEL } from "../../support/recordings.ts";
import { rosterOf, smallStadium } from "../../support/stadium.ts";

const TINY = { prey: 30, width: 600, height: 600 };
const viewAt = ({ x, y }) => ({ type: "view", x: x - 700, y: y - 500, width: 1400, height: 1000 });

/** Seats players who have no connection, each with a predator at home. */
async function fill(stage, count) {
  const { running } = stage.arena;
  for (let n = 0; n < count; n++) {
    running.submit({ type: "join", connection: -1, key: `key ${n}`, name: "Sam" }, ({ seat }) => {
      const at = homeOf(seat.id, running.mirror.info.space);
      running.submit({ type: "place", player: seat.id, seq: 1, kind: "predator", ...at });
    });
  }
  await stage.pass(50);
  await stage.pass(50);
}

Deno.test("in a stadium a player holds the pieces in view with their owners, and no others", async () => {
  const stage = host({ request: smallStadium() });
  await fill(stage, 600);
  const me = await stage.connect();
  const { roster: whole } = stage.arena.running.mirror;
  assert.deepEqual(rosterOf(me).players.keys().toArray(), [me.seat.id]);
  assert.equal(new Set(whole.players.values().map(({ name }) => name)).size, 601);

  for (const at of [me.seat.home, { x: 900, y: 700 }, { x: 6000, y: 4000 }]) {
    const view = viewAt(at);
    me.send(view);
    for (let look = 0; look < 6; look++) {
      await stage.pass(330);
      const { predators } = await stage.state();
      const { pieces, players } = rosterOf(me);
      const beyond = ({ x, y }) =>
        Math.max(view.x - x, x - view.x - view.width, view.y - y, y - view.y - view.height);
      const inView = predators.filter((one) => beyond(one) <= -30);
      assert.ok(inView.length > 5);
      for (const { id } of inView) assert.deepEqual(pieces.get(id), whole.pieces.get(id));
      assert.ok(predators.every((one) => beyond(one) < 400 || !pieces.has(one.id)));
      const owners = new Set([me.seat.id, ...pieces.values().map(({ owner }) => owner)]);
      assert.deepEqual(new Set(players.keys()), owners);
      for (const { id, name, side } of players.values()) {
        assert.deepEqual([name, side], [whole.players.get(id).name, (id - 1) % 4]);
      }
    }
  }
  assert.ok(whole.pieces.size > MOST_NAMED);
  me.send({ type: "view", x: 0, y: 0, width: 7000, height: 5000 });
  await stage.pass(300);
  assert.equal(rosterOf(me).pieces.size, 0);
});

Deno.test("a view with too many pieces around it still has those inside it", async () => {
  const stage = host({ request: smallStadium({}, { prey: 30, width: 1000, height: 1000 }) });
  await fill(stage, 600);
  const me = await stage.connect();
  me.send({ type: "view", x: 275, y: 275, width: 450, height: 450 });
  await stage.pass(300);
  const { size } = rosterOf(me).pieces;
  assert.ok(size > MOST_NAMED / 2 && size <= MOST_NAMED, String(size));
});

Deno.test("a stadium's player has their piece before its answer, a rank, and the leaders", async () => {
  const stage = host({
    request: smallStadium({ roundSeconds: 5 }, { prey: 200, width: 4000, height: 4000 }),
  });
  await fill(stage, 300);
  const me = await stage.connect();
  const watcher = await stage.connect({ role: "spectator" });
  me.send({ type: "place", seq: 1, kind: "predator", ...me.seat.home });
  await stage.pass(40);
  const answered = me.inbox.findIndex(({ type }) => type === "accepted");
  const { id } = me.inbox[answered];
  assert.ok(rosterOf({ inbox: me.inbox.slice(0, answered) }).pieces.has(id));

  await stage.pass(11_500);
  const { roster: whole } = stage.arena.running.mirror;
  const { phase, results: [result] } = whole.arena.game;
  assert.equal(phase, "results");
  const scores = whole.players.values().map(({ roundScore }) => roundScore).toArray();
  const [ranking, rank] = [watcher.all("ranking").at(-1), me.all("rank").at(-1)];
  assert.equal(ranking.players, 301);
  assert.deepEqual(
    ranking.leaders.map(({ id, score }) => [id, score]),
    result.places.map(({ player, score }) => [player, score]),
  );
  assert.deepEqual(ranking.sides.map(({ score }) => score), result.sides);
  assert.deepEqual(ranking.sides.map(({ players }) => players), [76, 75, 75, 75]);
  assert.ok(result.caught > 0 && result.caught === scores.reduce((a, b) => a + b));
  assert.equal(rank.score, whole.players.get(me.seat.id).roundScore);
  assert.equal(rank.rank, 1 + scores.filter((score) => score > rank.score).length);
  assert.ok(rank.neighbours.length <= 5 && rank.neighbours.some((line) => line.id === me.seat.id));
  const predator = (await stage.state()).predators.find((one) => one.id === id);
  assert.ok(Math.hypot(predator.x - rank.x, predator.y - rank.y) < 7 * 80);
  assert.equal(watcher.all("rank").length, 0);
  assert.ok(result.places.every(({ player }) => rosterOf(watcher).players.has(player)));
});

Deno.test("whoever comes to a paused stadium is told the leaders, and where they are", async () => {
  const stage = host({ request: smallStadium({}, TINY) });
  await fill(stage, 3);
  await stage.answered(stage.arena.running.command({ type: "configure", paused: true }));
  const watcher = await stage.connect({ role: "spectator" });
  await stage.pass(100);
  const [{ leaders }] = watcher.all("ranking");
  assert.deepEqual(leaders.map(({ id, x }) => [id, x > 0]), [[1, true], [2, true], [3, true]]);
});

Deno.test("a name that has just been taken away is in no ranking that is sent after", async () => {
  const stage = host({ request: smallStadium({}, TINY) });
  await fill(stage, 3);
  const { running } = stage.arena;
  const namesForNewcomer = async () => {
    const watcher = await stage.connect({ role: "spectator" });
    await stage.pass(100);
    return watcher.all("ranking").flatMap(({ leaders }) => leaders.map(({ name }) => name));
  };
  // So many tries that most fall between two rankings.
  for (let n = 0; n < 6; n++) {
    const rename = (name) =>
      stage.answered(running.command({ type: "rename", player: 1, name, byHost: true }));
    await rename("Before");
    await stage.pass(1100);
    assert.ok((await namesForNewcomer()).includes("Before"));
    await rename("After");
    const names = await namesForNewcomer();
    assert.deepEqual([names.includes("Before"), names.includes("After")], [false, true]);
  }
});

Deno.test("an arena sends its whole roster up to 250 seats and players, and changes over live", async () => {
  const stage = host({ request: smallStadium({ players: 250 }, TINY) });
  await fill(stage, 249);
  const me = await stage.connect();
  const seats = async (players) => {
    await stage.answered(stage.arena.running.command({ type: "configure", settings: { players } }));
    await stage.pass(1500);
    return rosterOf(me).players.size;
  };
  assert.deepEqual([await seats(250), await seats(251), await seats(250)], [250, 1, 250]);
  await seats(251);
  await stage.connect();
  assert.equal(await seats(100), 1);
});

Deno.test("past the seats a queue shows each their place, and a free seat goes to the first", async () => {
  const stage = host({ request: smallStadium({ players: 2, mode: "sandbox" }, TINY) });
  const clients = [];
  for (let n = 0; n < 5; n++) clients.push(await stage.connect());
  const [seated, reloader, first, second, third] = clients;
  const place = (client) => client.all("queued").at(-1)?.place;
  assert.deepEqual(clients.map(place), [undefined, undefined, 1, 2, 3]);
  assert.ok(first.seat === null && first.all("error").length === 0);

  second.session.end();
  reloader.session.end();
  await stage.pass(5000);
  assert.deepEqual([place(first), place(third)], [1, 3]);
  assert.equal((await stage.connect({ resume: reloader.seat.resume })).seat.id, reloader.seat.id);

  seated.session.end();
  for (let second = 0; second < 25; second++) await stage.pass(1000);
  assert.deepEqual([first.all("joined").length, third.all("joined").length], [1, 0]);
  assert.equal(place(third), 2);
  assert.equal(place(await stage.connect({ resume: seated.seat.resume })), 3);

  await stage.answered(
    stage.arena.running.command({ type: "configure", settings: { queue: false } }),
  );
  for (let turn = 0; turn < 3; turn++) await stage.pass(1000);
  assert.equal(third.all("error")[0].reason, "players_full");
});

Deno.test("seats rotate after a round, points are kept, and it all replays", async () => {
  const stage = host({ request: smallStadium({ players: 4, roundSeconds: 8 }, TINY) });
  const clients = [];
  for (let n = 0; n < 7; n++) clients.push(await stage.connect());
  clients[0].send({ type: "place", seq: 1, kind: "predator", x: 300, y: 300 });
  const { running, journal } = stage.arena;
  while (clients[0].closed === null) await stage.pass(250);
  const { score } = clients[0].all("update").flatMap(({ players = [] }) => players)
    .findLast(({ id }) => id === 1);
  assert.ok(score > 0);
  assert.equal(running.mirror.info.game.phase, "results");
  const back = await stage.connect({ resume: clients[0].seat.resume });
  for (let turn = 0; turn < 3; turn++) await stage.pass(1000);
  assert.deepEqual(clients.map(({ closed }) => closed?.[1] ?? null).slice(0, 4), [
    ...["rotated", "rotated"],
    ...[null, null],
  ]);
  assert.deepEqual(clients.slice(4).map((one) => one.all("joined").length), [1, 1, 0]);
  assert.equal(back.all("queued").at(-1).place, 2);

  while (back.all("joined").length === 0) await stage.pass(250);
  assert.deepEqual(running.mirror.roster.players.keys().toArray(), [5, 6, 7, 1]);
  assert.equal(running.mirror.roster.players.get(1).score, score);

  const { tick, hash } = await stage.state();
  await stage.answered(running.ask({ type: "flush" }));
  const history = journal.history(tick);
  assert.equal(hashSnapshot(replay(history).simulation.snapshot()), hash);
  const file = writeRecording(history, LABEL);
  assert.equal(verifyRecording(openRecording(file)).result, "equal");
});
