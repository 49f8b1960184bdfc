import assert from "node:assert/strict";
import { webStore } from "../../../client/api/storage.ts";
import { MAX_BESTS, PersonalBests } from "../../../client/game/personal_bests.ts";

const CHASE = { model: "hoik", mode: "chase", seconds: 60, unit: "catches" };
const KEY = "hoik:/:bests";

/** A browser's storage, and a way to open a tab on it. */
function browser(stored) {
  const items = new Map(stored === undefined ? [] : [[KEY, stored]]);
  const storage = { getItem: (key) => items.get(key) ?? null, setItem: items.set.bind(items) };
  return { items, storage, openTab: () => new PersonalBests(webStore(() => storage, "/")) };
}

Deno.test("PersonalBests keeps the highest score of each category, for every tab", () => {
  const { openTab } = browser();
  const [first, second] = [openTab(), openTab()];
  assert.equal(first.enter(CHASE, "a", 0), null);
  assert.deepEqual(first.enter(CHASE, "b", 12), { score: 12, round: "b", beaten: 0 });
  assert.equal(second.enter(CHASE, "c", 12).round, "b");
  assert.deepEqual(second.enter(CHASE, "d", 20), { score: 20, round: "d", beaten: 12 });
  assert.equal(first.enter(CHASE, "e", 15).score, 20);
  for (const other of [{ model: "fish" }, { mode: "hunt" }, { seconds: 30 }, { unit: "saves" }]) {
    assert.equal(first.get({ ...CHASE, ...other }), null);
    first.enter({ ...CHASE, ...other }, "f", 99);
  }
  assert.equal(openTab().get(CHASE).score, 20);
});

Deno.test("a round that is entered again, as on a reload, does not beat itself", () => {
  const { openTab } = browser();
  openTab().enter(CHASE, "a", 5);
  openTab().enter(CHASE, "b", 8);
  assert.deepEqual(openTab().enter(CHASE, "b", 8), { score: 8, round: "b", beaten: 5 });
  assert.deepEqual(openTab().enter(CHASE, "b", 9), { score: 9, round: "b", beaten: 5 });
});

Deno.test("with storage barred or full, bests last for the visit", () => {
  const refuse = () => {
    throw new DOMException("Refused");
  };
  const full = browser();
  full.openTab().enter(CHASE, "old", 3);
  full.storage.setItem = refuse;
  for (const bests of [new PersonalBests(webStore(refuse, "/")), full.openTab()]) {
    bests.enter(CHASE, "a", 10);
    assert.equal(bests.enter(CHASE, "b", 4).round, "a");
    assert.equal(bests.enter(CHASE, "c", 11).beaten, 10);
  }
});

Deno.test("bests of version 1 open, and what is damaged counts as none", () => {
  const stored = (best) => `{"version":1,"bests":{"hoik chase 60 catches":${best}}}`;
  const best = { score: 31, round: "main 1 2 8000", beaten: 24 };
  assert.deepEqual(browser(stored(JSON.stringify(best))).openTab().get(CHASE), best);
  const damaged = ["null", "7", '{"score":"31","beaten":0}', '{"score":1e999,"beaten":0}'];
  for (const text of ["{", "[]", '{"version":1,"bests":5}', ...damaged.map(stored)]) {
    const { openTab } = browser(text);
    assert.equal(openTab().get(CHASE), null, text);
    openTab().enter(CHASE, "a", 2);
    assert.equal(openTab().get(CHASE).score, 2, text);
  }
});

Deno.test("past the limit, the best that was set longest ago goes", () => {
  const { openTab } = browser();
  const bests = openTab();
  for (let seconds = 0; seconds < MAX_BESTS; seconds++) bests.enter({ ...CHASE, seconds }, "a", 1);
  bests.enter({ ...CHASE, seconds: 0 }, "b", 2);
  bests.enter({ ...CHASE, seconds: MAX_BESTS }, "c", 1);
  const kept = [0, 1, 2].map((seconds) => openTab().get({ ...CHASE, seconds })?.score);
  assert.deepEqual(kept, [2, undefined, 1]);
});
