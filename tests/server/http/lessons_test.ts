import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { connect } from "../../../client/connect.ts";
import { run } from "../../../shared/lab/run.ts";
import { copyOf } from "../../support/data_folder.ts";
import { SHORT_LESSON, tablesIn } from "../../support/lessons.ts";
import { call, localServer } from "../../support/local_server.ts";
import { hoik, startServer, tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

const LESSON = "api/arenas/main/lesson";
const [WAIT, VOTE, TRIAL, WRITE, CURVE, COMPARE] = SHORT_LESSON.steps.keys();

async function download({ url, token }, path) {
  const response = await fetch(new URL(path, url), {
    headers: { Authorization: `Bearer ${token}` },
  });
  assert.equal(response.status, 200);
  return await response.bytes();
}

/** A server with the short lesson under way, and two pupils who have given their real names. */
async function classroom(options) {
  const stack = new AsyncDisposableStack();
  const server = stack.use(await localServer(options));
  assert.equal((await call(server, "PUT", LESSON, SHORT_LESSON)).status, 200);
  await server.patch({ settings: { realNames: true } });
  const enter = async (options) =>
    stack.adopt(await connect(server.url, options), (one) => one.close());
  const pupils = [];
  for (const name of ["Wren", "Lark"]) {
    pupils.push(await enter({ role: "player", name }));
    await pupils.at(-1).giveRealName(`${name}ifer Realname`);
  }
  const seen = (test) =>
    until(() =>
      pupils.every((one) => one.status === "live" && one.roster.lesson && test(one.roster.lesson))
    );
  const change = (body) => call(server, "PATCH", LESSON, body);
  return {
    ...{ server, pupils, enter, seen, change },
    view: () => pupils[0].roster.lesson,
    go: async (step) => (await change({ step }), await seen((view) => view.step === step)),
    tables: async () => tablesIn(await download(server, "api/arenas/main/class.zip")),
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
}

Deno.test("only the host may touch a lesson or see a class", async () => {
  await using server = await localServer();
  for (
    const route of [
      ...["GET", "PUT", "PATCH", "DELETE"].map((method) => `${method} ${LESSON}`),
      ...["GET", "PUT", "DELETE"].map((method) => `${method} api/lessons/why-flock`),
      ...["GET api/lessons", "GET api/arenas/main/class.zip", "DELETE api/arenas/main/class"],
    ]
  ) assert.equal((await call({ url: server.url }, ...route.split(" "))).status, 401, route);
  assert.equal((await call(server, "PATCH", LESSON, { step: 1 })).body.reason, "no_lesson");
});

Deno.test("votes are hidden until shown, and then a prediction cannot be changed", async () => {
  await using room = await classroom();
  const { pupils: [wren, lark], view, go, seen, change } = room;
  assert.equal((await wren.answer({ run: 1, step: VOTE }, 0)).reason, "closed");
  await go(VOTE);
  for (const value of [2, -1, 0.5, "This", [0]]) {
    assert.equal((await wren.answer(view(), value)).reason, "invalid");
  }
  await wren.answer(view(), 0);
  assert.equal((await wren.answer(view(), 1)).answers[0].said, "That");
  await seen(({ answered }) => answered === 1);
  assert.equal(view().votes, undefined);
  await change({ reveal: true });
  assert.equal((await wren.answer(view(), 0)).reason, "closed");
  assert.equal((await wren.answer(view(), 1)).type, "notebook");
  await lark.answer(view(), 0);
  await seen(({ votes }) => `${votes}` === "1,1");
  const watcher = await room.enter();
  assert.equal((await watcher.answer(watcher.roster.lesson, 0)).reason, "spectator");
  for (const step of [-1, 7]) assert.equal((await change({ step })).body.reason, "out_of_range");
});

Deno.test("a trial gives what the lab does, and is kept once for each run that ends", async () => {
  await using room = await classroom();
  const { server, view, go, seen, change } = room;
  await go(TRIAL);
  await seen(({ phase }) => phase === "done");
  const [{ value, dots }] = view().charts[0].rows;
  const { metrics } = run({
    model: "vicsek",
    params: { noise: 0.5 },
    seed: 4,
    burnIn: 90,
    steps: 270,
  });
  assert.ok(Math.abs(value - metrics.polarization) < 1e-9 && dots.length === 6);
  assert.deepEqual(view().prediction.votes, [0, 0]);

  await change({ again: true });
  await call(server, "POST", "api/arenas/main/reset");
  await seen(({ phase }) => phase === "stopped");
  await change({ again: true });
  await server.patch({ params: { noise: 3 } });
  await seen(({ phase }) => phase === "done");
  await change({ again: true });
  await go(COMPARE);
  assert.deepEqual(view().charts[0].rows.map(({ of }) => of), [
    "Quiet (1)",
    "Quiet (2) (changed meanwhile)",
  ]);
  assert.deepEqual(
    (await room.tables()).rounds.map((row) => [row.condition, row.altered, row.seed, row.players]),
    [["noise=0.5", "false", "4", "2"], ["noise=3", "true", "4", "2"]],
  );
  await call(server, "DELETE", LESSON);
  const { locked, speed, held } = (await server.summary()).settings;
  assert.deepEqual([locked, speed, held], [false, 1, false]);
  await until(() => view() === null);
});

Deno.test("names, notes and written answers reach nobody but the host, unless shown", async () => {
  await using room = await classroom();
  const { server, pupils: [wren, lark], view, go, seen, change } = room;
  const watcher = await room.enter();
  const heard = [];
  for (const client of [watcher, lark]) client.on("stream", (bytes) => heard.push(bytes));
  await go(WRITE);
  await wren.answer(view(), "=Private thought\u202e");
  assert.equal((await wren.answer(view(), "x".repeat(601))).reason, "too_large");
  await seen(({ answered }) => answered === 1);
  assert.deepEqual(
    (await server.get(LESSON)).players.map(({ realName, answer }) => [realName, answer]),
    [
      ["Wrenifer Realname", "=Private thought"],
      ["Larkifer Realname", undefined],
    ],
  );
  const { body: { id } } = await call(server, "POST", "api/arenas/main/recordings", {});
  const reads = [
    "",
    "/state",
    "/scenario?state=1",
    "/history",
    "/thumbnail",
    "/results",
    "/players",
  ]
    .map((path) => `api/arenas/main${path}`).concat(
      "api/arenas",
      "metrics",
      `api/recordings/${id}/file`,
    );
  for (const path of reads) heard.push(await download(server, path));
  heard.push(Buffer.from(JSON.stringify(await lark.notebook(true))));
  assert.doesNotMatch(Buffer.concat(heard).toString("latin1"), /Wrenifer|Private|secret note/);

  const player = wren.seat.id;
  assert.equal(
    (await change({ show: { player, text: "What the host read" } })).body.reason,
    "changed",
  );
  await change({ show: { player, text: "=Private thought" } });
  await wren.answer(view(), "Something rude");
  await seen(({ shown }) => `${shown}` === "=Private thought");
  await go(CURVE);
  assert.equal((await lark.answer({ run: 1, step: WRITE }, "=Still typing")).type, "notebook");
  assert.deepEqual((await room.tables()).answers.map(({ answer }) => answer), [
    "Something rude",
    "'=Still typing",
  ]);
});

Deno.test("a curve keeps each point that was sent, and an undone flood loses its answers", async () => {
  await using room = await classroom();
  const { server, pupils: [wren, lark], view, go, seen } = room;
  await go(CURVE);
  for (const value of [[2], [0, 0, 0, 0, 0, 0], 0]) {
    assert.equal((await wren.answer(view(), value)).reason, "invalid");
  }
  await wren.answer(view(), [0.25]);
  await wren.answer(view(), [0.9, 0.5]);
  await lark.answer(view(), [1]);
  await seen(({ plots }) => `${plots[0].series[0].points.map(([, y]) => y)}` === "0.25,0.5,1");
  await call(server, "POST", "api/arenas/main/purge", { from: lark.seat.id });
  await until(() => view().plots[0].series[0].points.length === 2);
});

Deno.test("a step charts the earlier results that it names, beside its own", async () => {
  await using room = await classroom();
  const { server, pupils: [wren], view, go, seen } = room;
  const [trial, curve] = [SHORT_LESSON.steps[TRIAL], SHORT_LESSON.steps[CURVE]];
  const steps = [
    trial,
    { ...trial, id: "again", title: "Again", of: "quiet" },
    { ...curve, id: "low", title: "Low", to: 2 },
    { ...curve, id: "high", title: "High", from: 1, to: 5, of: "low" },
    { ...curve, id: "other", title: "Other", vary: "speed" },
    { type: "write", title: "Why?", of: ["again", "low", "other", "high"] },
  ].map((step) => ({ ...step, prediction: undefined }));
  assert.equal((await call(server, "PUT", LESSON, { steps })).status, 200);
  await seen(({ phase }) => phase === "done");
  await go(1);
  await seen(({ phase }) => phase === "done");
  const rows = () => view().charts.flatMap(({ rows }) => rows.map(({ of, range }) => [of, range]));
  assert.deepEqual(rows(), [["Quiet", [0, 1]], ["Again", [0, 1]]]);
  for (const step of [2, 3]) {
    await go(step);
    await wren.answer(view(), [step / 10]);
  }
  const series = ({ series }) => series.map(({ of, points }) => [of, ...points.map(([, y]) => y)]);
  await seen(({ answered }) => answered === 1);
  assert.deepEqual(view().plots.map(series), [[["Low", 0.2], ["High", 0.3]]]);
  assert.deepEqual([view().plots[0].from, view().plots[0].to], [0, 5]);
  await go(5);
  assert.deepEqual(rows(), [["Again", [0, 1]]]);
  assert.deepEqual(view().plots.map(series), [[["Low", 0.2], ["High", 0.3]], [["Other"]]]);
});

Deno.test("deleting a class leaves no trace of it in the data folder, and spares another", async () => {
  using folder = tempFolder();
  await using room = await classroom({ data: folder.path });
  const { server, pupils, view, go } = room;
  await call(server, "POST", "api/arenas", { id: "other", settings: { realNames: true } });
  await (await room.enter({ arena: "other", role: "player" })).giveRealName("Kept Elsewhere");
  for (let pupil = 0; pupil < 28; pupil++) {
    pupils.push(await room.enter({ role: "player", name: `Nickname ${pupil}` }));
    await pupils.at(-1).giveRealName(`Realname ${pupil}`);
  }
  await go(WRITE);
  for (const words of [3, 40]) {
    await Promise.all(pupils.map((one) => one.answer(view(), "Opinion ".repeat(words))));
  }
  const onDisk = () =>
    ["arenas.db", "arenas.db-wal"].map((name) =>
      Buffer.from(Deno.readFileSync(join(folder.path, name)))
    ).join();
  assert.match(onDisk(), /Realname[^]*Opinion/);

  assert.equal((await call(server, "DELETE", "api/arenas/main/class")).status, 204);
  assert.doesNotMatch(onDisk(), /Realname|Opinion|Nickname/);
  assert.deepEqual(Object.values(await room.tables()), [[], [], []]);
  await until(() =>
    pupils.every((one) => one.status === "live" && one.seat === null && !one.roster.lesson)
  );
  assert.equal((await server.get("api/arenas/other/lesson")).players[0].realName, "Kept Elsewhere");
  await call(server, "DELETE", "api/arenas/other");
  assert.doesNotMatch(onDisk(), /Kept Elsewhere/);
});

Deno.test("a saved lesson outlasts the server, and a second class has answers of its own", async () => {
  using folder = tempFolder();
  {
    await using server = await localServer({ data: folder.path });
    assert.equal((await call(server, "PUT", "api/lessons/short", SHORT_LESSON)).status, 200);
    for (const id of ["why-flock", "Not%20an%20id"]) {
      assert.equal((await call(server, "PUT", `api/lessons/${id}`, SHORT_LESSON)).status, 400);
    }
  }
  await using room = await classroom({ data: folder.path });
  const { server, pupils: [wren], view, go, seen } = room;
  assert.deepEqual((await server.get("api/lessons")).map(({ shipped }) => shipped), [
    true,
    true,
    true,
    false,
  ]);
  await go(VOTE);
  await wren.answer(view(), 1);
  await call(server, "PUT", `${LESSON}?from=short`);
  await seen(({ run, step }) => run === 2 && step === WAIT);
  await go(VOTE);
  assert.deepEqual([view().answered, (await wren.answer({ run: 1, step: VOTE }, 0)).reason], [
    0,
    "closed",
  ]);
  assert.deepEqual((await room.tables()).answers.map(({ lesson, answer }) => [lesson, answer]), [[
    "1",
    "That",
  ]]);
  await call(server, "DELETE", "api/lessons/short");
  assert.equal((await call(server, "PUT", `${LESSON}?from=short`)).status, 404);
});

Deno.test("held rounds wait for the host, and are compared with their conditions", async () => {
  await using server = await localServer();
  await server.patch({
    settings: { mode: "hunt", held: true, roundSeconds: 5, speed: 4 },
    params: { cohesion: 0 },
  });
  using stack = new DisposableStack();
  const player = stack.adopt(await connect(server.url, { role: "player" }), (one) => one.close());
  const waited = async () => {
    const { tick } = player;
    await until(() => player.tick > tick + 30);
    assert.equal(player.roster.arena.game.phase, "waiting");
  };
  await waited();
  await call(server, "POST", "api/arenas/main/round");
  await until(() => player.roster.arena.game.round === 2);
  await waited();
  await call(server, "PUT", LESSON, { steps: [{ type: "compare" }] });
  const { charts } = await until(() => player.roster.lesson);
  assert.deepEqual(charts[0].rows.map(({ of }) => of), ["Round 1: hoik cohesion=0"]);
});

Deno.test("--lesson goes on at its step after kill -9, with every acknowledged answer", async () => {
  using folder = tempFolder();
  const file = join(folder.path, "short.json");
  Deno.writeTextFileSync(file, JSON.stringify(SHORT_LESSON));
  const serve = () => startServer({ data: join(folder.path, "data"), args: ["--lesson", file] });
  {
    await using server = await serve();
    await call(server, "PATCH", LESSON, { step: WRITE });
    const pupil = await connect(server.url, { role: "player" });
    await pupil.answer({ run: 1, step: WRITE }, "Kept");
    pupil.close();
    await server.stop("SIGKILL");
  }
  await using server = await serve();
  const { body: { step, players } } = await call(server, "GET", LESSON);
  assert.deepEqual([step, players[0].answer], [WRITE, "Kept"]);
  const { code, stderr } = await hoik(["serve", "--port", "0", "--lesson", "why-flok"]);
  assert.equal(code, 2);
  assert.match(stderr, /Did you mean "why-flock"/);
});

Deno.test("a database of format 3 opens with its lesson, answers, trial and saved lesson", async () => {
  using copy = copyOf(fileURLToPath(new URL("../../fixtures/data_3_lesson", import.meta.url)));
  await using server = await localServer({ data: copy.path });
  const { step, players } = await server.get(LESSON);
  assert.deepEqual([step, players[0].realName, players[0].answer], [
    WRITE,
    "Ada Realname",
    "Because",
  ]);
  const { rounds, answers } = tablesIn(await download(server, "api/arenas/main/class.zip"));
  assert.deepEqual([rounds.map(({ title }) => title), answers.map(({ answer }) => answer)], [[
    "Quiet",
  ], ["That", "Because"]]);
  assert.equal((await server.get("api/lessons/short")).title, "Short");
});
