/** What each step asks of the arena. */
import { TICKS_PER_SECOND } from "../engine/clock.ts";
import type { TrialUnderWay } from "../protocol/lesson.ts";
import { type FlatSettings, MODES } from "../rules/settings.ts";
import { resolveScenario, type Scenario } from "../scenario/scenario.ts";
import { DEFAULT_SECONDS, type Lesson, type Step, worldStepAt } from "./lesson.ts";

/** What the arena is left with when a lesson ends. */
export const AFTER_LESSON = { mode: MODES[0], locked: false, speed: 1 } as const;

/**
 * Players have a hand in the world only while they wait or play. Only a trial runs at its world's
 * `speed`, and its round is the only one.
 *
 * @param held The host's own setting.
 */
export function settingsAt(lesson: Lesson, index: number, held: boolean): Partial<FlatSettings> {
  const { type, game, seconds = DEFAULT_SECONDS } = lesson.steps[index];
  const { speed = 1, bots } = lesson.steps[worldStepAt(lesson, index)]?.world?.settings ?? {};
  return {
    mode: game ?? "sandbox",
    locked: game === undefined && type !== "wait" && type !== "play",
    speed: type === "trial" ? Number(speed) : 1,
    held: held || (type === "trial" && game !== undefined),
    ...game && { roundSeconds: seconds },
    ...game && bots !== undefined && { bots: Number(bots) },
  };
}

/**
 * The world that holds at a step, from its start.
 *
 * @param seed For a world that names none.
 * @param kept The arena's settings, for those that the lesson leaves open.
 */
export function scenarioAt(
  lesson: Lesson,
  index: number,
  seed: number,
  settings: Partial<FlatSettings>,
  kept?: FlatSettings,
): Scenario {
  const world = lesson.steps[worldStepAt(lesson, index)].world!;
  return resolveScenario({ seed, ...world, settings: { ...world.settings, ...settings } }, kept);
}

/** When a trial that is no game measures, in a world that is at `tick`. */
export function measuringOf(step: Step, id: number, tick: number): TrialUnderWay {
  const { warmUp = 0, seconds = DEFAULT_SECONDS, measure = [] } = step;
  const from = Math.max(tick + 1, warmUp * TICKS_PER_SECOND);
  return { id, from, until: from + seconds * TICKS_PER_SECOND, measure };
}
