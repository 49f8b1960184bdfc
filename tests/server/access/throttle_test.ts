import assert from "node:assert/strict";
import { PassThrough } from "node:stream";
import { guessRules } from "../../../server/access/limits.ts";
import { Throttle } from "../../../server/access/throttle.ts";
import { until } from "../../support/until.ts";

const caller = () => ({ address: "192.0.2.1", kind: "", line: new PassThrough(), shared: false });

Deno.test("guessers who hang up on silence get no more tries, and shut nobody out", async () => {
  // The default rules, with the rate a hundred times as high.
  const throttle = new Throttle({ ...guessRules(60), address: { perSecond: 100, burst: 20 } });
  const start = performance.now();
  let [tried, over] = [0, false];
  Array.from({ length: 40 }, async () => {
    while (!over) {
      const guesser = caller();
      await throttle.turn(guesser, () => (tried++, guesser.line.destroy(), true));
    }
  });
  await until(() => tried > 80);
  const before = tried;
  const ahead = [];
  const served = [];
  for (let n = 0; n < 29; n++) {
    throttle.turn(caller(), () => (ahead.push(tried - before), false))
      .then((outcome) => served.push(outcome));
  }
  await until(() => served.length === 29);
  over = true;
  assert.deepEqual(served, Array(29).fill(true));
  assert.ok(Math.max(...ahead) <= 40, "Only those who came before them go first.");
  assert.ok(tried <= 70 + (performance.now() - start) / 10);
});

Deno.test("a full queue refuses a newcomer, and keeps those who came first", async () => {
  const rules = {
    ...guessRules(60),
    address: { perSecond: 100, burst: 1 },
    credit: 0,
    capacity: 2,
  };
  const throttle = new Throttle(rules);
  const outcomes = [];
  for (let n = 0; n < 4; n++) throttle.turn(caller()).then((served) => outcomes[n] = served);
  await until(() => Object.keys(outcomes).length === 4);
  assert.deepEqual(outcomes, [true, true, true, false]);
});
