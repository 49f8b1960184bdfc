import { arenaFrom } from "../../shared/arena/scenarios.ts";
import { stepWithId } from "../../shared/lesson/lesson.ts";
import { measuringOf, scenarioAt, settingsAt } from "../../shared/lesson/staging.ts";
import { TrialMeter } from "../../shared/lesson/trial_meter.ts";

/** Runs a lesson's trial as its arena would, with no clock. Gives its figures, in their order. */
export function runTrial(lesson, id, seed) {
  const step = stepWithId(lesson, id);
  const arena = arenaFrom(scenarioAt(lesson, step, seed, settingsAt(lesson, step, false)));
  const meter = new TrialMeter(arena, measuringOf(lesson.steps[step], 1, 0));
  while (meter.result() === undefined) arena.advance((events) => meter.observe(events));
  return meter.result().measurements.map(({ value }) => value);
}
