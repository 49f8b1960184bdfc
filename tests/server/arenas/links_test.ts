/** What an arena's link keeps, whatever world runs there. */
import assert from "node:assert/strict";
import { captureLog, sql } from "../../support/data_folder.ts";
import { call, localServer } from "../../support/local_server.ts";
import { Peer } from "../../support/peer.ts";
import { tempFolder } from "../../support/server.ts";

const MAIN = "api/arenas/main";
const SHUT = { doorClosed: true, locked: true, generatedNames: true };
const passcode = "blue heron";
const params = { prey: 5 };
const switchesOf = ({ settings: { doorClosed, locked, generatedNames } }) => (
  { doorClosed, locked, generatedNames }
);

/** Locks `main` in every way, and returns the secrets of a pupil and of someone banned. */
async function lockUp(server) {
  const [pupil, troll] = [await Peer.play(server), await Peer.play(server)];
  await call(server, "POST", `${MAIN}/players/2/ban`);
  await server.patch({ title: "Class 7", passcode, settings: SHUT });
  return [pupil, troll].map(({ welcome }) => welcome.player.resume);
}

const ENDINGS = {
  "other flags": () => ({ launch: "other" }),
  "its deletion": async (server) => {
    assert.equal((await call(server, "DELETE", MAIN)).status, 204);
    const response = await fetch(server.url);
    await response.body.cancel();
    assert.deepEqual([response.status, response.url], [200, `${server.url}lobby`]);
  },
  "damage to all its checkpoints": () => ({ damage: "UPDATE checkpoints SET crc = crc + 1" }),
};

for (const [ending, end] of Object.entries(ENDINGS)) {
  Deno.test(`main keeps its passcode, bans and door through ${ending}`, async () => {
    using folder = tempFolder();
    using _ = captureLog();
    const first = await localServer({ data: folder.path, params, launch: "first" });
    const [pupil, troll] = await lockUp(first);
    const { launch, damage } = await end(first) ?? {};
    await first.close();
    if (damage) sql(folder.path, damage);

    await using server = await localServer({ data: folder.path, params, launch, seed: 99 });
    const summary = await server.summary();
    assert.deepEqual([summary.seed, summary.title, switchesOf(summary)], [99, "Class 7", SHUT]);
    assert.equal((await call({ url: server.url }, "GET", MAIN)).status, 401);
    const refusal = async (resume) =>
      (await (await Peer.play(server, { passcode, resume })).next("error")).reason;
    assert.deepEqual([await refusal(troll), await refusal()], ["banned", "door_closed"]);
    if (ending === "its deletion") return;
    assert.equal((await Peer.play(server, { passcode, resume: pupil })).welcome.player.id, 1);
  });
}

Deno.test("an import or a model switch changes no switch, and does not unpause", async () => {
  await using server = await localServer({ params });
  const exported = await server.get(`${MAIN}/scenario`);
  await server.patch({ paused: true, settings: { ...SHUT, players: 30 } });
  const reset = async (world) => (await call(server, "POST", `${MAIN}/reset`, world)).body;
  for (const world of [{ scenario: { params } }, { scenario: btoa("{}") }, { model: "fish" }]) {
    const summary = await reset(world);
    assert.deepEqual([switchesOf(summary), summary.paused], [SHUT, true]);
    assert.equal(summary.settings.players, 30);
  }
  assert.deepEqual(switchesOf(await reset({ scenario: exported })), SHUT);
  const unlocked = await reset({ scenario: { settings: { locked: false } } });
  assert.deepEqual(switchesOf(unlocked), { ...SHUT, locked: false });
});

Deno.test("a copy of a closed arena lets players in, and the original stays closed", async () => {
  await using server = await localServer({ params });
  await lockUp(server);
  const { body: copy } = await call(server, "POST", `${MAIN}/copy`);
  assert.equal(copy.visibility, "passcode");
  assert.ok((await Peer.play(server, { passcode }, { arena: copy.id })).welcome.player);
  assert.equal((await server.summary()).settings.doorClosed, true);
});
