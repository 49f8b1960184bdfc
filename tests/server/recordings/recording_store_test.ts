import assert from "node:assert/strict";
import { join } from "node:path";
import { readMetadata, writeMetadata } from "../../../server/recordings/metadata.ts";
import { RecordingStore } from "../../../server/recordings/recording_store.ts";
import { InputError } from "../../../shared/engine/errors.ts";

const FIXTURES = join(import.meta.dirname, "../../fixtures/recordings");
const GUARD = () => ({ visibility: "passcode", lock: "the lock", source: null });
const FILE = new Uint8Array(1000).fill(7);
const facts = () => ({
  ...{ title: "One", arena: "main", model: "hoik", detail: "Full detail.", truncated: false },
  ...{ from: 0, to: 9, bytes: FILE.length, createdAt: 1 },
});

function scratch() {
  const root = Deno.makeTempDirSync({ prefix: "hoik-" });
  const folder = join(root, "recordings");
  const names = () => [...Deno.readDirSync(folder)].map(({ name }) => name).sort();
  return { folder, names, [Symbol.dispose]: () => Deno.removeSync(root, { recursive: true }) };
}

async function opened(options) {
  const { error } = console;
  const warnings = [];
  console.error = (line) => warnings.push(line);
  return {
    store: await RecordingStore.open(options).finally(() => console.error = error),
    warnings,
  };
}

Deno.test("a Shelf keeps a file and its lock across a restart, until it is deleted", async () => {
  using place = scratch();
  const card = await (await RecordingStore.open(place)).add([FILE], FILE.length, GUARD, facts);
  const store = await RecordingStore.open(place);
  assert.deepEqual([store.list(), store.bytes], [[card], 1000]);
  assert.deepEqual(Deno.readFileSync(store.pathOf(card.id)), FILE);
  await store.delete(card);
  assert.deepEqual([store.list(), store.bytes, place.names()], [[], 0, []]);
});

Deno.test("a Shelf reads a card of version 1", async () => {
  const store = await RecordingStore.open({ folder: FIXTURES });
  const { title, visibility, to, truncated } = store.get("version1");
  assert.deepEqual([title, visibility, to, truncated], ["A short hunt", "public", 130, false]);
});

Deno.test("a card of version 2 is read, and written the same", () => {
  const text = Deno.readTextFileSync(join(FIXTURES, "card_2.json"));
  const card = readMetadata("id", text);
  assert.deepEqual([card.visibility, card.source], [
    "unlisted",
    { id: "main", createdAt: 1699999000000, visibility: "public" },
  ]);
  assert.deepEqual(JSON.parse(new TextDecoder().decode(writeMetadata(card))), JSON.parse(text));
});

Deno.test("a Shelf leaves no trace of a file that fails, and counts those under way", async () => {
  using place = scratch();
  const room = (bytes) => {
    if (store.bytes + bytes > 1500) throw new InputError("The cap is reached.", "storage");
  };
  const store = await RecordingStore.open({ ...place, room });
  const full = function* () {
    yield FILE;
    throw Object.assign(new Error("No space left on device (os error 28)"), { code: "ENOSPC" });
  };
  await assert.rejects(store.add(full(), 1000, GUARD, facts), {
    reason: "storage",
    message: /^Cannot save the recording: No space left on device\./,
  });
  await assert.rejects(
    store.add([FILE], 1000, GUARD, () => Promise.reject(new Error("No."))),
    /No/,
  );
  await assert.rejects(store.add([FILE, FILE], 0, GUARD, facts), /The cap/);
  assert.deepEqual([place.names(), store.bytes], [[], 0]);
  const both = await Promise.allSettled([1, 2].map(() => store.add([FILE], 1000, GUARD, facts)));
  assert.deepEqual(both.map(({ status }) => status), ["fulfilled", "rejected"]);
  assert.deepEqual([place.names().length, store.bytes], [2, 1000]);
});

Deno.test("a Shelf refuses one too many, and a folder that cannot be written", async () => {
  using place = scratch();
  Deno.writeTextFileSync(place.folder, "A file is in the way.");
  const { store, warnings } = await opened({ ...place, maxRecordings: 1 });
  assert.match(warnings.join(), /Cannot read the recordings/);
  await assert.rejects(store.add([FILE], 1000, GUARD, facts), { reason: "storage" });
  Deno.removeSync(place.folder);
  await store.add([FILE], 1000, GUARD, facts);
  await assert.rejects(store.add([FILE], 1000, GUARD, facts), { reason: "too_many_recordings" });
});

Deno.test("a Shelf clears drafts, and neither serves nor destroys a file without a card", async () => {
  using place = scratch();
  Deno.mkdirSync(place.folder);
  const kept = {
    "a.hoik": "1",
    "b.hoik": "2",
    "b.json": "{",
    "c.hoik": "3",
    "c.json": '{"version": 3}',
  };
  for (
    const [name, text] of Object.entries({
      ...kept,
      "d.hoik.draft": "",
      "d.json": "",
      "b.json.draft": "",
    })
  ) {
    Deno.writeTextFileSync(join(place.folder, name), text);
  }
  const { store, warnings } = await opened(place);
  assert.deepEqual([store.list(), store.bytes, place.names()], [[], 3, Object.keys(kept)]);
  assert.match(warnings.sort().join(), /a\.json is missing.*b\.json is damaged.*c\.json .* newer/);
});
