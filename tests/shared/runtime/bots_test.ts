import assert from "node:assert/strict";
import { replay } from "../../../shared/arena/history.ts";
import { hashSnapshot } from "../../../shared/engine/snapshot.ts";
import { forkRecording } from "../../../shared/recording/fork.ts";
import { openRecording } from "../../../shared/recording/reader.ts";
import { verifyRecording } from "../../../shared/recording/verify.ts";
import { writeRecording } from "../../../shared/recording/writer.ts";
import { GAME_MODES } from "../../../shared/rules/game_info.ts";
import { host } from "../../support/local_host.ts";
import { LABEL } from "../../support/recordings.ts";

const open = (settings) => host({ request: { params: { prey: 60 }, settings } });
const players = ({ arena }) => [...arena.running.mirror.roster.players.values()];
const bots = (stage) => players(stage).filter(({ bot, online }) => bot && online);

Deno.test("bots fill a game's empty places, give way to people, and rest while nobody plays", async () => {
  const stage = open({ mode: "chase", bots: 4 });
  await stage.connect({ role: "spectator" });
  await stage.pass(600);
  assert.equal(players(stage).length, 0);
  const clients = [await stage.connect()];
  await stage.pass(600);
  assert.equal(bots(stage).length, 3);
  clients.push(await stage.connect());
  await stage.pass(600);
  assert.deepEqual([bots(stage).length, players(stage).length], [2, 4]);
  for (const client of clients) client.session.end();
  await stage.pass(600);
  assert.equal(bots(stage).length, 0);
});

Deno.test("a bot never keeps a person out, and a sandbox has none", async () => {
  const stage = open({ mode: "chase", bots: 6, players: 3 });
  for (let person = 0; person < 3; person++) {
    const { seat } = await stage.connect();
    assert.ok(seat?.id > 0);
    await stage.pass(600);
  }
  assert.deepEqual([bots(stage).length, players(stage).length], [0, 3]);

  const sandbox = open({ bots: 6 });
  await sandbox.connect();
  await sandbox.pass(600);
  assert.equal(players(sandbox).length, 1);
});

for (const mode of GAME_MODES) {
  Deno.test(`${mode} can be played alone against bots, and replays, verifies and forks without them`, async () => {
    const stage = open({ mode, bots: 4 });
    await stage.connect();
    await stage.pass(20_000);
    assert.ok(bots(stage).some(({ roundScore }) => roundScore > 0));
    const [{ tick, hash }] = await stage.answered(
      Promise.all(["state", "flush"].map((type) => stage.arena.running.ask({ type }))),
    );
    const history = stage.arena.journal.history(tick);
    const arena = replay({ ...history, checkpoints: history.checkpoints.slice(0, 1) });
    assert.equal(hashSnapshot(arena.simulation.snapshot()), hash);
    const recording = openRecording(writeRecording(history, { ...LABEL, from: tick - 120 }));
    assert.deepEqual(verifyRecording(recording), { result: "equal", hash });
    assert.equal(forkRecording(recording, tick - 30).exact, true);
  });
}
