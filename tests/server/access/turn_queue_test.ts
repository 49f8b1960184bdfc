import assert from "node:assert/strict";
import { TurnQueue } from "../../../server/access/turn_queue.ts";
import { until } from "../../support/until.ts";

Deno.test("waiters are served in order, and only those that count use up a turn", async () => {
  let turns = 0;
  const queue = new TurnQueue({ wait: () => turns > 0 ? 0 : 1, allow: () => turns-- });
  const log = [];
  // A capital letter counts.
  const waiters = [..."AbxcDe"].map((name) => (count) => {
    log.push(name);
    if (name < "a") count();
  });
  waiters.forEach((waiter) => queue.add(waiter));
  queue.remove(waiters[2]);
  for (const served of ["A", "AbcD", "AbcDe"]) {
    turns++;
    await until(() => log.length >= served.length);
    assert.equal(log.join(""), served);
  }
});
