import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { replay } from "../../../shared/arena/history.ts";
import { Random } from "../../../shared/engine/random.ts";
import { sql } from "../../support/data_folder.ts";
import { call } from "../../support/local_server.ts";
import { Peer } from "../../support/peer.ts";
import { FULL } from "../../support/sample.ts";
import { hoikCommand, startServer, tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

const KILLS = FULL ? 60 : 2;
const ARGS = ["--seed", "5", "--set", "obstacles=0"];

/** Places and steers without a break, and after each restart sends again what it last sent. */
class Placer {
  /** The accepted answers, by `seq`. */
  accepted = new Map();
  seat = null;
  #sent = [];

  constructor(arena, random) {
    Object.assign(this, { arena, random });
  }

  async connect(server) {
    const peer = await Peer.play(server, { resume: this.seat?.resume }, { arena: this.arena });
    const { player, pieces, arena: { epoch } } = peer.welcome;
    this.seat ??= player;
    assert.deepEqual([player.id, player.name], [this.seat.id, this.seat.name]);
    assert.notEqual(epoch, this.peer?.arena.epoch);
    assert.ok(player.lastSeq >= Math.max(0, ...this.accepted.keys()));
    // Only one request is ever unanswered, which is too few to have replaced this piece.
    const last = this.#sent.findLast(({ seq, kind }) =>
      kind === "obstacle" && this.accepted.has(seq)
    );
    if (last) assert.ok(pieces.some(({ id }) => id === this.accepted.get(last.seq).id));
    this.peer = peer;
    for (const request of this.#sent.slice(-2)) await this.#ask(request);
  }

  async play() {
    const { random } = this;
    while (this.peer.code === null) {
      const kind = random.between(0, 1) < 0.8 ? "obstacle" : "predator";
      const [x, y] = [random.between(20, 680), random.between(20, 480)];
      this.#sent.push({ type: "place", seq: this.#sent.length + 1, kind, x, y });
      const hoik = this.#sent.findLast(({ seq, kind }) =>
        kind === "predator" && this.accepted.has(seq)
      );
      const steer = { type: "steer", dx: x - 350, dy: y - 250, dash: x < 100 };
      if (hoik) this.peer.send({ ...steer, id: this.accepted.get(hoik.seq).id });
      await this.#ask(this.#sent.at(-1));
      await delay(random.between(10, 40));
    }
  }

  async #ask(request) {
    const { peer } = this;
    const answered = ({ seq }) => seq === request.seq;
    peer.send(request);
    await until(() => peer.code ?? peer.inbox.some(answered));
    const answer = peer.inbox.find(answered);
    peer.inbox.length = 0;
    if (this.accepted.has(request.seq)) assert.deepEqual(answer, this.accepted.get(request.seq));
    else if (answer?.type === "accepted") this.accepted.set(request.seq, answer);
  }
}

/** Raises a setting without a break, and keeps the last value that was acknowledged. */
async function adjust(server, host) {
  for (;; await delay(40)) {
    const settings = { roundSeconds: host.roundSeconds + 1 };
    const answer = await call(server, "PATCH", "api/arenas/main", { settings }).catch(() => null);
    if (answer === null) return;
    assert.equal(answer.status, 200);
    host.roundSeconds++;
  }
}

async function killWhileStarting(data, ms) {
  const args = ["serve", "--port", "0", "--data", data, ...ARGS];
  const child = hoikCommand(args, { stdout: "null" }).spawn();
  await delay(ms);
  child.kill("SIGKILL");
  assert.equal(new TextDecoder().decode((await child.output()).stderr), "");
}

function checkJournal(data, id, placers) {
  const from = "WHERE arena = (SELECT key FROM arenas WHERE id = ?)";
  const rows = sql(data, `SELECT * FROM commands ${from} ORDER BY number`, id);
  const commands = rows.map(({ tick, command }) => ({ tick, command: JSON.parse(command) }));
  const places = rows.flatMap(({ tick, given }, i) => {
    const { type, player, seq } = commands[i].command;
    return type === "place" ? [JSON.stringify([player, seq, given, tick])] : [];
  });
  const acknowledged = placers.flatMap(({ seat, accepted }) =>
    [...accepted.values()].map(({ seq, id, tick }) => JSON.stringify([seat.id, seq, id, tick]))
  );
  assert.ok(acknowledged.length > 0);
  if (FULL && id === "main") assert.ok(commands.some(({ command }) => command.type === "inputs"));
  assert.deepEqual(places.toSorted(), acknowledged.toSorted());

  // One run through the whole journal ends where all the restarts did.
  const saved = sql(data, `SELECT tick, bytes FROM checkpoints ${from} ORDER BY serial`, id);
  const [first, last] = [saved[0], saved.at(-1)];
  const whole = replay({ checkpoints: [first.bytes], commands, end: last.tick });
  const final = replay({ checkpoints: [last.bytes], commands: [], end: last.tick });
  assert.deepEqual(whole.checkpoint(), final.checkpoint());
  return acknowledged.length;
}

Deno.test(`after each of ${KILLS} kills, every acknowledged command is there exactly once`, async () => {
  using folder = tempFolder();
  const data = folder.path;
  const random = new Random(FULL ? 2 : 1);
  const placers = ["main", "main", "main", "still", "still"].map((id) => new Placer(id, random));
  const host = { roundSeconds: 90 };
  for (let kill = 0; kill <= KILLS; kill++) {
    if (kill % 3 === 0) await killWhileStarting(data, random.between(50, 700));
    await using server = await startServer({ data, args: ARGS });
    if (kill === 0) {
      await call(server, "POST", "api/arenas", { id: "still", params: { obstacles: 0 } });
      await call(server, "PATCH", "api/arenas/still", { paused: true });
      await call(server, "PATCH", "api/arenas/main", { settings: { cooldown: 6 } });
    }
    const { body: { settings } } = await call(server, "GET", "api/arenas/main");
    assert.ok([0, 1].includes(settings.roundSeconds - host.roundSeconds));
    await Promise.all(placers.map((placer) => placer.connect(server)));
    if (kill === KILLS) break;
    const busy = Promise.all([...placers.map((placer) => placer.play()), adjust(server, host)]);
    await Promise.race([busy, delay(random.between(FULL ? 0 : 200, FULL ? 1800 : 500))]);
    await server.stop("SIGKILL");
    await busy;
    assert.equal(server.output.stderr, "");
  }
  const counts = ["main", "still"].map((id) =>
    checkJournal(data, id, placers.filter(({ arena }) => arena === id))
  );
  if (FULL) console.log(`${counts.join(" + ")} placements, ${host.roundSeconds - 90} host edits`);
});
