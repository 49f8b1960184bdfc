import assert from "node:assert/strict";
import { Random } from "../../../shared/engine/random.ts";
import { Schedule } from "../../../shared/runtime/schedule.ts";

/** Runs beats from one time to another, each late by up to 3 ms and as long as `cost`. */
function work(schedule, from, to, cost) {
  const random = new Random(1);
  const run = { beats: 0, late: 0, now: from };
  while (Math.max(run.now, schedule.deadline) <= to) {
    run.now = Math.max(run.now, schedule.deadline + random.between(0, 3)) + cost;
    run.beats++;
    run.late += +!schedule.finish(run.now);
  }
  return run;
}

Deno.test("late timers never add up: an hour has 216,000 beats", () => {
  const schedule = new Schedule(500);
  const { beats, late } = work(schedule, 500, 3_600_501, 5);
  assert.deepEqual([beats, late, schedule.pace], [216_000, 0, 1]);
});

Deno.test("a short stall is made up for in full", () => {
  const schedule = new Schedule(0);
  const { beats, late } = work(schedule, 200, 1001, 0);
  assert.deepEqual([beats, schedule.pace], [60, 1]);
  assert.ok(late > 5);
});

Deno.test("after a long stall only a quarter of a second is made up for", () => {
  const schedule = new Schedule(0);
  const { beats } = work(schedule, 60_000, 60_001, 0);
  assert.deepEqual([beats, schedule.pace], [17, 0.05]);
});

Deno.test("an overloaded arena says how slow it runs, and when it has recovered", () => {
  const schedule = new Schedule(0);
  const { now } = work(schedule, 0, 5000, 1000 / 30);
  assert.equal(schedule.pace, 0.5);
  work(schedule, now, 8000, 1);
  assert.equal(schedule.pace, 1);
});

Deno.test("speed scales the number of beats, and is not taken for running slow", () => {
  for (const speed of [0.1, 0.75, 4]) {
    const schedule = new Schedule(0, speed);
    const { beats } = work(schedule, 0, 10_001, 0.5);
    assert.deepEqual([beats, schedule.pace], [600 * speed, 1]);
  }
});
