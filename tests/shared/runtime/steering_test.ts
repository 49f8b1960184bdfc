import assert from "node:assert/strict";
import { replay } from "../../../shared/arena/history.ts";
import { Random } from "../../../shared/engine/random.ts";
import { hashSnapshot } from "../../../shared/engine/snapshot.ts";
import { MODELS } from "../../../shared/models/registry.ts";
import { forkHistory, forkRecording } from "../../../shared/recording/fork.ts";
import { openRecording } from "../../../shared/recording/reader.ts";
import { verifyRecording } from "../../../shared/recording/verify.ts";
import { writeRecording } from "../../../shared/recording/writer.ts";
import { TUNING } from "../../../shared/rules/tuning.ts";
import { host } from "../../support/local_host.ts";

const EMPTY = {
  prey: 0,
  predators: 0,
  minPredators: 1,
  obstacles: 0,
  width: 20_000,
  height: 20_000,
};
const me = ({ arena }, { seat }) => arena.running.mirror.roster.players.get(seat.id);

/** A player with one predator that has hatched, in the middle of the world. */
async function pilot(stage) {
  const client = await stage.connect();
  const { width, height } = client.arena.space;
  client.send({
    type: "place",
    seq: 1,
    kind: "predator",
    x: width / 2 + client.seat.id,
    y: height / 2,
  });
  await stage.pass(1200);
  return Object.assign(client, { id: client.all("accepted")[0].id });
}

async function hold(stage, client, message, ms) {
  for (; ms > 0; ms -= 50) {
    client.send({ type: "steer", id: client.id, ...message });
    await stage.pass(50);
  }
}

Deno.test("a direction holds until a second of silence, and a repeat is not journalled", async () => {
  const stage = host({ request: { params: EMPTY } });
  const client = await pilot(stage);
  await hold(stage, client, { dx: 0, dy: -3 }, 2000);
  const [{ vx, vy }] = (await stage.state()).predators;
  assert.deepEqual([Math.round(vx), Math.round(vy)].map(Math.abs), [0, 7 * 60]);
  assert.ok(vy < 0);
  const heldAt = async () => {
    const tick = await stage.answered(stage.arena.running.ask({ type: "flush" }));
    return replay(stage.arena.journal.history(tick)).checkpoint().controls.held.length;
  };
  await stage.pass(800);
  assert.equal(await heldAt(), 1);
  await stage.pass(200);
  assert.equal(await heldAt(), 0);
  const { commands } = stage.arena.journal.history(Infinity);
  assert.equal(commands.filter(({ command }) => command.type === "inputs").length, 2);
});

Deno.test("NaN, another's creature, a spectator and a flood change nothing", async () => {
  const hashAfter = async (meddle) => {
    const stage = host();
    const [owner, other] = [await pilot(stage), await pilot(stage)];
    meddle({ owner, other, watcher: await stage.connect({ role: "spectator" }) });
    await stage.pass(500);
    return (await stage.state()).hash;
  };
  const steer = (client, id, more) => client.send({ type: "steer", id, dx: 1, dy: 1, ...more });
  const meddled = await hashAfter(({ owner, other, watcher }) => {
    steer(owner, owner.id, { dx: NaN });
    steer(owner, owner.id, { dz: Infinity });
    steer(owner, 3, { kind: "prey" });
    for (const client of [other, watcher]) steer(client, owner.id);
    for (let id = 1000; id < 3000; id++) steer(other, id);
  });
  assert.equal(meddled, await hashAfter(() => {}));
  const once = await hashAfter(({ owner }) => steer(owner, owner.id));
  assert.notEqual(once, meddled);
  const flooded = await hashAfter(({ owner }) => {
    for (let dx = -500; dx <= 1; dx++) steer(owner, owner.id, { dx });
  });
  assert.equal(flooded, once);
});

Deno.test("input takes effect while a command still waits for the disk", async () => {
  const stage = host({ request: { params: EMPTY } });
  const client = await pilot(stage);
  stage.arena.journal.append = () => {};
  client.send({ type: "place", seq: 2, kind: "obstacle", x: 99, y: 99 });
  await hold(stage, client, { dx: -1, dy: 0 }, 1500);
  const [before, after] = client.frames.slice(-2).map(({ predators }) => predators[0].at);
  assert.deepEqual([Math.round(after[0] - before[0]), after[1] - before[1]], [-7, 0]);
  assert.equal(client.all("accepted").length, 1);
});

