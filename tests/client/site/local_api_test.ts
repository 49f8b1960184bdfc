import assert from "node:assert/strict";
import { answer } from "../../../client/site/local_api.ts";
import { LocalHost } from "../../../client/site/local_host.ts";
import { findModel, MODELS } from "../../../shared/models/registry.ts";
import { pack } from "../../../shared/protocol/pack.ts";
import { ManualClock } from "../../../shared/runtime/clock.ts";

function start(link, models) {
  const clock = new ManualClock();
  const host = new LocalHost(clock, models);
  host.open(link);
  async function settle(promise) {
    let done = false;
    promise.then(() => done = true, () => done = true);
    for (let turn = 0; !done && turn < 1000; turn++) clock.advance(await 1);
    return promise;
  }
  const ask = async (method, path, body) =>
    JSON.parse(await settle(answer(host, method, `api/arenas/main${path}`, JSON.stringify(body))));
  return { host, clock, ask, state: () => settle(host.arena.running.ask({ type: "state" })) };
}

Deno.test("the site's arena runs every model, and refuses what a server would", async () => {
  const { ask } = start("seed=3");
  for (const { info: { id } } of MODELS) {
    const { model, seed } = await ask("POST", "/reset", { model: id });
    assert.deepEqual([model, seed], [id, 3]);
  }
  await assert.rejects(ask("PATCH", "", { pause: true }), /"paused"/);
  await assert.rejects(ask("POST", "/reset", { scenario: btoa("{") }), { name: "InputError" });
  await assert.rejects(ask("POST", "/fork", { tick: 1e6 }), /"tick"/);
  await assert.rejects(ask("POST", "/copy"), /needs a server/);
});

Deno.test("a fork goes back to the very state of its tick, before later edits", async () => {
  const { clock, ask, state } = start("seed=3&params.prey=20");
  clock.advance(500);
  const then = await state();
  clock.advance(500);
  await ask("PATCH", "", { params: { cohesion: 0 } });
  const { paused, params, fork } = await ask("POST", "/fork", { tick: then.tick });
  assert.deepEqual([paused, params.cohesion > 0, fork.exact], [true, true, true]);
  assert.equal((await state()).hash, then.hash);
});

Deno.test("an arena that throws comes back paused, and says why", async () => {
  const hoik = findModel("hoik");
  const create = (...order) =>
    Object.assign(hoik.create(...order), { step: () => assert.fail("Broken.") });
  const { clock, ask } = start("", { find: () => ({ ...hoik, create }) });
  clock.advance(100);
  const { paused, failure } = await ask("GET", "");
  assert.deepEqual([paused, failure.message], [true, "Broken."]);
});

Deno.test("a fork holds the steering of the last moment", async () => {
  const { host, clock, ask, state } = start("seed=3&params.prey=20");
  const session = host.arena.connect({ backlog: 0, write() {}, close() {} });
  const send = async (message) => (session.receive(pack(message)), await state());
  await send({ type: "hello", version: 1, role: "player" });
  await send({ type: "adopt", seq: 1 });
  const [{ prey: id }] = host.arena.running.mirror.roster.players.values();
  await send({ type: "steer", kind: "prey", id, dx: 1, dy: 0 });
  clock.advance(100);
  const then = await state();
  await ask("POST", "/fork", { tick: then.tick });
  assert.equal((await state()).hash, then.hash);
});
