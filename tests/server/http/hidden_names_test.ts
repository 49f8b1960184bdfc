/** Looks for hidden names wherever a spectator can, in the very bytes that they are sent. */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { connect } from "../../../client/connect.ts";
import { decodeCheckpoint } from "../../../shared/arena/checkpoint.ts";
import { openRecording } from "../../../shared/recording/reader.ts";
import { verifyRecording } from "../../../shared/recording/verify.ts";
import { cupOf, QUICK_WORLD, score } from "../../support/cups.ts";
import { call, localServer } from "../../support/local_server.ts";
import { Peer } from "../../support/peer.ts";
import { tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

const MAIN = "api/arenas/main";
const HIDDEN = /Hidden|sh1t/;

/** All that a newcomer is sent on a socket until they see "Shown", and all that they can fetch. */
async function spectate({ url }, arena = "main") {
  const peer = await Peer.open(new URL(url), { arena });
  let text = "";
  peer.socket.on("message", (payload) => text += Buffer.from(payload).toString("latin1"));
  peer.send({ type: "hello", version: 1, role: "spectator" });
  await until(() => text.includes("Shown")).finally(() => peer.socket.close());
  const paths = ["", "/state", "/scenario?state=1", "/thumbnail", "/history", "/results", "/cup"];
  for (const path of ["", ...paths.map((path) => `/${arena}${path}`)]) {
    text += await (await fetch(new URL(`api/arenas${path}`, url))).text();
  }
  return text;
}

function players(stack, { url }) {
  return async (name, resume) =>
    stack.adopt(await connect(url, { role: "player", name, resume }), (one) => one.close());
}

for (const seats of [50, 1000]) {
  Deno.test(`among ${seats} seats no hidden name is on a podium, or back after a restart`, async () => {
    using data = tempFolder();
    await using first = new AsyncDisposableStack();
    const server = first.use(await localServer({ data: data.path }));
    const settings = { ...QUICK_WORLD.settings, players: seats };
    await call(server, "POST", `${MAIN}/reset`, {
      params: QUICK_WORLD.params,
      seed: QUICK_WORLD.seed,
    });
    await server.patch({ settings });
    const all = await Promise.all(
      ["Shown", "Hidden", "sh1t"].map((name) => players(first, server)(name)),
    );
    await call(server, "PUT", `${MAIN}/cup`, { rounds: 3, breakSeconds: 60 });
    await Promise.all(all.map(score));
    await cupOf(all[0], ({ leaders }) => leaders.some(({ name }) => name === "Hidden"));
    await server.patch({ paused: true });
    await call(server, "POST", `${MAIN}/players/${all[1].seat.id}/mute`);
    assert.doesNotMatch(await spectate(server), HIDDEN);
    const resumes = all.map(({ seat }) => seat.resume);
    await first.disposeAsync();

    await using second = new AsyncDisposableStack();
    const again = second.use(await localServer({ data: data.path }));
    assert.doesNotMatch(await spectate(again), HIDDEN);
    await call(again, "POST", `${MAIN}/reset`);
    await Promise.all(resumes.map((resume) => players(second, again)("Hidden Again", resume)));
    assert.doesNotMatch(await spectate(again), HIDDEN);
  });
}

Deno.test("a recording or a fork of an earlier moment has no name that was hidden since", async () => {
  await using stack = new AsyncDisposableStack();
  const server = stack.use(await localServer());
  const play = players(stack, server);
  const passed = async () => {
    const { tick } = await server.get(MAIN);
    await until(async () => (await server.get(MAIN)).tick > tick + 2);
    return tick + 1;
  };
  const rename = async (client, name) => {
    client.rename(name);
    await until(() => client.seat.name === name);
  };
  await play("Shown");
  const verbs = ["mute", "refuse", "kick", "ban"];
  const clients = await Promise.all(verbs.map((verb) => play(`Hidden ${verb}`)));
  const ids = clients.map(({ seat }) => seat.id);
  const [renamed, purged] = [await play("Hidden rename"), await play("Hidden purge")];
  await rename(clients[0], "Hidden later");
  const tick = await passed();
  for (const [at, verb] of verbs.entries()) {
    await call(server, "POST", `${MAIN}/players/${ids[at]}/${verb}`);
  }
  await rename(clients[1], "Second Try");
  await call(server, "PATCH", `${MAIN}/players/${renamed.seat.id}`, { name: "Given" });
  await call(server, "POST", `${MAIN}/purge`, { from: purged.seat.id });

  const forked = async (path) =>
    spectate(server, (await call(server, "POST", `${path}/fork`, { tick })).body.id);
  assert.doesNotMatch(await forked(MAIN), HIDDEN);
  for (const to of [tick, await passed()]) {
    const { body: { id } } = await call(server, "POST", `${MAIN}/recordings`, { from: 0, to });
    const file = await fetch(new URL(`api/recordings/${id}/file`, server.url));
    const recording = openRecording(await file.bytes());
    assert.equal(verifyRecording(recording).result, "equal");
    const members = recording.checkpoints.map(({ bytes }) => decodeCheckpoint(bytes).members);
    assert.doesNotMatch(JSON.stringify([members, [...recording.commands()]]), HIDDEN);
    assert.doesNotMatch(await forked(`api/recordings/${id}`), HIDDEN);
  }
});
