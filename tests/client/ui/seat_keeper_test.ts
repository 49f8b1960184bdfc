import assert from "node:assert/strict";
import { SeatKeeper } from "../../../client/ui/seat_keeper.ts";
import { shelf } from "../../../client/ui/storage.ts";

const ADA = { name: "Ada", resume: "a" };
const BO = { name: "Bo", resume: "b" };

function memory() {
  const items = new Map();
  const storage = {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => items.set(key, text),
    removeItem: (key) => items.delete(key),
  };
  return shelf(() => storage, "/");
}

function browser(shared = memory()) {
  return (ticket = null) => {
    const tab = new SeatKeeper(memory(), shared, "main");
    tab.hold(ticket);
    return tab;
  };
}

Deno.test("SeatKeeper gives a reloaded tab its player, and a second tab none", () => {
  const newTab = browser();
  const first = newTab(ADA);
  first.park(100);
  assert.equal(first.claim(0).resume, "a");
  assert.equal(newTab().claim(0), null);
});

Deno.test("SeatKeeper gives a closed tab's player to one new tab, whoever reloads meanwhile", () => {
  const newTab = browser();
  newTab(ADA).park(100);
  const other = newTab(BO);
  other.park(100);
  assert.equal(other.claim(0).resume, "b");
  assert.equal(newTab().claim(0).resume, "a");
  assert.equal(newTab().claim(0), null);
});

Deno.test("SeatKeeper forgets a player whom the server has forgotten", () => {
  const newTab = browser();
  newTab(ADA).park(100);
  assert.equal(newTab().claim(101), null);
});

Deno.test("SeatKeeper copes with storage that throws or holds rubbish", () => {
  const barred = shelf(() => assert.fail("Storage is barred."), "/");
  const keeper = new SeatKeeper(barred, barred, "main");
  keeper.hold(ADA);
  keeper.park(100);
  assert.equal(keeper.claim(0), null);
  for (const rubbish of [7, "x", {}, [null, { resume: 3, until: 9 }]]) {
    const shared = memory();
    shared.write("main", rubbish);
    assert.equal(browser(shared)().claim(0), null);
  }
});
