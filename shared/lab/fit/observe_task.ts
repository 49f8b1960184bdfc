import { type Agents, rowsById } from "../../engine/agents.ts";
import { wrapped } from "../../engine/math.ts";
import {
  type MeasureName,
  Measurer,
  type MeasureValues,
  type WrappingBox,
} from "../../measures/mod.ts";
import { modelOf } from "../../models/registry.ts";
import { resolveScenario, type ScenarioRequest, worldOf } from "../../scenario/scenario.ts";
import { stepOrHalt } from "../halt.ts";
import { runCost } from "../run_task.ts";
import type { TaskKind } from "../task.ts";
import { frameBetween, sidesOf, type Sighting, stepsBetween } from "./sighting.ts";

/** Roughly the nanoseconds that measuring takes for one animal in one frame. */
const MEASURING_COST = 3000;

/** How a run is observed, so that it is seen as the tracks were. */
export interface Schedule {
  /** A 3-D world that is observed in 2 is seen from above. */
  readonly dimensions: 2 | 3;
  /** The steps over which a velocity is taken. It need not be whole. */
  readonly lag: number;
  /** For each frame that is measured, the steps taken before it, rising. Nor need they be. */
  readonly steps: readonly number[];
  /** How many animals it shows, and how many of those the frame before it showed too. */
  readonly seen: readonly number[];
  readonly followed: readonly number[];
}

export interface ObserveInput extends Omit<ScenarioRequest, "state"> {
  readonly schedule: Schedule;
  readonly measures: readonly MeasureName[];
}

function sightingOf(agents: Agents, dimensions: number): Sighting {
  const rows = rowsById(agents);
  const axes = [agents.x, agents.y, agents.z!].slice(0, dimensions).map((column) => {
    const axis = new Float64Array(rows.length);
    for (let at = 0; at < rows.length; at++) axis[at] = column[rows[at]];
    return axis;
  });
  return { ids: rows.map((row) => agents.id[row]), axes };
}

/** Where the animals were a part of a step before `later`. One that was not yet there has NaN. */
function between(earlier: Sighting, later: Sighting, part: number, box?: WrappingBox): Sighting {
  if (part === 0) return later;
  const sides = sidesOf(box);
  const axes = stepsBetween(earlier, later, box).map((steps, axis) =>
    steps.map((step, row) => {
      const position = later.axes[axis][row] - part * step;
      return sides[axis] > 0 ? wrapped(position, sides[axis]) : position;
    })
  );
  return { ids: later.ids, axes };
}

function firstOf({ ids, axes }: Sighting, count: number): Sighting {
  if (count >= ids.length) return { ids, axes };
  return { ids: Array.from(ids).slice(0, count), axes: axes.map((axis) => axis.slice(0, count)) };
}

/** Roughly the nanoseconds of one core that observing a run takes, beyond the run. */
export function measuringCost({ seen }: Schedule): number {
  return MEASURING_COST * seen.reduce((sum, count) => sum + count, 0);
}

/** One run, measured as if it were filmed. */
export const OBSERVE: TaskKind<ObserveInput, MeasureValues> = {
  name: "fit/observe",
  perform({ schedule: { dimensions, lag, steps, seen, followed }, measures, ...request }) {
    const scenario = resolveScenario(request);
    const model = modelOf(scenario);
    const { width, height, depth, periodic } = model.space(scenario.params);
    const box = periodic ? { width, height, depth: dimensions === 3 ? depth : 0 } : undefined;
    const starts = steps.map((step) => Math.max(0, step - lag));
    const wanted = new Set([...starts, ...steps].flatMap((at) => [Math.floor(at), Math.ceil(at)]));
    const simulation = worldOf(scenario);
    const measurer = new Measurer(measures);
    const kept = new Map<number, Sighting>();
    const sightingAt = (at: number) =>
      between(kept.get(Math.floor(at))!, kept.get(Math.ceil(at))!, Math.ceil(at) - at, box);
    let [taken, frame] = [0, 0];
    for (const step of [...wanted].sort((a, b) => a - b)) {
      for (; taken < step; taken++) stepOrHalt(simulation);
      kept.set(step, sightingOf(simulation.prey, dimensions));
      for (; steps[frame] <= step; frame++) {
        const before = firstOf(sightingAt(starts[frame]), followed[frame]);
        const now = firstOf(sightingAt(steps[frame]), seen[frame]);
        measurer.add(frameBetween(before, now, lag / model.info.stepsPerSecond, box));
      }
      for (const old of kept.keys()) if (old + 1 <= starts[frame]) kept.delete(old);
    }
    return measurer.means();
  },
  cost({ model, source, params, schedule }) {
    const setup = resolveScenario({ model, source, params });
    return runCost(setup, setup.params, schedule.steps.at(-1)!) + measuringCost(schedule);
  },
};
