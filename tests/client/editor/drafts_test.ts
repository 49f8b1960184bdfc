import assert from "node:assert/strict";
import { Drafts, MAX_DRAFTS } from "../../../client/editor/drafts.ts";
import STORED from "../../fixtures/draft_1.json" with { type: "json" };

function draftsIn(entries = {}) {
  const map = new Map(Object.entries(entries));
  const write = (key, value) => value === null ? map.delete(key) : map.set(key, value);
  const keys = (prefix) => [...map.keys()].filter((key) => key.startsWith(prefix));
  return new Drafts({ read: (key) => map.get(key), write }, keys);
}

const text = (source, savedAt) => ({ title: "A", source, savedAt });
const sources = (drafts) => drafts.list().map(({ source }) => source);

Deno.test("a draft that two tabs edit becomes two", () => {
  const drafts = draftsIn();
  const first = drafts.save(text("a", 1));
  drafts.save(text("ab", 2), first);
  assert.deepEqual(sources(drafts), ["ab"]);
  drafts.save(text("ac", 3), first);
  assert.deepEqual(sources(drafts), ["ac", "ab"]);
});

Deno.test("past the limit, the draft that was edited longest ago goes", () => {
  const drafts = draftsIn();
  for (let time = 0; time <= MAX_DRAFTS; time++) drafts.save(text(`${time}`, time));
  assert.deepEqual([drafts.list().length, sources(drafts).at(-1)], [MAX_DRAFTS, "1"]);
});

Deno.test("a draft of version 1 still opens, and a damaged one is passed over", () => {
  assert.deepEqual(sources(draftsIn({ ...STORED, "draft x": { version: 1 } })), ["prey();\n"]);
});
