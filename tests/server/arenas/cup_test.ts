import assert from "node:assert/strict";
import { connect } from "../../../client/connect.ts";
import { cupOf, holdBallot, QUICK_WORLD, score } from "../../support/cups.ts";
import { SHORT_LESSON } from "../../support/lessons.ts";
import { Peer } from "../../support/peer.ts";
import { call } from "../../support/relay_cluster.ts";
import { EASY_PREY } from "../../support/rounds.ts";
import { startServer, tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

async function stage(world = QUICK_WORLD) {
  const stack = new AsyncDisposableStack();
  const { path: data } = stack.use(tempFolder());
  const rig = {
    server: await startServer({ data }),
    host: (method, path, body) =>
      call(rig.server, method, `api/arenas/main${path}`, { token: rig.server.token, body }),
    edit: (changes) => rig.host("PATCH", "", changes),
    client: async (options) =>
      stack.adopt(await connect(rig.server.url, options), (c) => c.close()),
    peer: async () => stack.adopt(await Peer.join(rig.server), (peer) => peer.socket.terminate()),
    async crash() {
      await rig.server.stop("SIGKILL");
      rig.server = await startServer({ data, port: rig.server.port });
    },
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
  stack.defer(() => rig.server.stop("SIGKILL"));
  assert.equal((await rig.host("POST", "/reset", world)).status, 200);
  return rig;
}

const tallied = (client, votes) => cupOf(client, ({ ballot }) => `${ballot.votes}` === votes);

Deno.test("a cup outlasts a new world and a crash, and gives the host's world back", async (t) => {
  await using rig = await stage({
    ...QUICK_WORLD,
    settings: { ...QUICK_WORLD.settings, mode: "sandbox" },
  });
  const ada = await rig.client({ role: "player", name: "Ada" });
  let fan = await rig.client({ voter: "fan" });
  const own = ada.roster.arena;
  let ballot;

  await t.step("only the host starts one, and only within its limits", async () => {
    assert.equal((await call(rig.server, "PUT", "api/arenas/main/cup")).status, 401);
    for (const bad of [{ rounds: 0 }, { rounds: 21 }, { rounds: 1.5 }, { breakSeconds: 1 }]) {
      assert.equal((await rig.host("PUT", "/cup", bad)).status, 400);
    }
    assert.deepEqual((await rig.host("GET", "/cup")).body, { cup: null });
    const { body } = await rig.host("PUT", "/cup", { rounds: 2, breakSeconds: 10 });
    assert.deepEqual([body.cup.rounds, body.cup.phase], [2, "round"]);
  });

  await t.step("a round gives points, and opens a ballot", async () => {
    await score(ada);
    ballot = await holdBallot(fan, rig.edit);
    assert.equal(ballot.options.at(-1).kind, "model");
    assert.deepEqual(fan.roster.cup.leaders.map(({ name, points }) => [name, points]), [[
      "Ada",
      1000,
    ]]);
    assert.equal((await until(() => ada.cupPlace)).rank, 1);
  });

  await t.step("a vote can be changed, and is not multiplied", async () => {
    ada.vote(0);
    fan.vote(1);
    await tallied(ada, "1,1,0");
    ada.vote(2);
    await tallied(fan, "0,1,1");
    const secondTab = await rig.client({ voter: "fan" });
    secondTab.vote(0);
    await tallied(ada, "1,0,1");
    secondTab.close();
    fan.vote(1);
    await tallied(ada, "0,1,1");
    fan.close();
    fan = await rig.client({ voter: "fan" });
    await tallied(ada, "0,0,1");
  });

  await t.step("bad and hasty votes are refused, and change nothing", async () => {
    const peer = await rig.peer();
    for (
      const [vote, reason] of [
        [{ ballot: ballot.id + 1, option: 0 }, "no_ballot"],
        [{ ballot: ballot.id, option: 3 }, "out_of_range"],
        [{ ballot: ballot.id, option: -1 }, "invalid"],
        [{ ballot: ballot.id, option: 0, voter: "x".repeat(65) }, "invalid"],
      ]
    ) {
      peer.send({ type: "vote", ...vote });
      assert.equal((await peer.next("error")).reason, reason);
    }
    for (let i = 0; i < 30; i++) peer.send({ type: "vote", ballot: ballot.id, option: 1 });
    assert.equal((await peer.next("error")).reason, "too_fast");
    await tallied(ada, "0,1,1");
    peer.socket.terminate();
    await tallied(ada, "0,0,1");
  });

  await t.step("the ballot and its votes come back after a crash", async () => {
    await rig.crash();
    fan.vote(2);
    assert.equal((await tallied(fan, "0,0,2")).ballot.id, ballot.id);
    await until(() => ada.status === "live" && ada.seat);
  });

  await t.step("the winner is played in a new world, with the points kept", async () => {
    await rig.edit({ paused: false, settings: { doorClosed: true } });
    const cup = await cupOf(
      ada,
      ({ phase }) => phase === "round" && ada.roster.arena.model !== "hoik",
    );
    assert.deepEqual([cup.twist, cup.leaders[0].points], [ballot.options[2], 1000]);
    await cupOf(fan, ({ phase }) => phase === "podium");
    await rig.edit({ paused: true });
  });

  await t.step("the podium shows a name as it is now", async () => {
    await rig.host("PATCH", `/players/${ada.seat.id}`, { name: "Hidden" });
    await cupOf(fan, ({ leaders }) => leaders[0].name === "Hidden");
  });

  await t.step("the host's world comes back, with what the host changed meanwhile", async () => {
    await rig.edit({ paused: false });
    await until(() => fan.roster.cup === null && fan.roster.arena.model === "hoik");
    assert.deepEqual(fan.roster.arena.params, own.params);
    assert.deepEqual(fan.roster.arena.settings, { ...own.settings, doorClosed: true });
    const { cup } = (await rig.host("GET", "/cup")).body;
    assert.deepEqual([cup.phase, cup.played, cup.leaders[0].name], ["over", 2, "Hidden"]);
  });

  await t.step("a ban takes a player out of the table", async () => {
    await rig.host("POST", `/players/${ada.seat.id}/ban`);
    await until(async () => (await rig.host("GET", "/cup")).body.cup.entrants === 0);
  });
});

Deno.test("a stadium's cups run by themselves, and keep the points of one who is rotated out", async () => {
  const settings = { ...QUICK_WORLD.settings, mode: "stadium", queue: true, players: 1 };
  await using rig = await stage({
    ...QUICK_WORLD,
    settings: { ...settings, cupRounds: 3, breakSeconds: 8 },
  });
  const ada = await rig.client({ role: "player", name: "Ada" });
  const bob = await rig.client();
  const own = ada.roster.arena;
  await rig.edit({ settings: { speed: 1 } });
  bob.join({ name: "Bob" });
  await score(ada);
  await rig.edit({ settings: { speed: 4 } });
  const first = await holdBallot(bob, rig.edit);
  assert.deepEqual(bob.roster.cup.sides, [1000, 0, 0, 0]);

  // With no votes the first option wins, and it needs no new world.
  await rig.edit({ paused: false });
  await until(() => bob.seat && ada.queuePlace === 1 && ada.cupPlace?.points === 1000);
  assert.equal(bob.roster.cup.leaders[0].name, "Ada");
  const { twist } = await cupOf(bob, ({ played, phase }) => played === 2 && phase === "ballot");
  assert.deepEqual(twist, first.options[0]);
  assert.notDeepEqual(bob.roster.arena.params, own.params);
  await cupOf(bob, ({ number, entrants }) => number === 2 && entrants === 0);
  await until(() => JSON.stringify(bob.roster.arena.params) === JSON.stringify(own.params));
  assert.equal(bob.roster.arena.epoch, own.epoch);

  await rig.host("DELETE", "/cup");
  await until(() => bob.roster.cup === null && bob.roster.arena.settings.cupRounds === 0);
});

Deno.test("a lesson ends a cup, and no cup starts during it", async () => {
  await using rig = await stage();
  await rig.host("PUT", "/cup");
  await rig.host("PUT", "/lesson", SHORT_LESSON);
  assert.equal((await rig.host("GET", "/cup")).body.cup.phase, "over");
  await until(async () => (await rig.host("PUT", "/cup")).body.reason === "in_lesson");
  assert.equal((await rig.host("DELETE", "/class")).status, 204);
  assert.deepEqual((await rig.host("GET", "/cup")).body, { cup: null });
});

Deno.test("the stadium preset takes its crowd to another model, and back", async () => {
  const quick = { roundSeconds: 5, breakSeconds: 8 };
  await using rig = await stage({ preset: "stadium", params: EASY_PREY, settings: quick });
  const ada = await rig.client({ role: "player" });
  const own = ada.roster.arena;
  const { ballot } = await cupOf(ada, ({ ballot }) => ballot);
  ada.vote(2);
  const playing = ({ twist }) => twist && ada.roster.arena.game.phase === "playing";
  assert.deepEqual((await cupOf(ada, playing)).twist, ballot.options[2]);
  const { model, scoped, settings } = ada.roster.arena;
  assert.notEqual(model, own.model);
  assert.deepEqual([scoped, settings.players, settings.held], [true, own.settings.players, false]);
  await rig.host("DELETE", "/cup");
  await until(() => ada.roster.arena.model === own.model);
  assert.deepEqual(ada.roster.arena.params, own.params);
  assert.deepEqual(ada.roster.arena.settings, { ...own.settings, cupRounds: 0 });
});

Deno.test("in teams with bots, the vote comes after a whole match", async () => {
  const settings = { ...QUICK_WORLD.settings, mode: "teams", bots: 4 };
  await using rig = await stage({ ...QUICK_WORLD, settings });
  await rig.host("PUT", "/cup", { rounds: 2, breakSeconds: 6 });
  const ada = await rig.client({ role: "player" });
  const { played, leaders } = await cupOf(ada, ({ ballot }) => ballot);
  assert.deepEqual([played, ada.roster.arena.game.results.at(-1).match.half], [1, 2]);
  assert.ok(leaders.some(({ bot, name }) => bot && name !== ""));
});

Deno.test("what the host edits as a cup begins or ends is kept", async () => {
  await using rig = await stage();
  const fan = await rig.client();
  for (let turn = 0; turn < 12; turn++) {
    const [roundSeconds, cohesion] = [20 + turn, (1 + turn) / 100];
    const order = rig.host(turn % 2 ? "DELETE" : "PUT", "/cup");
    await rig.edit({ settings: { roundSeconds }, params: { cohesion } });
    await order;
    await rig.edit({ settings: { predators: 100 + turn } });
    const { settings, params } = await until(() =>
      fan.roster.arena.settings.predators === 100 + turn && fan.roster.arena
    );
    assert.deepEqual([settings.roundSeconds, params.cohesion], [roundSeconds, cohesion]);
  }
});

Deno.test("the host's edits of what a cup or a twist has set outlast both, and a crash", async () => {
  await using rig = await stage();
  const ada = await rig.client({ role: "player" });
  const own = ada.roster.arena;
  await rig.host("PUT", "/cup", { rounds: 3, breakSeconds: 10 });
  await holdBallot(ada, rig.edit);
  await rig.edit({ paused: false, settings: { breakSeconds: 7 } });
  await cupOf(ada, ({ twist }) => twist);
  const changed = () =>
    Object.entries(ada.roster.arena.params).filter(([name, value]) => value !== own.params[name]);
  await cupOf(ada, ({ played }) => played === 2);
  await rig.edit({ paused: true });
  assert.equal(ada.roster.arena.settings.breakSeconds, 7);
  // The host likes the twist, and sets the very values that it has.
  const { mode, bots, speed, predatorsPerPlayer } = ada.roster.arena.settings;
  const liked = {
    params: Object.fromEntries(changed()),
    settings: { mode, bots, speed, predatorsPerPlayer },
  };
  assert.equal((await rig.edit(liked)).status, 200);
  await rig.crash();
  await until(async () => (await rig.host("DELETE", "/cup")).status === 200);
  const { params, settings } = (await rig.client()).roster.arena;
  assert.deepEqual(params, { ...own.params, ...liked.params });
  assert.deepEqual(settings, { ...own.settings, ...liked.settings, breakSeconds: 7 });
});

Deno.test("a cup keeps a host's longer break, and a restart does not make its twist last", async () => {
  await using rig = await stage();
  const ada = await rig.client({ role: "player" });
  const own = ada.roster.arena;
  await rig.edit({ settings: { breakSeconds: 40 } });
  await rig.host("PUT", "/cup");
  await holdBallot(ada, rig.edit);
  assert.equal(ada.roster.arena.settings.breakSeconds, 40);
  await rig.edit({ paused: false });
  await rig.host("POST", "/round");
  await cupOf(ada, ({ twist }) => twist);
  await rig.host("POST", "/reset", {
    model: "hoik",
    params: { ...ada.roster.arena.params, prey: 44 },
  });
  await rig.host("DELETE", "/cup");
  const { params, settings } = (await rig.client()).roster.arena;
  assert.deepEqual(params, { ...own.params, prey: 44 });
  assert.deepEqual(settings, { ...own.settings, breakSeconds: 40 });
});
