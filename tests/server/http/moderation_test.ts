import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { connect } from "../../../client/connect.ts";
import { decodeCheckpoint } from "../../../shared/arena/checkpoint.ts";
import { Cursor } from "../../../shared/recording/cursor.ts";
import { openRecording } from "../../../shared/recording/reader.ts";
import { verifyRecording } from "../../../shared/recording/verify.ts";
import { copyOf, sql } from "../../support/data_folder.ts";
import { SHORT_LESSON } from "../../support/lessons.ts";
import { call, localServer } from "../../support/local_server.ts";
import { startServer, tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

const { createRouter } = await import("../../../server/http/routes/mod.ts");

const MAIN = "api/arenas/main";
const fixture = (name) => fileURLToPath(new URL(`../../fixtures/${name}`, import.meta.url));

async function invite(server, arena = MAIN) {
  const { status, body } = await call(server, "POST", `${arena}/moderators`, { name: "Mo" });
  assert.equal(status, 201);
  return { url: server.url, token: body.token, id: body.id };
}

/** A server with a moderator and a spectator. */
async function show(options) {
  const stack = new AsyncDisposableStack();
  const server = stack.use(await localServer(options));
  const enter = async (options) =>
    stack.adopt(await connect(server.url, options), (one) => one.close());
  const [moderator, viewer] = [await invite(server), await enter()];
  return {
    ...{ server, moderator, viewer, enter },
    play: (name, more) => enter({ role: "player", name, ...more }),
    act: (method, { seat }, verb, body) =>
      call(moderator, method, `${MAIN}/players/${seat.id}/${verb}`, body),
    list: async (query) => (await call(moderator, "GET", `${MAIN}/players?${query}`)).body,
    /** Waits until the spectator has a player that passes a test. */
    seen: ({ seat: { id } }, test) =>
      until(() => [viewer.roster.players.get(id)].find((player) => player && test(player))),
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
}

async function rename(client, name) {
  client.rename(name);
  await until(() => client.pendingName === null);
}

/** All that a new recording of the arena holds besides frames, as text. It must verify. */
async function recorded(server, body = {}) {
  const { tick } = (await call(server, "GET", MAIN)).body;
  await until(async () => (await call(server, "GET", MAIN)).body.tick > tick + 1);
  const saved = await call(server, "POST", `${MAIN}/recordings`, body);
  assert.equal(saved.status, 201, JSON.stringify(saved.body));
  const file = await fetch(new URL(`api/recordings/${saved.body.id}/file`, server.url));
  const recording = openRecording(await file.bytes());
  assert.equal(verifyRecording(recording).result, "equal");
  const shown = new Set();
  for (const cursor = new Cursor(recording); cursor.next();) {
    for (const { name } of cursor.roster.players.values()) shown.add(name);
  }
  const states = recording.checkpoints.map(({ bytes }) => decodeCheckpoint(bytes))
    .map(({ members, bans }) => [members, bans]);
  return JSON.stringify([[...shown], [...recording.commands()], recording.marks, states]);
}

Deno.test("an obscene name or a link reaches nobody but the host and the moderators", async () => {
  using data = tempFolder();
  await using it = await show({ data: data.path });
  const heard = [];
  it.viewer.on("roster", ({ players }) => heard.push(...players.values()));
  const [rude, spammer] = [await it.play("sh1thead"), await it.play("Dickson")];
  assert.equal(spammer.seat.name, "Dickson");
  await rename(spammer, "evil dot com");
  await it.seen(spammer, ({ withheld }) => withheld === "filtered");
  await rude.place("obstacle", 300, 300);

  const answers = ["api/arenas", MAIN, `${MAIN}/state`, `${MAIN}/scenario?state=1`]
    .map(async (path) => (await call({ url: it.server.url }, "GET", path)).body);
  const results = await it.server.get(`${MAIN}/results`);
  const all = JSON.stringify([heard, results, await Promise.all(answers)]) +
    await recorded(it.server, { from: 0 });
  assert.doesNotMatch(all, /sh1t|evil/);
  assert.ok(all.includes(rude.seat.name) && all.includes("Dickson"));

  const { players } = await it.list("withheld=filtered");
  assert.deepEqual(
    players.map(({ asked, flag }) => [asked, flag]),
    [["sh1thead", "obscene"], ["evil dot com", "link"]],
  );
  const verdicts = "SELECT command ->> 'review' AS review FROM commands WHERE review NOT NULL";
  assert.deepEqual(sql(data.path, verdicts), [{ review: "obscene" }, { review: "link" }]);

  await it.act("POST", spammer, "approve", { name: "evil dot com" });
  await it.seen(spammer, ({ name, withheld }) => name === "evil dot com" && !withheld);
  await it.server.patch({ settings: { unfiltered: true } });
  await it.seen(rude, ({ name }) => name === "sh1thead");
  await it.server.patch({ settings: { unfiltered: false } });
  await it.seen(rude, ({ name }) => name !== "sh1thead");
});

Deno.test("with approval required, only the very name that was approved is shown", async () => {
  await using it = await show();
  const early = await it.play("Early");
  await it.server.patch({ settings: { approveNames: true } });
  const [ana, ben] = [await it.play("Ana"), await it.play("Ben")];
  await it.play();
  assert.notEqual(ana.seat.name, "Ana");
  const asked = async () => (await it.list("withheld=waiting")).players.map(({ asked }) => asked);
  assert.deepEqual(await asked(), ["Early", "Ana", "Ben"]);

  await rename(ben, "Switched");
  assert.equal((await it.act("POST", ben, "approve", { name: "Ben" })).body.reason, "changed");
  const names = [[ana, "Ana"], [ben, "Ben"]].map(([{ seat }, name]) => ({ player: seat.id, name }));
  assert.equal((await call(it.moderator, "POST", `${MAIN}/approve`, { names })).status, 200);
  await until(() => ana.seat.name === "Ana");
  await it.act("POST", early, "refuse");
  await rename(early, "Early");
  assert.deepEqual(await asked(), ["Switched"]);
  assert.doesNotMatch(await recorded(it.server, { from: 0 }), /Early|Ben|Switched/);

  await call(it.server, "POST", `${MAIN}/reset`);
  const { players } = await it.list("limit=3");
  assert.deepEqual(players.map(({ withheld }) => withheld), ["refused", undefined, "waiting"]);
  await until(() => ana.status === "live");
  await rename(ana, "Ana Again");
  await it.seen(ana, ({ name, withheld }) => withheld === "waiting" && !name.includes("Ana"));
});

Deno.test("muting hides a name and stops renames and text, even after the seat has gone", async () => {
  await using it = await show({ limits: { expiry: 2 } });
  await call(it.server, "PUT", `${MAIN}/lesson`, SHORT_LESSON);
  const change = (body) => call(it.server, "PATCH", `${MAIN}/lesson`, body);
  await change({ step: SHORT_LESSON.steps.findIndex(({ type }) => type === "write") });
  const pupil = await it.play("Loud");
  const view = await until(() => pupil.roster.lesson?.type === "write" && pupil.roster.lesson);
  const { id: player, resume } = pupil.seat;
  const text = "See evil.com";
  await pupil.answer(view, text);
  assert.equal((await change({ show: { player, text } })).body.reason, "filtered");
  await change({ show: { player, text }, anyway: true });
  await until(() => pupil.roster.lesson.shown.length === 1);

  await it.act("POST", pupil, "mute");
  await until(() => pupil.seat.name !== "Loud" && pupil.roster.lesson.shown.length === 0);
  assert.equal((await change({ show: { player, text }, anyway: true })).body.reason, "muted");
  pupil.close();
  await until(async () => (await it.list("limit=0")).counts.all === 0);

  const back = await it.play("Fresh", { resume });
  const errors = [];
  back.on("error", ({ reason }) => errors.push(reason));
  await rename(back, "Louder");
  assert.deepEqual([back.seat.id, errors], [player, ["muted"]]);
  assert.doesNotMatch(back.seat.name, /Loud|Fresh/);
  assert.equal((await back.answer(view, "Hello")).reason, "muted");
  await it.act("DELETE", back, "mute");
  await until(() => back.seat.name === "Loud");
});

Deno.test("a moderator's token opens the routes for moderating, and no other", async () => {
  await using it = await show();
  const { server, moderator } = it;
  await server.patch({ passcode: "sesame", settings: { realNames: true } });
  await call(server, "POST", "api/arenas", { id: "other", passcode: "sesame" });
  const { body: { id: recording } } = await call(server, "POST", `${MAIN}/recordings`, {});
  const pupil = await it.play("Wren", { passcode: "sesame" });
  await pupil.giveRealName("Wrenifer Realname");

  const opened = [];
  const routes = [...createRouter({ recordings: {} })];
  assert.ok(routes.length > 40);
  for (const arena of ["main", "other"]) {
    for (const { path, methods } of routes) {
      const address = path.slice(1).replace("recordings/:id", `recordings/${recording}`)
        .replace(":id", arena).replace(":moderator", moderator.id).replace(/:\w+/g, "999");
      for (const method of methods.filter((method) => method !== "HEAD")) {
        const body = method === "GET" ? undefined : {};
        const stranger = await call({ url: server.url }, method, address, body);
        const { status, headers } = await call(moderator, method, address, body);
        assert.equal(headers.get("Set-Cookie"), null);
        if (status !== stranger.status) opened.push(`${method} ${address}`);
        if (method !== "GET") assert.ok(stranger.status >= 400, `${method} ${address}`);
      }
    }
  }
  const verbs = ["approve", "refuse", "mute", "kick", "ban"];
  assert.deepEqual(
    opened.sort(),
    [
      ...[`GET ${MAIN}/players`, `POST ${MAIN}/approve`, `DELETE ${MAIN}/players/999/mute`],
      ...verbs.map((verb) => `POST ${MAIN}/players/999/${verb}`),
    ].sort(),
  );
  const traded = await call({ url: server.url }, "POST", `${MAIN}/pass`, {
    passcode: moderator.token,
  });
  assert.equal(traded.status, 403);

  const { body } = await call(moderator, "GET", `${MAIN}/players`);
  assert.deepEqual(Object.keys(body), ["players"]);
  assert.deepEqual(Object.keys(body.players[0]), ["id", "name", "colour", "score", "online"]);
  assert.equal((await it.list("search=Realname")).found, 0);
});

Deno.test("behind a passcode a moderator may watch but not play, until the link is revoked", async () => {
  await using it = await show();
  await it.server.patch({ passcode: "sesame" });
  const second = await invite(it.server);
  const [first, other, pupil] = await Promise.all(
    [it.moderator.token, second.token, "sesame"].map((passcode) => it.enter({ passcode })),
  );
  const errors = [];
  first.on("error", ({ reason }) => errors.push(reason));
  first.join();
  await until(() => errors.includes("spectator"));
  assert.equal(first.seat, null);

  const revoke = () => call(it.server, "DELETE", `${MAIN}/moderators/${it.moderator.id}`);
  const [{ status }] = await Promise.all([revoke(), invite(it.server)]);
  assert.equal(status, 204);
  assert.equal((await call(it.moderator, "GET", `${MAIN}/players`)).status, 401);
  await until(() => first.status === "refused");
  assert.equal((await revoke()).status, 404);
  assert.equal((await call(second, "GET", `${MAIN}/players`)).status, 200);
  assert.deepEqual([other.status, pupil.status], ["live", "live"]);
});

Deno.test("a moderator who was playing keeps no seat once a passcode is set", async () => {
  await using it = await show();
  const playing = await it.play("Mo", { passcode: it.moderator.token });
  await it.server.patch({ passcode: "sesame" });
  await until(async () => (await it.list("limit=9")).players.every(({ online }) => !online));
  await until(() => playing.status === "refused");
});

Deno.test("an arena has at most twenty moderators, and a copy has none", async () => {
  await using server = await localServer();
  await Promise.all(Array.from({ length: 20 }, () => invite(server)));
  assert.equal((await call(server, "POST", `${MAIN}/moderators`)).body.reason, "too_large");
  const listed = await server.get(`${MAIN}/moderators`);
  assert.deepEqual([listed.length, Object.keys(listed[0])], [20, ["id", "name", "createdAt"]]);
  const { body: { id } } = await call(server, "POST", `${MAIN}/copy`);
  assert.deepEqual(await server.get(`api/arenas/${id}/moderators`), []);
});

Deno.test("a link outlasts a reset and a crash, and is neither stored nor logged", async () => {
  using data = tempFolder();
  await using first = await startServer({ data: data.path });
  const [kept, revoked] = [await invite(first), await invite(first)];
  await call(first, "POST", `${MAIN}/reset`);
  assert.equal((await call(revoked, "GET", `${MAIN}/players`)).status, 200);
  await call(first, "DELETE", `${MAIN}/moderators/${revoked.id}`);
  await first.stop("SIGKILL");
  const files = [...Deno.readDirSync(data.path)].filter(({ isFile }) => isFile)
    .map(({ name }) => Deno.readFileSync(join(data.path, name)));
  const written = Buffer.concat(files).toString("latin1") + JSON.stringify(first.output);
  assert.ok(written.includes(kept.id) && !written.includes(kept.token));

  await using second = await localServer({ data: data.path });
  const statusOf = async ({ token }) =>
    (await call({ url: second.url, token }, "GET", `${MAIN}/players`)).status;
  assert.deepEqual([await statusOf(kept), await statusOf(revoked)], [200, 401]);
});

Deno.test("names that an earlier release stored are hidden once the arena opens", async () => {
  using data = copyOf(fixture("data_3_names"));
  await using server = await localServer({ data: data.path });
  const viewer = await connect(server.url);
  using _ = { [Symbol.dispose]: () => viewer.close() };
  const names = JSON.stringify([...viewer.roster.players.values()]);
  const results = JSON.stringify(await server.get(`${MAIN}/results`));
  for (const text of [names, results, await recorded(server, { from: 0 })]) {
    assert.match(text, /Cassandra/);
    assert.doesNotMatch(text, /sh1t|evil|a55/);
  }
  assert.equal((await server.get(`${MAIN}/players?withheld=filtered`)).found, 2);
});

Deno.test("a data folder of format 4 opens with its moderator, verdicts and mutes", async () => {
  using data = copyOf(fixture("data_4_moderation"));
  await using server = await localServer({ data: data.path });
  const moderator = { url: server.url, token: "65SxSZynh1dTpVqbSp4BVWaQ" };
  const { players } = (await call(moderator, "GET", `${MAIN}/players`)).body;
  assert.deepEqual(
    players.map(({ name, asked, withheld }) => [asked ?? name, withheld]),
    [["Cassandra", undefined], ["sh1thead", "filtered"], ["Loud", "muted"], ["New", "waiting"]],
  );
});

Deno.test("the list of players refuses a query that it cannot read", async () => {
  await using server = await localServer();
  for (const query of ["limit=201", "limit=x", "after=-1", "withheld=rude", "piece=1.5"]) {
    assert.equal((await call(server, "GET", `${MAIN}/players?${query}`)).status, 400, query);
  }
  assert.deepEqual(await server.get(`${MAIN}/players`), { players: [], bans: [] });
});
