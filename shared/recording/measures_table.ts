/** The shared measures of a recording's prey, as CSV. */
import type { Arena } from "../arena/arena.ts";
import { csvRow } from "../csv/write.ts";
import { TICKS_PER_SECOND } from "../engine/clock.ts";
import {
  capturedIn,
  type Frame,
  frameOf,
  MEASURE_NAMES,
  measureFrame,
  type MeasureName,
  type MeasureOptions,
  Measurer,
  measureSpec,
  type MeasureValues,
} from "../measures/mod.ts";
import { Cursor } from "./cursor.ts";
import { framesPerSample } from "./detail.ts";
import type { Recording } from "./reader.ts";
import { isFrame } from "./records.ts";
import { Remeasurer } from "./remeasure.ts";
import { measureScene } from "./scene_measures.ts";
import { secondsAt, type TableOptions } from "./tables.ts";
import { hasExactValues } from "./trajectories_table.ts";

export interface MeasureTableOptions extends TableOptions, MeasureOptions {
  /** @default all */
  readonly measure?: readonly MeasureName[];
}

type Plan = Required<Omit<MeasureTableOptions, "groupDistance">> & MeasureOptions;

function preyOf({ simulation, model, params }: Arena): Frame {
  return frameOf(simulation.prey, model.space(params), model.info.stepsPerSecond);
}

function* simulated(recording: Recording, plan: Plan): Generator<[number, MeasureValues]> {
  const { from, to, every, measure } = plan;
  const risks = new Measurer(measure.filter((name) => measureSpec(name).needsCaptures), plan);
  const others = measure.filter((name) => !risks.names.includes(name));
  let count = 0, begun = false;
  /** Adds each step after the first row to the risks, with the places just before that step. */
  function follow(arena: Arena, stepped: boolean): void {
    if (!begun) return;
    const { stepsPerSecond } = arena.model.info;
    if (stepped) risks.addCaptures(capturedIn(arena.simulation.events), 1 / stepsPerSecond);
    if (!stepped || stepsPerSecond > TICKS_PER_SECOND) risks.locate(preyOf(arena));
  }
  const remeasurer = new Remeasurer(recording, risks.needsCaptures ? follow : undefined);
  for (const [tick, message] of recording.messages()) {
    if (tick > to) return;
    if (!isFrame(message) || tick < from || count++ % every !== 0) continue;
    const values = remeasurer.look(tick, (arena) => measureFrame(preyOf(arena), others, plan));
    begun = true;
    yield [tick, { ...values, ...risks.means() }];
  }
}

function* decoded(recording: Recording, plan: Plan): Generator<[number, MeasureValues]> {
  const { from, to, every, measure } = plan;
  const cursor = new Cursor(recording);
  let count = 0;
  do {
    const { scene, roster } = cursor;
    if (scene.tick > to || roster.arena.levels[scene.level] === undefined) return;
    if (scene.tick < from || count++ % every !== 0) continue;
    yield [scene.tick, measureScene(scene, roster.arena, measure, plan).values];
  } while (cursor.next() !== null);
}

/**
 * A column for each measure, and a row for one frame in `every`, counted as `trajectoriesCsv` counts
 * them. A risk is that from the first row up to its own. Values are exact where the recording can
 * be simulated again. Otherwise they come from its rounded frames, and risks are empty.
 */
export function* measuresCsv(
  recording: Recording,
  options: MeasureTableOptions = {},
): Generator<string> {
  const {
    from = recording.from,
    to = recording.to,
    every = framesPerSample(recording.arena.levels[recording.header.level] ?? { period: 1 }),
    measure = MEASURE_NAMES,
    groupDistance,
  } = options;
  const rows = hasExactValues(recording) ? simulated : decoded;
  yield csvRow(["tick", "seconds", ...measure]);
  for (const [tick, values] of rows(recording, { from, to, every, measure, groupDistance })) {
    yield csvRow([tick, secondsAt(recording, tick), ...measure.map((name) => values[name])]);
  }
}