Deno.test("a fork from the middle of a batch of input holds no direction, and plays none of the rest", async () => {
  const stage = host({ request: { params: EMPTY } });
  const client = await pilot(stage);
  for (let dx = -9; dx < 9; dx++) await hold(stage, client, { dx, dy: 3 }, 100);
  const history = stage.arena.journal.history(
    await stage.answered(stage.arena.running.ask({ type: "flush" })),
  );
  const tick = history.commands.find(({ command }) => command.packed?.length > 12).tick + 3;
  const original = replay(history, tick).checkpoint();
  assert.ok(original.controls.held.length > 0 && original.controls.scheduled.length > 0);
  const fork = host({ start: { checkpoint: forkHistory(history, tick).checkpoint } });
  const { hash, controls } = replay(fork.arena.journal.history(tick)).checkpoint();
  assert.deepEqual([hash, controls], [original.hash, { held: [], scheduled: [] }]);
});

Deno.test("a dash is faster, costs energy, and is no jump on the wire", async () => {
  const stage = host({ request: { params: EMPTY } });
  const client = await pilot(stage);
  await hold(stage, client, { dx: 1, dy: 0 }, 500);
  const travel = async (message, ms) => {
    const [before] = [await stage.state(), await hold(stage, client, message, ms)];
    const after = await stage.state();
    return (after.predators[0].x - before.predators[0].x) / (after.tick - before.tick);
  };
  assert.ok(Math.abs(await travel({ dx: 1, dy: 0 }, 500) - 7) < 0.01);
  const dashing = await travel({ dx: 1, dy: 0, dash: true }, 2000);
  assert.ok(dashing > 10.5 && dashing <= client.arena.space.maxStep + 1e-9);
  await travel({ dx: 1, dy: 0, dash: true }, 3000);
  const { cost, ticks } = TUNING.dash;
  const share = ticks / 60 / (cost / TUNING.energy.refill);
  assert.ok(
    Math.abs(await travel({ dx: 1, dy: 0, dash: true }, 10_000) - 7 * (1 + 0.6 * share)) < 0.35,
  );
  assert.ok(me(stage, client).fullAt > stage.arena.running.mirror.tick);
});

Deno.test("an adopted prey is in a coarse frame too, and nobody else gets it", async () => {
  const stage = host({ request: { params: { prey: 2 } } });
  const clients = [await stage.connect(), await stage.connect(), await stage.connect()];
  for (const client of clients) client.send({ type: "adopt", seq: 1 });
  await stage.pass(50);
  const ids = clients.map((client) => client.all("accepted")[0]?.id);
  assert.deepEqual([ids.slice(0, 2).sort(), clients[2].all("rejected")[0].reason], [
    [0, 1],
    "no_prey",
  ]);
  assert.equal(me(stage, clients[0]).prey, ids[0]);

  const swarm = host({ request: { preset: "swarm" } });
  const client = await swarm.connect();
  for (let seq = 1; (me(swarm, client).prey ?? 0) % 2 === 0; seq++) {
    client.send({ type: "adopt", seq });
    await swarm.pass(600);
  }
  assert.ok(client.arena.levels[client.frame.level].stride > 1);
  assert.ok(client.frame.prey.some(({ id }) => id === me(swarm, client).prey));
});

for (const { info: { id: model } } of MODELS) {
  Deno.test(`${model}: steering among commands replays, records, verifies and forks exactly`, async () => {
    const stage = host({ request: { model, params: { prey: 40 } } });
    const clients = [await pilot(stage), await pilot(stage)];
    const random = new Random(3);
    for (let turn = 0, seq = 1; turn < 80; turn++) {
      for (const client of clients) {
        const [dx, dy, dz] = [random.normal(), random.normal(), random.normal()];
        const { prey } = me(stage, client);
        client.send({ type: "steer", id: client.id, dx, dy, dz, dash: random.next() < 0.1 });
        if (prey !== undefined) {
          client.send({ type: "steer", kind: "prey", id: prey, dx: dy, dy: dx });
        }
        if (random.next() < 0.05) client.send({ type: "adopt", seq: ++seq });
      }
      await stage.pass(random.between(20, 280));
    }
    const [{ tick, hash }] = await stage.answered(
      Promise.all(["state", "flush"].map((type) => stage.arena.running.ask({ type }))),
    );
    const history = stage.arena.journal.history(tick);
    assert.ok(history.checkpoints.length > 1);
    for (const checkpoints of [history.checkpoints, history.checkpoints.slice(0, 1)]) {
      assert.equal(hashSnapshot(replay({ ...history, checkpoints }).simulation.snapshot()), hash);
    }
    // It starts in the middle of a batch of input.
    const from = history.commands.find(({ command }) => command.packed?.length > 30).tick + 3;
    const recording = openRecording(
      writeRecording(history, { title: "", arena: "", createdAt: 0, from }),
    );
    assert.deepEqual(verifyRecording(recording), { result: "equal", hash });
    assert.equal(forkRecording(recording, tick - 70).exact, true);
  });
}
