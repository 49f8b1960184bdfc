import assert from "node:assert/strict";
import { recordRanges } from "../../../client/host/record_ranges.ts";
import { resolveSetup } from "../../../shared/models/setup.ts";
import { chooseStretch, longestStretch } from "../../../shared/recording/stretch.ts";

const MINUTE = 3600;
const WEEK = 7 * 24 * 60 * MINUTE;
const listed = (kept) => recordRanges(kept).map(({ label, from, to }) => [label, from, to]);

Deno.test("recordRanges lists the rounds, latest first, then the minutes that there are", () => {
  const rounds = [{ number: 1, from: 200, to: 900 }, { number: 2, from: 1000, to: 1900 }];
  assert.deepEqual(listed({ from: 100, to: 100 + 2 * MINUTE, longest: 60 * MINUTE, rounds }), [
    ["The last round (round 2)", 1000, 1900],
    ["Round 1", 200, 900],
    ["The last minute", 100 + MINUTE, 100 + 2 * MINUTE],
    ["All that is kept (2:00)", 100, 100 + 2 * MINUTE],
  ]);
});

Deno.test("recordRanges offers only what the server will save of a week's history", () => {
  for (const preset of [undefined, "swarm"]) {
    const world = resolveSetup({ preset });
    const longest = longestStretch(world);
    const rounds = [{ number: 9, from: WEEK - 61 * MINUTE, to: WEEK }];
    const kept = { from: 0, to: WEEK, longest, rounds };
    assert.throws(() => chooseStretch(kept, kept, world), { reason: "too_long" });
    const offers = recordRanges(kept);
    for (const { from, to } of offers) {
      assert.deepEqual(chooseStretch({ from, to }, kept, world), { from, to });
    }
    assert.match(offers[0].label, /^The last round \(round 9\), its last \d+:\d\d$/);
    assert.match(offers.at(-1).label, /^As much as one recording holds/);
    assert.equal(offers.at(-1).from, WEEK - longest);
  }
});
