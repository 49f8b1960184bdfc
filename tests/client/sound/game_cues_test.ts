import assert from "node:assert/strict";
import { cuesBetween } from "../../../client/sound/game_cues.ts";
import { NearMissDetector } from "../../../client/sound/near_miss.ts";
import { readOptions } from "../../../client/sound/options.ts";

function moment({ phase = "playing", winners = [], seconds = 30, slow, ...me } = {}) {
  return { game: { phase, results: [{ winners }] }, seconds, slow, me: { id: 1, score: 0, ...me } };
}
const cues = (before, after) => cuesBetween(moment(before), moment(after));

Deno.test("a round counts down, starts, counts its last seconds and ends", () => {
  const counted = (phase) =>
    [6, 5, 4, 3, 2, 1, 0].filter((seconds) =>
      cues({ phase, seconds: seconds + 1 }, { phase, seconds }).includes("count")
    );
  assert.deepEqual(["countdown", "playing", "results"].map(counted), [
    [3, 2, 1],
    [5, 4, 3, 2, 1],
    [],
  ]);
  assert.deepEqual(cues({ phase: "countdown" }, {}), ["go"]);
  assert.deepEqual(cues({}, { phase: "results", winners: [1] }), ["win"]);
  assert.deepEqual(cues({}, { phase: "results", winners: [2] }), ["end"]);
});

Deno.test("a player hears their own catches, losses, returns and change of pace", () => {
  assert.deepEqual(cues({}, {}), []);
  assert.deepEqual(cues({}, { score: 2 }), ["catch"]);
  assert.deepEqual(cues({}, { saves: 1 }), ["catch"]);
  const caught = { tick: 90 };
  assert.deepEqual(cues({ prey: 4 }, { caught }), ["caught"]);
  assert.deepEqual(cues({ phase: "countdown" }, { phase: "countdown", caught }), []);
  assert.deepEqual(cues({ caught }, { caught: { tick: 90 }, prey: 0 }), ["comeback"]);
  assert.deepEqual(cues({ slow: false }, { slow: true }), ["slowed"]);
  assert.deepEqual(cues({ slow: true }, { slow: false }), ["quickened"]);
});

Deno.test("coming back to a seat replays nothing", () => {
  const seated = moment({ score: 40, caught: { tick: 5 }, slow: true });
  assert.deepEqual(cuesBetween({ ...moment(), me: undefined }, seated), []);
  assert.deepEqual(cuesBetween(moment({ id: 2 }), seated), []);
});

Deno.test("NearMissDetector tells of a close pass once, unless it ended in a catch", () => {
  const missesIn = (script) => {
    const detector = new NearMissDetector();
    return [...script].filter((step, at) => {
      if (step === "x") detector.noteCatch(100 * at);
      return detector.update(step === "c", 100 * at);
    }).length;
  };
  const scripts = ["......", "cccccc", "cc.c.......", "cc.x.....", "cx....cc...."];
  assert.deepEqual(scripts.map(missesIn), [0, 0, 1, 0, 1]);
});

Deno.test("readOptions opens what was stored, and has defaults for anything else", () => {
  const chosen = { muted: true, vibration: false, guide: true, speaker: "reader" };
  assert.deepEqual(readOptions({ version: 1, ...chosen }), chosen);
  for (const stored of [null, 5, [], { muted: "no", speaker: "parrot" }]) {
    assert.deepEqual(readOptions(stored), {
      muted: false,
      vibration: true,
      guide: false,
      speaker: "none",
    });
  }
});
