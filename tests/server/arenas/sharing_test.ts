import assert from "node:assert/strict";
import { ArenaClosed } from "../../../shared/runtime/running_arena.ts";
import { resolveScenario } from "../../../shared/scenario/scenario.ts";
import { captureLog } from "../../support/data_folder.ts";
import { localServer } from "../../support/local_server.ts";
import { addArenas, alone, assertReplays, FAULTY_WORKER } from "../../support/many_arenas.ts";
import { FAR_SIGHT, LARGE, SMALL, together, WIDE } from "../../support/many_arenas.ts";
import { Peer } from "../../support/peer.ts";
import { tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

const options = { params: SMALL, worker: FAULTY_WORKER };

/** Checks that a client has had one connection, and every tick of it. */
function assertUnbroken(peer) {
  assert.deepEqual([peer.code, peer.all("sync")], [null, []]);
  const ticks = [...new Set(peer.frames.map(({ tick }) => tick))];
  assert.equal(ticks.at(-1) - ticks[0] + 1, ticks.length);
}

/** Checks that what a client has decoded is where the arena's prey are. */
async function assertSees({ arenas }, id, peer) {
  const { tick, prey } = await arenas.get(id).ask({ type: "state" });
  const frame = await until(() => peer.frames.find((frame) => frame.tick === tick));
  assert.equal(frame.prey.length, prey.count);
  for (const { id, at: [x, y] } of frame.prey) {
    const row = prey.id.indexOf(id);
    assert.ok(Math.hypot(x - prey.x[row], y - prey.y[row]) < 1);
  }
}

Deno.test("small arenas share a thread", async (t) => {
  await using server = await localServer(options);
  const { arenas } = server;
  await addArenas(server, ["one", "two", "three"]);
  const [neighbour, player] = [
    await Peer.play(server),
    await Peer.play(server, {}, { arena: "one" }),
  ];

  await t.step("and tick at the same moments, whenever they started", async () => {
    assert.ok(together(server, "main", "one", "two", "three"));
    const moments = new Map();
    for (const user of arenas.threadOf("main").users.values()) {
      const { ticked } = user.listener;
      user.listener.ticked = (result) => {
        if (result.nextTick) moments.set(user, result.nextTick);
        ticked(result);
      };
    }
    await until(() => {
      const times = moments.values().map(({ at }) => at).toArray();
      return times.length === 4 && Math.max(...times) - Math.min(...times) < 1.1;
    });
  });

  await t.step("and calls that come together are answered in order", async () => {
    const order = [];
    await Promise.all(Array.from({ length: 500 }, async (_, n) => {
      await arenas.get("two").command({ type: "configure", settings: { cooldown: 6 + n } });
      order.push(n);
    }));
    assert.deepEqual(order, [...order.keys()]);
    assert.equal(arenas.get("two").mirror.info.settings.cooldown, 6 + 499);
  });

  await t.step("but many agents or many seats get their own", async () => {
    await addArenas(server, ["large"], { params: LARGE });
    await addArenas(server, ["seats"], { params: SMALL, settings: { players: 251 } });
    assert.deepEqual([alone(server, "large"), alone(server, "seats")], [true, true]);
    await Promise.all(["large", "seats"].map((id) => arenas.delete(id)));
    await until(() => arenas.pool.size === 1);
  });

  await t.step("and one that turns out slow moves, with its player still in it", async () => {
    const piece = await player.place("obstacle", 100, 100);
    const run = arenas.get("one");
    await run.command({ type: "configure", settings: { roundSeconds: 17 } });
    await until(() => alone(server, "one"));
    await run.command({ type: "configure", settings: { roundSeconds: 18 } });
    assert.ok(together(server, "main", "two", "three"));
    assert.equal((await player.request({ type: "remove", id: piece.id })).type, "accepted");
    await assertSees(server, "one", player);
    assertUnbroken(player);
    assert.deepEqual([arenas.get("one") === run, arenas.failureOf("one")], [true, null]);
    await assertReplays(server, "one");
  });

  await t.step("and one that is made heavy has moved before the change", async () => {
    const wide = await arenas.create({ scenario: resolveScenario({ params: WIDE }) }, {}, {
      paused: true,
    });
    assert.ok(together(server, "main", wide.id));
    await wide.command({ type: "configure", params: FAR_SIGHT });
    assert.ok(alone(server, wide.id));
    assert.equal(wide.mirror.info.params.preyVision, FAR_SIGHT.preyVision);
  });

  await neighbour.watch(2);
  assertUnbroken(neighbour);
});

Deno.test("a thread that is over half busy gives an arena to another, as far as --threads allows", async () => {
  for (const threads of [1, 2]) {
    await using server = await localServer({ ...options, threads });
    await addArenas(server, ["one", "two", "three"]);
    const loops = [...server.arenas.threadOf("main").users.values()];
    for (const loop of loops) loop.receive({ type: "load", share: 0.15 });
    await Promise.all(server.arenas.list().map((arena) => arena.ask({ type: "state" })));
    const sizes = [...new Set(loops.map(({ thread }) => thread))].map(({ users }) => users.size);
    assert.deepEqual(sizes, threads === 1 ? [4] : [3, 1]);
  }
});

Deno.test("a slow arena that measures a trial keeps its thread, and shares again once it is calm", async () => {
  await using server = await localServer(options);
  const { arenas } = server;
  const [slow] = await addArenas(server, ["slow"]);
  const neighbour = await Peer.play(server);
  const thread = arenas.threadOf("slow");
  slow.showLesson({ trial: { id: 1, from: 0, until: 1e6, measure: ["polarization"] } });
  await slow.command({ type: "configure", settings: { roundSeconds: 17 } });
  await until(() => alone(server, "slow") && alone(server, "main"));
  assert.equal(arenas.threadOf("slow"), thread);
  slow.showLesson(null);
  await slow.command({ type: "configure", settings: { roundSeconds: 18 } });
  await until(() => together(server, "main", "slow") && arenas.pool.size === 1);
  await neighbour.watch(2);
  assertUnbroken(neighbour);
});

Deno.test("arenas whose results are lost on their way come back from the store, and none is blamed", async () => {
  using _log = captureLog();
  await using server = await localServer({ ...options, hangMs: 1500 });
  const { arenas } = server;
  const [main, [side]] = [arenas.get("main"), await addArenas(server, ["side"])];
  const change = (cooldown) => ({ type: "configure", settings: { cooldown } });
  await side.command(change(7));
  await Promise.all(
    [main.ask({ type: "stall" }), side.ask(change(8))].map((call) =>
      assert.rejects(call, ArenaClosed)
    ),
  );
  await until(() => arenas.get("main") !== main && arenas.get("side") !== side);
  assert.equal(arenas.get("side").mirror.info.settings.cooldown, 7);
  assert.deepEqual([arenas.failureOf("main"), arenas.failureOf("side")], [null, null]);
  await assertReplays(server, "side");
});

Deno.test("the neighbours of an arena that", async (t) => {
  using log = captureLog();
  using folder = tempFolder();
  const lock = `${folder.path}/lock`;
  using file = Deno.createSync(lock);
  await using server = await localServer({ ...options, hangMs: 1500 });
  const { arenas } = server;
  const player = await Peer.play(server);
  const { id: piece } = await player.place("obstacle", 100, 100);
  const fault = async (id, command) => {
    await addArenas(server, [id]);
    await until(() => together(server, "main", id));
    await assert.rejects(arenas.get(id).ask(command), ArenaClosed);
    await until(() => arenas.failureOf(id));
  };

  await t.step("throws go on as they were", async () => {
    const thread = arenas.threadOf("main");
    await fault("thrower", { type: "throw" });
    await player.watch(2);
    assertUnbroken(player);
    assert.equal(arenas.threadOf("main"), thread);
  });

  await t.step("hangs go on once it is cut off, and it comes back on its own thread", async () => {
    await fault("looper", { type: "hang", lock });
    assert.match(arenas.failureOf("looper").message, /It hung for 0.75 s/);
    await arenas.get("looper").ask({ type: "state" });
    assert.ok(alone(server, "looper"));
    await until(() => file.tryLockSync(true));
    await player.watch(2);
    assertUnbroken(player);
  });

  await t.step("cannot be cut off come back whole, and are not blamed", async () => {
    let done = false;
    const faulted = fault("blocker", { type: "clear", waitFor: lock }).finally(() => done = true);
    // A thread counts as hung only while the process uses a core, which this one does not.
    await until(() => {
      for (const end = performance.now() + 20; performance.now() < end;);
      return done;
    }).finally(() => file.unlockSync());
    await faulted;
    assert.equal(await player.closed(), 1001);
    const again = await Peer.play(server, { resume: player.welcome.player.resume });
    assert.deepEqual(again.welcome.pieces.map(({ id }) => id), [piece]);
    assert.ok(again.welcome.tick >= player.frame.tick);
    assert.equal(arenas.failureOf("thrower").count, 1);
  });

  assert.equal(arenas.failureOf("main"), null);
  assert.doesNotMatch(log.text, /"main" failed/);
  await assertReplays(server, "main");
});
