/** Runs a model from one frame of the tracks, in the worker. */
import { Arena } from "../../shared/arena/arena.ts";
import { grown } from "../../shared/engine/agents.ts";
import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import { LAYERS, type ModelInfo, type Simulation } from "../../shared/engine/model.ts";
import { frameOf, type MeasureValues, velocityScale } from "../../shared/measures/mod.ts";
import { modelOf } from "../../shared/models/registry.ts";
import { setupFor } from "../../shared/models/setup.ts";
import { Publisher } from "../../shared/runtime/stream/publisher.ts";
import { type FlockStart, startFromFlock, usualScale } from "../../shared/scenario/flock_start.ts";
import { boundsOf, pointsAt, type Tracks } from "../../shared/tracks/mod.ts";
import { converted, type Pause, SeriesMeasurer } from "./measuring.ts";
import { type ModelChoice, type ModelRun, packedColumns } from "./messages.ts";

/** A run ends at the first of these that it reaches. The last is by the model's own estimate. */
export const MAX_STEPS = 60_000;
export const MAX_KEPT_POSITIONS = 1_000_000;
const MAX_NANOSECONDS = 5e9;

/**
 * Places a frame's animals in a model's world. The usual scales come from the preset alone, so that
 * they stay put while a slider moves.
 *
 * @param means The animals' measures over all frames.
 * @param enclosed Whether the world is to be as large as the area that the animals ever cover.
 */
export function startAt(
  tracks: Tracks,
  means: MeasureValues,
  { conversion, ...request }: ModelChoice,
  frame: number,
  enclosed: boolean,
): FlockStart {
  const model = modelOf(request);
  const { min, max } = boundsOf(tracks);
  const extent = min.slice(0, tracks.dimensions).map((least, at) => [least, max[at]] as const);
  // A lone animal has no neighbour to set the scale by.
  const spacing = means.nearestNeighbour || Math.max(...extent.map(([a, b]) => b - a)) / 10;
  const scale = conversion.length === undefined
    ? usualScale(model, setupFor(model, { preset: request.preset }).params, spacing)
    : 1 / conversion.length;
  const enclosure = enclosed ? extent : undefined;
  return startFromFlock(pointsAt(tracks, frame), request, { scale, enclosure });
}

class FramePacker {
  values = new Float32Array(1024);
  length = 0;
  readonly starts: number[] = [];
  positions = 0;

  /** @param perTick What a velocity is multiplied by to give the travel in one tick. */
  constructor(private readonly info: ModelInfo, private readonly perTick: number) {}

  add(simulation: Simulation): void {
    this.starts.push(this.length);
    for (const layer of LAYERS) {
      const agents = simulation[layer];
      this.#append([agents.count], 1);
      this.positions += agents.count;
      for (const name of packedColumns(this.info.dimensions)) {
        this.#append(agents[name], agents.count, name.startsWith("v") ? this.perTick : 1);
      }
      for (const { name } of this.info.channels[layer]) {
        this.#append(agents.fields[name], agents.count);
      }
    }
  }

  #append(column: ArrayLike<number> | undefined, count: number, factor = 1): void {
    const end = this.length + count;
    if (end > this.values.length) this.values = grown(this.values, 2 * end);
    for (let row = 0; row < count; row++) {
      this.values[this.length++] = (column?.[row] ?? 0) * factor;
    }
  }
}

/** Runs until the tracks end, or to a limit, and measures about as often as they have a frame. */
export async function runModel(
  tracks: Tracks,
  means: MeasureValues,
  choice: ModelChoice,
  frame: number,
  pause: Pause,
): Promise<Omit<ModelRun, "animalMeans">> {
  const { scenario, scale } = startAt(tracks, means, choice, frame, true);
  const model = modelOf(scenario);
  const { info, info: { stepsPerSecond } } = model;
  const usual = setupFor(model, { preset: choice.preset }).params;
  const travel = model.create(usual, 1).handling().prey.speed / scale;
  const step = choice.conversion.step ??
    (means.speed && travel > 0 ? travel / means.speed : tracks.interval);
  const conversion = { length: 1 / scale, step };

  // The arena only describes the world. Its own tick would start a new round.
  const arena = new Arena(model, scenario);
  const standing = new Publisher(arena, { id: "tracks", epoch: "model" }).standing();
  const { simulation } = arena;
  const agents = simulation.prey.count;
  const { space } = standing.arena;
  const [from, end] = [tracks.times[frame], tracks.times.at(-1)!];
  const wanted = Math.floor((end - from) / step);
  const affordable = Math.ceil(MAX_NANOSECONDS / model.load(scenario.params).nanoseconds);
  const steps = Math.min(wanted, MAX_STEPS, affordable);
  const stride = Math.max(1, Math.round(tracks.interval / step));
  const packer = new FramePacker(info, velocityScale(space, stepsPerSecond) / TICKS_PER_SECOND);
  const measurer = new SeriesMeasurer(end);
  let kept = 0;
  for (let taken = 0; taken <= steps && packer.positions < MAX_KEPT_POSITIONS; taken++) {
    if (taken > 0) simulation.step();
    if (taken % stride === 0) {
      kept = taken;
      packer.add(simulation);
      measurer.add(frameOf(simulation.prey, space, stepsPerSecond), from + taken * step);
    }
    const waiting = pause(Math.max(taken / (steps + 1), packer.positions / MAX_KEPT_POSITIONS));
    if (waiting) await waiting;
  }

  const { means: own, series } = measurer.finish();
  const convert = (values: MeasureValues) => converted(values, conversion, stepsPerSecond);
  const cut = kept + stride <= wanted;
  return {
    ...{ info, standing, agents, conversion, from, cut },
    to: cut ? from + kept * step : end,
    means: convert(own),
    series: { times: series.times, values: series.values.map(convert) },
    frames: { values: packer.values.slice(0, packer.length), starts: packer.starts, stride },
  };
}
