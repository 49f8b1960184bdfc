import assert from "node:assert/strict";
import { encodeCheckpoint } from "../../../shared/arena/checkpoint.ts";
import { replay } from "../../../shared/arena/history.ts";
import { run } from "../../../shared/lab/run.ts";
import { resolveSetup } from "../../../shared/models/setup.ts";
import { resolveScenario } from "../../../shared/scenario/scenario.ts";
import { localServer } from "../../support/local_server.ts";
import { Peer } from "../../support/peer.ts";
import { tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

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

Deno.test("arenas that are still starting count against the server's limit", async () => {
  await using server = await localServer({ maxArenas: 3 });
  const setup = resolveSetup({ params: { prey: 0 } });
  const starts = Array.from({ length: 3 }, () => server.arenas.create({ scenario: setup }));
  const outcomes = await Promise.allSettled(starts);
  assert.deepEqual(outcomes.flatMap(({ reason }) => reason?.reason ?? []), ["too_many_arenas"]);
  assert.equal(new Set(server.arenas.list().map(({ id }) => id)).size, 3);
});

Deno.test("an arena's life", async (t) => {
  using folder = tempFolder();
  const params = { prey: 400, obstacles: 0 };
  const options = { params, data: folder.path, graceMs: 100, maxAgents: 2000 };
  await using server = await localServer(options);
  const { arenas } = server;
  const main = () => arenas.get("main");
  let seat, fork;

  await t.step("asleep, it does not tick, but obeys and answers", async () => {
    await until(() => main().asleep);
    const { tick } = await server.state();
    assert.equal((await server.patch({ params: { cohesion: 0.3 } })).body.params.cohesion, 0.3);
    const { prey, ...sketch } = await main().ask({ type: "thumbnail" });
    assert.ok(prey.length >= 150 && prey.length <= 300);
    assert.equal(sketch.tick, tick);
    await main().ask({ type: "step" });
    await server.patch({ paused: false });
    assert.deepEqual([(await server.state()).tick, main().asleep], [tick + 1, true]);
  });

  await t.step("a stream wakes it, and a player keeps it awake", async () => {
    const spectator = await Peer.join(server);
    await spectator.watch(20);
    spectator.send({ type: "stream", on: false });
    await until(() => main().asleep);
    const player = await Peer.play(server);
    seat = player.welcome.player;
    player.send({ type: "stream", on: false });
    const { tick } = await player.place("obstacle", 100, 100);
    await until(() => main().mirror.tick > tick + 20);
    player.socket.close();
    await until(() => main().asleep);
  });

  await t.step("at a low speed, commands are answered between ticks", async () => {
    await server.patch({ settings: { speed: 0.1 } });
    const peer = await Peer.join(server);
    await peer.watch(1);
    const tickAfterCommand = () => main().ask({ type: "clear" }).then(() => main().mirror.tick);
    await until(async () => await tickAfterCommand() === await tickAfterCommand());
    await server.patch({ settings: { speed: 4 } });
    await peer.watch(30);
    await server.patch({ paused: true });
  });

  await t.step("its history replays to its present, and can be forked", async () => {
    const { tick, hash } = await server.state();
    assert.deepEqual(await arenas.archive.span("main"), { from: 0, to: tick });
    const { checkpoints, ...rest } = await arenas.archive.history("main");
    assert.ok(checkpoints.length > 1);
    const past = replay({ ...rest, checkpoints: checkpoints.slice(0, 1) }).checkpoint();
    assert.equal(past.hash, hash);
    const card = { visibility: "unlisted" };
    fork = await arenas.create({ checkpoint: encodeCheckpoint(past) }, card, { paused: true });
    assert.equal((await fork.ask({ type: "state" })).hash, hash);
    assert.deepEqual(await arenas.archive.span(fork.id), { from: tick, to: tick });
  });

  await t.step("what it cannot be is refused, and changes nothing", async () => {
    const scenario = resolveScenario();
    const large = resolveScenario({ params: { prey: 1800, width: 4000, height: 4000 } });
    const before = main();
    await assert.rejects(arenas.create({ scenario }, { id: "main" }), { reason: "id_taken" });
    for (const id of ["lobby", "../x"]) {
      await assert.rejects(arenas.create({ scenario }, { id }), { reason: "invalid_id" });
    }
    await assert.rejects(arenas.create({ checkpoint: new Uint8Array(9) }), { reason: "damaged" });
    await assert.rejects(arenas.create({ scenario: large }), { reason: "too_many_agents" });
    await assert.rejects(arenas.reset("main", large), { reason: "too_many_agents" });
    await assert.rejects(arenas.reset("main", { ...scenario, state: {} }), { name: "InputError" });
    assert.deepEqual([arenas.list().length, main() === before], [2, true]);
    assert.equal((await server.patch({ paused: true })).status, 200);
  });

  await t.step("a reset keeps its players, and that and its card outlast the server", async () => {
    const guest = await Peer.join(server);
    await arenas.relabel("main", { title: "Year 9" });
    await arenas.reset("main", resolveScenario({ model: "vicsek", params: { prey: 50 } }));
    assert.equal(await guest.closed(), 1001);
    await arenas.delete(fork.id);
    await server.close();
    await using again = await localServer(options);
    assert.deepEqual(again.arenas.list().map(({ labels }) => labels.title), ["Year 9"]);
    const { arena, player } = (await Peer.play(again, { resume: seat.resume })).welcome;
    assert.deepEqual([arena.model, player.id, player.resume], ["vicsek", seat.id, seat.resume]);
  });
});
