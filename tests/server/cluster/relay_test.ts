import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { connectNats } from "../../../server/cluster/nats.ts";
import { CLOSE } from "../../../shared/protocol/messages.ts";
import { Line } from "../../support/line.ts";
import { Peer } from "../../support/peer.ts";
import { call, metric, startCluster } from "../../support/relay_cluster.ts";
import { FULL } from "../../support/sample.ts";
import { hoik, startServer, tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

const MAX_PAYLOAD = 1024;

Deno.test("a server and two relays on one NATS", async (t) => {
  const args = ["--set", "obstacles=0", "--guess-rate", "1"];
  await using cluster = await startCluster({ args, maxPayload: MAX_PAYLOAD });
  const { server, relays: [one, two], host, keep, tap, nats } = cluster;
  const watch = async (via, arena, hello) => keep(await Peer.join(via, hello, { arena }));
  const play = (via, arena, hello) => watch(via, arena, { role: "player", ...hello });
  const create = async (body) => {
    const made = await host(one, "POST", "api/arenas", { params: { obstacles: 0 }, ...body });
    assert.equal(made.status, 201, made.body.message);
    await until(async () => (await host(two, "GET", `api/arenas/${body.id}`)).status === 200);
    return made.body;
  };
  const lobby = async (via) => (await call(via, "GET", "api/arenas")).body;
  const leave = (...peers) => peers.forEach(({ socket }) => socket.terminate());

  await t.step(
    "a piece placed at one relay shows everywhere, and first to its player",
    async () => {
      const [player, far, near] = await Promise.all([play(one), watch(two), watch(server)]);
      player.send({ type: "place", seq: 1, kind: "obstacle", x: 300, y: 300 });
      const { id } = await until(() => player.all("accepted")[0]);
      const shows = ({ pieces }) => pieces?.some((piece) => piece.id === id);
      const before = player.inbox.slice(
        0,
        player.inbox.findIndex(({ type }) => type === "accepted"),
      );
      assert.ok(before.some(shows));
      await until(() => far.inbox.some(shows) && near.inbox.some(shows));
      const { body } = await call(two, "GET", "api/arenas/main/state");
      assert.deepEqual(body.obstacles.map(({ id }) => id), [id]);

      player.inbox.length = 0;
      const outside = await player.request({
        type: "place",
        seq: 2,
        kind: "obstacle",
        x: -5,
        y: 0,
      });
      assert.equal(outside.reason, "outside");
      assert.equal((await far.place("obstacle", 9, 9)).reason, "spectator");
      far.send({ type: "inspect", kind: "prey", id: 3 });
      assert.ok((await far.next("inspection")).agent);

      for (const via of [server, one, two]) {
        await until(async () => {
          const [{ players, spectators }] = await lobby(via);
          return players === 1 && spectators === 2;
        });
      }
      for (const peer of [player, far, near]) {
        const told = () => [peer.welcome, ...peer.inbox].findLast((news) => "spectators" in news);
        await until(() => peer === player || told().spectators === 2);
      }
      assert.equal(await metric(two, 'hoik_spectators{arena="main"}'), 1);
      assert.equal(await metric(two, 'hoik_refusals_total{reason="spectator"}'), 1);
      assert.ok(await metric(two, "hoik_relay_lag_seconds_count") > 0);
      leave(player, far, near);
    },
  );

  await t.step("a stream is published once, and only while a relay watches", async () => {
    await create({ id: "quiet" });
    const spy = await connectNats(nats.options, "spy");
    try {
      const beats = spy.subscribe("hoik.beats.*.quiet", { callback() {} });
      await spy.flush();
      const near = await watch(server, "quiet");
      await near.watch(10);
      await spy.flush();
      assert.equal(beats.getReceived(), 0);
      const from = near.frame.tick;
      const crowd = await Promise.all([one, one, two, two].map((via) => watch(via, "quiet")));
      leave(near);
      // In full, past the five seconds after which an arena that nobody watches falls asleep.
      await crowd[0].watch(FULL ? 480 : 120);
      await spy.flush();
      const published = beats.getReceived();
      const { tick } = (await call(server, "GET", "api/arenas/quiet")).body;
      // A keyframe, which may be in two parts, is at most one beat in six.
      assert.ok(published > 0 && published < 1.5 * (tick - from));
    } finally {
      await spy.close();
    }
    await host(one, "DELETE", "api/arenas/quiet");
  });

  await t.step("a player has one seat, and a kick, a ban and a pardon reach it", async () => {
    const first = await play(one);
    const { id, resume } = first.welcome.player;
    const second = await play(two, "main", { resume });
    assert.equal(await first.closed(), CLOSE.replaced);
    const third = await play(server, "main", { resume });
    assert.equal(await second.closed(), CLOSE.replaced);
    const fourth = await play(one, "main", { resume });
    assert.equal(await third.closed(), CLOSE.replaced);
    assert.equal(fourth.welcome.player.id, id);

    assert.equal((await call(two, "POST", `api/arenas/main/players/${id}/ban`)).status, 401);
    await host(two, "POST", `api/arenas/main/players/${id}/ban`);
    assert.equal(await fourth.closed(), CLOSE.banned);
    const back = await play(two, "main", { resume });
    assert.equal((await back.next("error")).reason, "banned");
    await host(one, "DELETE", `api/arenas/main/bans/${id}`);
    await back.next("pardon");
    const other = await play(two);
    await host(server, "POST", `api/arenas/main/players/${other.welcome.player.id}/kick`);
    assert.equal(await other.closed(), CLOSE.kicked);
    leave(back);
  });

  await t.step(
    "an arena's limit on players holds across relays, and its end reaches them",
    async () => {
      await create({ id: "small", settings: { players: 1 } });
      const first = await play(one, "small");
      const second = await play(two, "small");
      assert.equal((await second.next("error")).reason, "players_full");
      await host(two, "PATCH", "api/arenas/small", { title: "Pond" });
      for (const peer of [first, second]) assert.equal((await peer.next("card")).title, "Pond");
      first.send({ type: "rename", name: "Ada" });
      assert.equal((await first.next("renamed")).name, "Ada");
      await host(two, "POST", "api/arenas/small/reset");
      assert.deepEqual([await first.closed(), await second.closed()], [1001, 1001]);
      assert.deepEqual([first.reason, second.reason], ["reset", "reset"]);
      const third = await watch(two, "small");
      assert.notEqual(third.arena.epoch, first.arena.epoch);
      assert.equal((await host(one, "DELETE", "api/arenas/small")).status, 204);
      assert.equal(await third.closed(), CLOSE.arena_closed);
      assert.equal((await call(one, "GET", "api/arenas/small")).status, 404);
    },
  );

  await t.step("passcodes hold, and guesses at all relays count together", async () => {
    const { pass } = await create({ id: "locked", passcode: "blue heron" });
    const read = async (via, passcode) => {
      const headers = passcode ? { "Hoik-Passcode": passcode } : {};
      return (await call(via, "GET", "api/arenas/locked/thumbnail", { headers })).status;
    };
    assert.deepEqual([await read(two, pass), await read(two), await read(two, "x")], [
      200,
      401,
      403,
    ]);
    assert.deepEqual((await lobby(two)).map(({ id }) => id), ["main"]);
    const stranger = keep(await Peer.open(one, { arena: "locked" }));
    stranger.send({ type: "hello", version: 1, role: "player", passcode: "y" });
    assert.equal(await stranger.closed(), CLOSE.passcode);
    const guest = await watch(one, "locked", { passcode: "Blue Heron" });
    const owner = await watch(one, "locked", { passcode: server.token });

    // The address has 20 wrong guesses. With them spent, even the right passcode has to wait.
    const guess = (via, passcode) =>
      Line.once(via, {}, "POST", "/api/arenas/locked/pass", { passcode });
    for (let n = 2; n < 20; n++) assert.equal((await guess([one, two][n % 2], "z")).status, 403);
    using line = new Line(server);
    let opened = false;
    line.call("POST", "/api/arenas/locked/pass", { passcode: "blue heron" })
      .then(({ status }) => opened = status === 200, () => {});
    assert.equal(await read(one, pass), 200);

    await host(two, "PATCH", "api/arenas/locked", { passcode: "grey goose" });
    assert.equal(await guest.closed(), CLOSE.passcode);
    await owner.watch(10);
    assert.deepEqual([owner.code, opened], [null, false]);
    await host(one, "DELETE", "api/arenas/locked");
  });

  await t.step(
    "a keyframe over NATS's cap arrives, and after a gap no frame is wrong",
    async () => {
      await create({ id: "big", params: { prey: 600, obstacles: 0 } });
      const near = await watch(server, "big");
      await near.watch(1);
      const far = await watch(two, "big");
      await far.watch(10);
      assert.ok(
        tap.seen.some(({ subject, size }) => /beats.*big/.test(subject) && size === MAX_PAYLOAD),
      );
      for (const gaps of [1, 2]) {
        tap.drop(/beats.*big/);
        await until(() => far.all("sync").length >= gaps);
        await far.watch(20);
      }
      assert.ok(await metric(two, "hoik_relay_gaps_total") >= 2);
      await host(server, "PATCH", "api/arenas/big", { paused: true });
      const { body: truth } = await call(server, "GET", "api/arenas/big/state");
      await until(() => far.frame.tick === truth.tick && near.frame.tick === truth.tick);

      const byId = ({ prey }) => prey.toSorted((a, b) => a.id - b.id).map(({ at }) => at);
      const direct = new Map(near.frames.map((frame) => [`${frame.tick} ${frame.level}`, frame]));
      const twins = far.frames.filter(({ tick, level }) => direct.has(`${tick} ${level}`));
      assert.ok(twins.length > 10);
      for (const frame of twins) {
        assert.deepEqual(byId(frame), byId(direct.get(`${frame.tick} ${frame.level}`)));
      }
      const { grid } = far.arena.levels[far.frame.level];
      assert.equal(far.frame.prey.length, truth.prey.length);
      byId(far.frame).forEach((at, n) => {
        assert.ok(at.every((value, axis) => Math.abs(value - truth.prey[n][axis]) <= grid));
      });
      assert.deepEqual([far.code, near.code], [null, null]);
      leave(far, near);
    },
  );

  await t.step("recordings and large scenarios go both ways", async () => {
    const saved = await host(one, "POST", "api/arenas/big/recordings", {});
    assert.equal(saved.status, 201);
    const path = `api/recordings/${saved.body.id}/file`;
    const { body: file } = await call(two, "GET", path);
    assert.ok(file.length > MAX_PAYLOAD);
    const head = await fetch(two.url + path, { method: "HEAD" });
    assert.equal(head.headers.get("Content-Length"), String(file.length));
    assert.deepEqual(file, (await call(server, "GET", path)).body);
    assert.equal((await call(one, "POST", "api/recordings", { body: file })).status, 401);
    assert.equal((await host(one, "POST", "api/recordings", file)).status, 201);
    assert.equal((await host(one, "POST", "api/recordings", randomBytes(700_000))).status, 400);
    assert.equal((await host(two, "GET", "api/recordings")).body.length, 2);
    assert.deepEqual(
      await call(two, "GET", "api/recordings"),
      await call(server, "GET", "api/recordings"),
    );

    const listed = async () => (await call(two, "GET", "api/recordings")).body.length;
    assert.equal(await listed(), 1);
    await host(one, "PATCH", "api/arenas/big", { passcode: "blue heron" });
    assert.deepEqual([await listed(), (await call(two, "GET", path)).status], [0, 401]);

    const params = { prey: 12_000, width: 12_000, height: 12_000, update: "synchronous" };
    await create({ id: "huge", params });
    await host(one, "PATCH", "api/arenas/huge", { paused: true });
    // Each looks at tiles of their own, and keeps them when the others come.
    const corners = await Promise.all([server, one, two].map(async (via, n) => {
      const peer = await watch(via, "huge");
      peer.send({ type: "view", x: 5000 * n, y: 5000 * n, width: 300, height: 300 });
      await until(() => peer.frame?.level === 0);
      return peer;
    }));
    const { body: { tick } } = await host(one, "POST", "api/arenas/huge/step");
    await until(() => corners.every(({ frame }) => frame.tick === tick && frame.tiles.length > 0));
    assert.equal(new Set(corners.map(({ frame }) => frame.tiles[0])).size, 3);
    const { body: state } = await host(server, "GET", "api/arenas/huge/state");
    assert.ok(JSON.stringify(state).length > 256 << 10, "It takes more than one portion.");
    assert.deepEqual((await call(one, "GET", "api/arenas/huge/state")).body, state);
    assert.deepEqual((await host(one, "GET", "api/arenas/huge/state")).body, state);
    const { body: scenario } = await call(one, "GET", "api/arenas/huge/scenario?state=1");
    await create({ id: "again", scenario, params: {} });
    for (const id of ["huge", "again", "big"]) await host(one, "DELETE", `api/arenas/${id}`);
  });

  await t.step("a crowd's reads are shared", async () => {
    const before = tap.seen.filter(({ subject }) => subject.includes(".reply.")).length;
    const reads = ["", "/main", "/main/thumbnail"].flatMap((path) => Array(40).fill(path));
    const answers = await Promise.all(reads.map((path) => call(two, "GET", `api/arenas${path}`)));
    assert.ok(answers.every(({ status }) => status === 200));
    assert.ok(tap.seen.filter(({ subject }) => subject.includes(".reply.")).length - before < 30);
  });

  await t.step("two servers share a lobby, and never an id", async () => {
    await using second = await startServer({ args: ["--nats", nats.url, "--seed", "7"] });
    const make = (via, id) =>
      call(via, "POST", "api/arenas", { token: second.token, body: { id } });
    await until(() => second.output.stderr.includes('"main", so this one\'s stays local'));
    assert.equal((await call(second, "GET", "api/arenas/main")).body.seed, 7);
    assert.notEqual((await call(one, "GET", "api/arenas/main")).body.seed, 7);

    const race = [make(second, "duel"), host(server, "POST", "api/arenas", { id: "duel" })];
    const outcomes = (await Promise.all(race)).map(({ status, body }) => body.reason ?? status);
    assert.deepEqual(outcomes.sort(), [201, "id_taken"]);
    await until(async () => (await make(one, "theirs")).status === 201);
    for (const via of [server, second, one, two]) {
      await until(async () =>
        `${(await lobby(via)).map(({ id }) => id).sort()}` === "duel,main,theirs"
      );
    }
    const visitor = await play(server, "theirs");
    assert.equal((await visitor.place("predator", 5, 5)).type, "accepted");
    assert.equal((await host(one, "DELETE", "api/arenas/theirs")).status, 401);

    const release = () => hoik(["release", "theirs", "--nats", nats.url]);
    if (FULL) assert.match((await release()).stderr, /is running/);
    await second.stop("SIGTERM");
    assert.equal(await visitor.closed(), 1001);
    await until(async () => (await lobby(one)).every(({ id }) => id !== "theirs"));
    assert.equal((await call(one, "GET", "api/arenas/theirs")).status, 503);
    assert.equal((await host(one, "POST", "api/arenas", { id: "theirs" })).status, 409);
    if (!FULL) return;
    assert.equal((await release()).code, 0);
    await until(async () =>
      (await host(one, "POST", "api/arenas", { id: "theirs" })).status === 201
    );
  });

  await t.step("a player at a relay adopts a prey and steers it, and nobody else can", async () => {
    await create({ id: "flying", model: "vicsek", params: { prey: 2, noise: 6 } });
    const [pilot, other] = [await play(one, "flying"), await play(two, "flying")];
    const { id } = await pilot.request({ type: "adopt" });
    const path = [];
    await until(async () => {
      pilot.send({ type: "steer", kind: "prey", id, dx: 0, dy: 1 });
      other.send({ type: "steer", kind: "prey", id, dx: 1, dy: 0 });
      await pilot.watch(6);
      path.push(pilot.frame.prey.find((prey) => prey.id === id).at);
      const last = path.slice(-5);
      return path.length > 5 && last.every(([x]) => x === last[0][0]) && last[4][1] > last[0][1];
    });
    await host(one, "DELETE", "api/arenas/flying");
  });

  await t.step(
    "undoing a flood sends out its players at every relay, and nobody earlier",
    async () => {
      await create({ id: "full" });
      const [early, ...flood] = [
        await play(one, "full"),
        await play(one, "full"),
        await play(two, "full"),
      ];
      await host(two, "POST", "api/arenas/full/purge", { from: 2 });
      for (const peer of flood) assert.equal(await peer.closed(), CLOSE.kicked);
      assert.equal(early.code, null);
      await host(one, "DELETE", "api/arenas/full");
    },
  );

  await t.step({
    name: "a server on a copy of another's identity stays local",
    ignore: !FULL,
    async fn() {
      using copy = tempFolder();
      Deno.copyFileSync(`${cluster.data}/cluster.json`, `${copy.path}/cluster.json`);
      await using twin = await startServer({
        data: copy.path,
        args: ["--nats", nats.url, "--seed", "7"],
      });
      await until(() => twin.output.stderr.includes("a copy of this data folder"));
      assert.notEqual((await watch(one, "main")).arena.seed, 7);
    },
  });

  await t.step("a new host token takes over at the relays, and no log has either", async () => {
    const { body: { token } } = await host(one, "POST", "api/host/token");
    assert.equal((await host(two, "GET", "api/host")).status, 401);
    assert.equal((await call(two, "GET", "api/host", { token })).status, 200);
    for (const { output } of [server, one, two]) assert.equal(output.stderr, "");
  });
});
