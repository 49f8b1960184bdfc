import assert from "node:assert/strict";
import { ArenaClosed } from "../../../server/arena/live_arena.ts";
import { run } from "../../../shared/lab/run.ts";
import { resolveSetup } from "../../../shared/models/setup.ts";
import { call, localServer } from "../../support/local_server.ts";
import { Peer } from "../../support/peer.ts";
import { until } from "../../support/until.ts";

/** Makes an arena's worker throw, and returns what the server logged. */
async function crash(arena) {
  const { error } = console;
  const logged = [];
  console.error = (line) => logged.push(line);
  try {
    await assert.rejects(arena.ask({ type: "configure", params: null }), ArenaClosed);
  } finally {
    console.error = error;
  }
  return logged.join("\n");
}

Deno.test("a live arena has the hash of a headless run, however it is looked at or refused", async () => {
  await using server = await localServer({ seed: 11 });
  const check = async () => {
    const { tick, hash } = await server.state();
    assert.equal(hash, run({ seed: 11, steps: tick }).hash);
  };
  await until(async () => (await server.summary()).tick > 5);
  await check();
  const [spectator, player] = [await Peer.join(server), await Peer.play(server)];
  for (const kind of ["prey", "predator"]) {
    spectator.send({ type: "inspect", kind, id: 1 });
    assert.ok((await spectator.next("inspection")).agent.forces.length > 0);
  }
  const [obstacle] = (await server.state()).obstacles;
  assert.equal((await spectator.place("predator", 5, 5)).reason, "spectator");
  assert.equal((await player.place("predator", -5, 5)).reason, "outside");
  assert.equal((await player.place("obstacle", obstacle.x, obstacle.y)).reason, "blocked");
  assert.ok("polarization" in (await spectator.next("metrics")).values);
  await spectator.watch(5);
  await server.patch({ paused: true });
  await check();
});

Deno.test("an arena whose worker crashes starts again in a new epoch, and harms no other", async () => {
  await using server = await localServer({ shortestLifeMs: 0 });
  const { body: { id } } = await call(server, "POST", "api/arenas", {});
  const [guest, neighbour] = [await Peer.play(server), await Peer.join(server, {}, { arena: id })];
  assert.match(await crash(server.arenas.get("main")), /"main" failed and starts again/);
  assert.equal(await guest.closed(), 1001);
  await until(() => server.arenas.get("main"));
  assert.notEqual((await Peer.join(server)).arena.epoch, guest.arena.epoch);
  await neighbour.watch(3);
});

Deno.test("an arena that crashes soon after its start is closed", async () => {
  await using server = await localServer({ shortestLifeMs: Infinity });
  const guest = await Peer.join(server);
  assert.match(await crash(server.arenas.get("main")), /is closed/);
  assert.equal(await guest.closed(), 4005);
  assert.deepEqual(await server.get("api/arenas"), []);
});

Deno.test("arenas that are still starting count against the server's limit", async () => {
  await using server = await localServer({ maxArenas: 3 });
  const setup = resolveSetup({ params: { prey: 0 } });
  const starts = Array.from({ length: 3 }, () => server.arenas.create(setup));
  const outcomes = await Promise.allSettled(starts);
  assert.deepEqual(outcomes.flatMap(({ reason }) => reason?.reason ?? []), ["too_many_arenas"]);
  assert.equal(new Set(server.arenas.list().map(({ order }) => order.id)).size, 3);
});
