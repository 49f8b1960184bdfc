import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { Line } from "../../support/line.ts";
import { call, localServer } from "../../support/local_server.ts";
import { Peer } from "../../support/peer.ts";
import { until } from "../../support/until.ts";

const MAIN = "api/arenas/main";

async function refusal(...request) {
  const { status, body } = await call(...request);
  return [status, body.reason];
}

Deno.test("the host makes arenas", async (t) => {
  await using server = await localServer({ params: { prey: 12 }, seed: 3 });
  const post = async (path, body) => (await call(server, "POST", path, body)).body;

  await t.step("under a readable id, which is a link however it is typed", async () => {
    const made = await post("api/arenas", { id: "Room-12", title: " 7\nB ", preset: "classroom" });
    assert.deepEqual([made.id, made.title, made.settings.generatedNames], ["room-12", "7 B", true]);
    using browser = new Line(server, { Accept: "text/html" });
    const get = (path) => browser.call("GET", path);
    const { body: page } = await get("/");
    for (const [path, status] of [["/lobby", 200], ["/room-12?view=x", 200], ["/room-13", 404]]) {
      const answer = await get(path);
      assert.deepEqual([answer.status, answer.body], [status, page], path);
    }
    assert.equal((await get("/Room-12?a=1")).headers.location, "./room-12?a=1");
    assert.equal((await get("/lobby/")).headers.location, "../lobby");
    assert.deepEqual(await refusal(server, "GET", "room-13"), [404, "not_found"]);
  });

  await t.step("but not from a request with a mistake", async () => {
    const cases = [
      ...["lobby", "API", "metrics", "a", "-a", "a/b", "app.js", "x".repeat(33)]
        .map((id) => [{ id }, 400, "invalid_id"]),
      [{ id: "main" }, 409, "id_taken"],
      [{ title: "x".repeat(81) }, 400, "too_large"],
      [{ visibility: "secret" }, 400, "invalid_input"],
      [{ visibility: "passcode" }, 400, "invalid_passcode"],
      [{ settings: { sped: 2 } }, 400, "unknown_setting"],
      [{ scenario: "{}" }, 400, "invalid_input"],
      [{ scenario: {}, model: "hoik" }, 400, "invalid_input"],
    ];
    for (const [body, ...expected] of cases) {
      assert.deepEqual(await refusal(server, "POST", "api/arenas", body), expected, body.id);
    }
    await server.patch({ title: "Half", settings: { speed: 9 } });
    await server.patch({ title: "x".repeat(81), paused: true });
    const { title, paused } = await server.summary();
    assert.ok(title !== "Half" && !paused && (await server.get("api/arenas")).length === 2);
  });

  await t.step("from a scenario, as an object or as a large file's bytes", async () => {
    const scenario = await server.get(`${MAIN}/scenario`);
    const text = `\ufeff// ${"Notes. ".repeat(20_000)}\r\n${JSON.stringify(scenario)}`;
    for (const given of [scenario, Buffer.from(text, "utf16le").toString("base64")]) {
      const { seed, params } = await post("api/arenas", { scenario: given });
      assert.deepEqual([seed, params.prey], [3, 12]);
    }
    assert.ok(!scenario.state && (await server.get(`${MAIN}/scenario?state=1`)).state);
    assert.equal((await server.get(`${MAIN}/thumbnail`)).prey.length, 12);
  });

  await t.step("as a copy of one, passcode and all", async () => {
    const { body: { pass } } = await server.patch({ paused: true, passcode: "wren" });
    const copy = await post(`${MAIN}/copy`);
    assert.deepEqual([copy.visibility, copy.pass], ["passcode", pass]);
    const { hash } = await server.get(`api/arenas/${copy.id}/state`);
    assert.equal(hash, (await server.state()).hash);
  });
});

Deno.test("the host steps, clears, starts rounds, resets and switches an arena", async () => {
  await using server = await localServer({ params: { prey: 12 }, seed: 3 });
  const post = async (verb, body) => (await call(server, "POST", `${MAIN}/${verb}`, body)).body;
  const player = await Peer.play(server);
  await player.place("obstacle", 5, 5);
  const { body: { tick } } = await server.patch({ paused: true, title: "Pond" });
  assert.equal((await post("step")).tick, tick + 1);
  await post("clear");
  assert.ok((await server.state()).obstacles.every(({ owner }) => owner === null));
  assert.deepEqual(await refusal(server, "POST", `${MAIN}/round`), [409, "no_game"]);
  await server.patch({ settings: { mode: "hunt", speed: 2 } });
  await post("round");
  await until(() => player.all("update").some(({ arena }) => arena?.game?.phase === "countdown"));

  const facts = ({ id, title, model, seed, params, settings: { speed, generatedNames } }) =>
    [id, title, model, seed, params.prey, speed, generatedNames].join(" ");
  assert.equal(facts(await post("reset")), "main Pond hoik 3 12 2 false");
  assert.equal(await player.closed(), 1001);
  assert.equal(facts(await post("reset", { seed: 4 })), "main Pond hoik 4 12 2 false");
  assert.equal((await post("reset", { model: "vicsek" })).model, "vicsek");
  assert.match(facts(await post("reset", { preset: "classroom" })), /hoik 4 \d{3,} 2 true$/);
  const { id, resume } = player.welcome.player;
  assert.equal((await Peer.play(server, { resume })).welcome.player.id, id);
});

Deno.test("the host renames, kicks, bans and pardons by identity, and closes the door", async () => {
  await using server = await localServer();
  const [ada, bo] = [await Peer.play(server, { name: "Ada" }), await Peer.play(server)];
  const refused = async (hello) => {
    const peer = await Peer.play(server, hello);
    assert.equal(peer.welcome.player, null);
    return (await peer.next("error")).reason;
  };
  const { body } = await call(server, "PATCH", `${MAIN}/players/2`, { name: " Bo\u202e " });
  assert.deepEqual(body.players.map(({ name }) => name), ["Ada", "Bo"]);
  bo.send({ type: "rename", name: "Rude" });
  assert.equal((await bo.next("error")).reason, "names_locked");

  const { body: banned } = await call(server, "POST", `${MAIN}/players/2/ban`);
  assert.deepEqual([banned.players.length, banned.bans], [1, [{ id: 2, name: "Bo" }]]);
  assert.deepEqual([await bo.closed(), bo.all("error")[0].reason], [4007, "banned"]);
  const { resume } = bo.welcome.player;
  assert.equal(await refused({ resume }), "banned");
  const classmate = await Peer.play(server);
  await call(server, "POST", `${MAIN}/players/${classmate.welcome.player.id}/kick`);
  assert.deepEqual([await classmate.closed(), ada.code], [4006, null]);
  assert.deepEqual((await call(server, "DELETE", `${MAIN}/bans/2`)).body.bans, []);

  await server.patch({ settings: { generatedNames: true } });
  assert.match(
    (await Peer.play(server, { resume, name: "Rude" })).welcome.player.name,
    /^\w+ \w+$/,
  );
  await server.patch({ settings: { doorClosed: true } });
  assert.equal(await refused({}), "door_closed");
  const back = await Peer.play(server, { resume: ada.welcome.player.resume });
  assert.equal(back.welcome.player.id, 1);
  for (const path of ["players/99/kick", "players/x/ban"]) {
    assert.deepEqual(await refusal(server, "POST", `${MAIN}/${path}`), [404, "no_such_player"]);
  }
});
