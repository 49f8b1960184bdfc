import assert from "node:assert/strict";
import { rateOf, RiskHistory } from "../../../client/play/risk_history.ts";
import { CAPTURE } from "../../../shared/engine/events.ts";
import { RISKS } from "../../../shared/measures/mod.ts";
import { Cursor } from "../../../shared/recording/cursor.ts";
import { measuresCsv } from "../../../shared/recording/measures_table.ts";
import { openRecording } from "../../../shared/recording/reader.ts";
import { assertClose } from "../../support/near.ts";
import { sampleRecording } from "../../support/recordings.ts";

const HUNT = { params: { predators: 8, minPredators: 8, maxPredators: 20 }, ticks: 600 };
const hunt = openRecording(sampleRecording(HUNT));

/** Plays a recording into a history. `change` may alter each frame. */
function follow(recording, history = new RiskHistory(4000), change = (scene) => scene) {
  const cursor = new Cursor(recording);
  do history.add(change(cursor.scene), cursor.roster.arena); while (cursor.next() !== null);
  return history;
}

const caught = ({ places }) => RISKS.reduce((sum, name) => sum + places[name].captures, 0);

Deno.test("risks from frames agree with those from the simulation itself", () => {
  const requests = [{ params: { ...HUNT.params, predation: "atomic" } }, { model: "escape" }];
  const others = requests.map((one) => openRecording(sampleRecording({ ticks: 600, ...one })));
  for (const recording of [hunt, ...others]) {
    const last = [...measuresCsv(recording, { measure: RISKS, every: 1 })].at(-1);
    const exact = last.trim().split(",").slice(-3).map(Number);
    const reading = follow(recording).read();
    assert.ok(caught(reading) > 20);
    RISKS.forEach((name, at) => {
      const { captures, seconds } = reading.places[name];
      // Rounded positions may put a victim on the other side of a boundary.
      assertClose(captures, exact[at] * seconds, 2 + 0.05 * captures, name);
    });
  }
});

Deno.test("old catches leave the reading, and a restart empties it", () => {
  const history = follow(hunt);
  const once = caught(history.read());
  assert.equal(caught(follow(hunt, history).read()), once);
  const later = (scene) => ({ ...scene, tick: scene.tick + 9000, time: scene.time + 9000 });
  const reading = follow(hunt, history, later).read();
  assert.deepEqual([caught(reading), reading.seconds], [once, 10]);
});

Deno.test("there is no risk from a sample, from a burst of catches, or from a few", () => {
  const sampled = follow(hunt, new RiskHistory(10)).read();
  assert.deepEqual([sampled.gap, caught(sampled)], ["sampled", 0]);
  const burst = (scene) => {
    for (let n = 0; scene.tick === 300 && n < 32; n++) scene.captures.add(CAPTURE, 1, 0, 5, 5);
    return scene;
  };
  assert.equal(follow(hunt, undefined, burst).read().gap, "crowded");
  assert.deepEqual([9, 10].map((captures) => rateOf({ captures, seconds: 50 })), [null, 0.2]);
});
