import { InputError } from "../engine/errors.ts";
import type { NumberSpec } from "../engine/params.ts";
import { modelOf } from "../models/registry.ts";
import { resolveSetup } from "../models/setup.ts";
import type { Curve } from "../protocol/lesson.ts";
import { DEFAULT_SECONDS, type LessonWorld, type Step } from "./lesson.ts";

/** The most that one point may be expected to take of a computer's core. A phone takes longer. */
const MAX_POINT_SECONDS = 20;

/** What a `curve` step asks of each device. Throws an `InputError` if that cannot be done. */
export function curveOf(step: Step, { model: id, source, preset, params }: LessonWorld): Curve {
  const world = { model: id, source, preset, params };
  const model = modelOf(world);
  const { info } = model;
  const [vary, [measure]] = [step.vary!, step.measure!];
  const spec = info.params[vary] as NumberSpec;
  const { from = spec.min, to = spec.max, seconds = DEFAULT_SECONDS, warmUp = 0 } = step;
  if (!(from < to)) throw new InputError('"from" must be less than "to".');
  const [steps, burnIn] = [warmUp + seconds, warmUp].map((time) => time * info.stepsPerSecond);
  for (const value of [from, to]) {
    const end = resolveSetup({ ...world, params: { ...params, [vary]: value } });
    if (steps * model.load(end.params).nanoseconds <= 1e9 * MAX_POINT_SECONDS) continue;
    throw new InputError("A point would take too long on a phone. Use fewer seconds or agents.");
  }
  const { label, range } = info.metrics.find(({ name }) => name === measure)!;
  const x = spec.unit === "" ? vary : `${vary} (${spec.unit})`;
  const whole = spec.kind === "integer";
  return { world, vary, from, to, whole, measure, steps, burnIn, labels: [x, label], range };
}
