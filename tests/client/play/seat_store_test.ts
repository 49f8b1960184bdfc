import assert from "node:assert/strict";
import { webStore } from "../../../client/api/storage.ts";
import { SeatStore } from "../../../client/play/seat_store.ts";
import TICKET_V1 from "../../fixtures/ticket_1.json" with { type: "json" };

const ADA = { name: "Ada", resume: "a", playing: true };
const BO = { name: "Bo", resume: "b", playing: true };

/** A store that starts with these values, and refuses writes once it is `full`. */
function memory(values = {}) {
  const items = new Map();
  const storage = {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => made.full ? assert.fail("No room.") : items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
  const made = { ...webStore(() => storage, "/"), full: false };
  for (const [key, value] of Object.entries(values)) made.write(key, value);
  return made;
}

const newTab = (browser, arena = "main") => new SeatStore(memory(), browser, arena);

Deno.test("SeatStore gives every tab the player at once, and the seat to the last that had it", () => {
  const browser = memory();
  const [first, second] = [newTab(browser), newTab(browser)];
  assert.equal(first.savedSeat, null);
  first.keep(ADA);
  assert.deepEqual([second.savedSeat.resume, newTab(browser).savedSeat.resume], ["a", "a"]);
  assert.deepEqual([first.taken, second.taken], [false, true]);
  second.keep({ ...ADA, name: "Grace" });
  assert.deepEqual([first.taken, second.taken, first.savedSeat.name], [true, false, "Grace"]);
  assert.equal(newTab(browser, "other").savedSeat, null);
});

Deno.test("SeatStore reads a saved seat of version 1", () => {
  const { name, resume, playing, pendingName } =
    newTab(memory({ "player:main": TICKET_V1 })).savedSeat;
  assert.deepEqual([name, resume, playing, pendingName], ["Ada", TICKET_V1.resume, true, "Grace"]);
});

Deno.test("SeatStore takes over an unversioned saved seat: a banned one, the tab's, or the last parked", () => {
  const savedSeat = (resume) => ({ name: "Ada", resume });
  const parked = {
    "seat:main": ["early", "late"].map((each) => ({ ...savedSeat(each), until: 1 })),
  };
  const own = { "seat:main": savedSeat("own") };
  const resumeOf = (tab, values) => {
    const browser = memory(values);
    new SeatStore(memory(tab), browser, "main");
    return newTab(browser).savedSeat.resume;
  };
  assert.equal(resumeOf({}, parked), "late");
  assert.equal(resumeOf(own, parked), "own");
  assert.equal(resumeOf(own, { ...parked, "seat:main:banned": savedSeat("banned") }), "banned");
  assert.equal(resumeOf(own, { ...parked, "player:main": TICKET_V1 }), TICKET_V1.resume);
});

Deno.test("SeatStore keeps a tab's seat where storage is barred or full", () => {
  const barred = webStore(() => assert.fail("Storage is barred."), "/");
  const full = Object.assign(memory({ "player:main": TICKET_V1 }), { full: true });
  for (const browser of [barred, full]) {
    const keeper = new SeatStore(barred, browser, "main");
    keeper.keep(BO);
    assert.deepEqual([keeper.taken, keeper.savedSeat.resume], [false, "b"]);
  }
});

Deno.test("SeatStore passes over rubbish", () => {
  const wrong = [{ version: 2 }, { resume: 5 }, { pendingName: {} }, { tab: null }];
  for (const rubbish of [5, "text", [null], ...wrong.map((part) => ({ ...TICKET_V1, ...part }))]) {
    assert.equal(newTab(memory({ "player:main": rubbish, "seat:main": [7] })).savedSeat, null);
  }
});
