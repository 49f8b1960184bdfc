import assert from "node:assert/strict";
import { join } from "node:path";
import { MEGABYTE } from "../../../server/store/limits.ts";
import { PLAYERS_PER_ROUND } from "../../../server/store/results.ts";
import { StoreWriter } from "../../../server/store/writer.ts";
import { spacingMs } from "../../../shared/runtime/command_journal.ts";
import { tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

const CAP = 6 * MEGABYTE;
const labels = (id) => ({ id, title: "'; --", visibility: "public", lock: null, createdAt: 1 });
const entry = (number, tick) => ({ number, tick, command: { type: "clear" } });

/** A checkpoint at every hundredth tick, whose bytes say which it is. */
function saved(n, size = 200_000) {
  const bytes = new Uint8Array(size).fill(n);
  return { tick: 100 * n, commands: n, bytes, fresh: n === 0 };
}

const start = (size) => ({ tick: 0, entries: [], checkpoint: saved(0, size) });

function open() {
  const folder = tempFolder();
  const events = [];
  const writer = new StoreWriter(
    { folder: folder.path, maxBytes: CAP },
    (one) => events.push(one),
  );
  return {
    writer,
    events,
    bytes: () =>
      [...Deno.readDirSync(folder.path)]
        .reduce((sum, { name }) => sum + Deno.statSync(join(folder.path, name)).size, 0),
    /** Adds a command, and the checkpoint that follows it. */
    grow(key, n, size) {
      const entries = [entry(n - 1, 100 * n - 50)];
      writer.append(key, { tick: 100 * n, entries, checkpoint: saved(n, size) });
      writer.firstTick(key);
    },
    [Symbol.dispose]() {
      writer.close();
      folder[Symbol.dispose]();
    },
  };
}

Deno.test("commands that arrive together share one commit", async () => {
  using rig = open();
  const keys = ["a", "b"].map((id) => rig.writer.add(labels(id), null, start()));
  for (let n = 0; n < 5; n++) {
    for (const key of keys) rig.writer.append(key, { tick: n, entries: [entry(n, n)] });
  }
  await until(() => rig.events.length);
  assert.deepEqual(rig.events, [{ type: "durable", counts: keys.map((key) => [key, 5]) }]);
});

Deno.test("one arena's bad row stops no other's saving", async () => {
  using rig = open();
  const [bad, good] = ["a", "b"].map((id) => rig.writer.add(labels(id), null, start()));
  rig.writer.append(bad, { tick: 2, entries: [entry(0, 1), { ...entry(1, 2), id: 7.001 }] });
  rig.writer.append(good, { tick: 1, entries: [entry(0, 1)] });
  await until(() => rig.events.length === 2);
  assert.deepEqual([rig.events[0].type, rig.events[0].key], ["refused", bad]);
  assert.deepEqual(rig.events[1], { type: "durable", counts: [[good, 1]] });
  rig.grow(bad, 3);
  assert.deepEqual([rig.writer.load(bad, 0).next, rig.writer.load(good, 0).next], [0, 1]);
  rig.grow(bad, 1);
  assert.equal(rig.writer.load(bad, 0).next, 1);
});

Deno.test("a labels is stored with its command, or neither is", () => {
  using rig = open();
  const key = rig.writer.add(labels("a"), null, start());
  const stored = () => [rig.writer.load(key, 0).next, rig.writer.list()[0].labels.title];
  rig.writer.append(key, {
    tick: 1,
    entries: [entry(0, 1)],
    labels: { ...labels("a"), title: null },
  });
  assert.deepEqual(stored(), [0, "'; --"]);
  rig.writer.append(key, {
    tick: 1,
    entries: [entry(0, 1)],
    labels: { ...labels("a"), title: "New" },
  });
  assert.deepEqual(stored(), [1, "New"]);
});

Deno.test("a history starts at the last checkpoint before it, and stops at its end", () => {
  using rig = open();
  const key = rig.writer.add(labels("a"), null, start(10));
  for (let n = 1; n <= 5; n++) rig.grow(key, n, 10);
  const { checkpoints, commands, end } = rig.writer.history(key, 199, 350);
  assert.deepEqual(checkpoints.map(([n]) => n), [1, 2, 3]);
  assert.deepEqual([commands.map(({ tick }) => tick), end], [[150, 250, 350], 350]);
});

Deno.test("the folder stays under its cap, and only the oldest history goes", () => {
  using rig = open();
  const { writer } = rig;
  const [quiet, busy] = ["quiet", "busy"].map((id) => writer.add(labels(id), null, start()));
  writer.append(quiet, { tick: 9, entries: [entry(0, 3), entry(1, 9)] });
  for (let n = 1; n <= 60; n++) {
    rig.grow(busy, n);
    assert.ok(rig.bytes() <= CAP, `${rig.bytes()} bytes at checkpoint ${n}`);
  }
  assert.equal(writer.load(quiet, 0).entries.length, 2);
  const { checkpoints, commands } = writer.history(busy, 0, 6000);
  const [[first]] = checkpoints;
  assert.ok(first > 0 && first < 55);
  assert.deepEqual([checkpoints.length, commands.length], [61 - first, 60 - first]);

  assert.throws(() => writer.room(3 * MEGABYTE), { reason: "storage", message: /--max-disk/ });
  assert.equal(writer.firstTick(busy), 100 * first, "A refusal drops nothing.");
  writer.room(MEGABYTE);
  assert.ok(writer.firstTick(busy) > 100 * first);

  writer.setOtherBytes(CAP);
  rig.grow(busy, 61);
  assert.equal(writer.load(busy, 0).checkpoint[0], 61);
  assert.equal(writer.load(quiet, 0).entries.length, 2);
  assert.equal(rig.events.filter(({ type }) => type === "overCap").length, 1);
  assert.throws(() => writer.add(labels("more"), null, start()), { reason: "storage" });
  assert.equal(writer.list().length, 2);
});

Deno.test("checkpoints are spaced by their time, their size and the cap", () => {
  const cap = 4096 * MEGABYTE;
  assert.equal(spacingMs(1, 5000, cap), 10_000);
  assert.equal(spacingMs(100, 5000, cap), 50_000);
  assert.equal(spacingMs(1, 30 * MEGABYTE, cap), 30_000);
  assert.equal(spacingMs(1, MEGABYTE, 32 * MEGABYTE), 56_250);
  assert.equal(spacingMs(5000, 30 * MEGABYTE, cap), 120_000);
});

Deno.test("a crowd's round is stored with its best players, and how many there were", () => {
  using rig = open();
  const rounds = [PLAYERS_PER_ROUND, 10_000].map((length, at) => (
    { number: at + 1, players: Array.from({ length }, (_, id) => ({ id, score: id })) }
  ));
  const results = { erased: false, players: new Map(), rounds };
  const key = rig.writer.add(labels("a"), null, { ...start(), results });
  assert.deepEqual(
    rig.writer.rounds(key, 9).map((
      { players, played },
    ) => [players.length, players[0].score, played]),
    [[PLAYERS_PER_ROUND, 0, undefined], [PLAYERS_PER_ROUND, 9999, 10_000]],
  );
});
