/** Starts a model from one frame of real animals. */
import { InputError } from "../engine/errors.ts";
import { clamp } from "../engine/math.ts";
import type { Model } from "../engine/model.ts";
import type { Params } from "../engine/params.ts";
import { storeSnapshot } from "../engine/stored_snapshot.ts";
import { modelOf } from "../models/registry.ts";
import { setupFor, type SetupRequest } from "../models/setup.ts";
import { resolveScenario, type Scenario } from "./scenario.ts";

/** Animals at one moment, in any unit. A velocity is NaN where it is unknown. */
export interface Flock {
  readonly count: number;
  readonly x: ArrayLike<number>;
  readonly y: ArrayLike<number>;
  readonly z?: ArrayLike<number>;
  readonly vx: ArrayLike<number>;
  readonly vy: ArrayLike<number>;
  readonly vz?: ArrayLike<number>;
}

/** The least and the most along x, y and, in 3-D, z. */
export type Extent = readonly (readonly [number, number])[];

export interface Placing {
  /** The model's lengths in one of the animals'. It is lowered if they would not fit the world. */
  readonly scale: number;
  /**
   * Where the animals can go, such as their tank. The world is given that size, as far as the model
   * allows. Without it the world keeps its own, or grows to hold them, and they start in the middle.
   */
  readonly enclosure?: Extent;
}

export interface FlockStart {
  readonly scenario: Scenario;
  /** The scale that was used. */
  readonly scale: number;
}

const AXES = ["x", "y", "z"] as const;
const SIDES = ["width", "height", "depth"] as const;
/** The animals keep this share of each side clear of either edge. */
const CLEARANCE = 0.02;

/**
 * The scale at which animals that are `spacing` apart stand half the model's neighbourhood apart,
 * so that they see each other and are not crowded.
 */
export function usualScale(model: Model, params: Params, spacing: number): number {
  const { company } = model.create(params, 1).handling().prey;
  return spacing > 0 && company > 0 ? company / 2 / spacing : 1;
}

function extentOf(flock: Flock): Extent {
  return AXES.filter((axis) => flock[axis]).map((axis) => {
    const values = Array.from({ length: flock.count }, (_, row) => flock[axis]![row]);
    return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  });
}

/** As many prey as there are animals, and the fewest predators and obstacles that the model allows. */
function population({ info: { params, title } }: Model, count: number): Params {
  const { prey } = params;
  if (prey?.kind !== "integer") throw new InputError(`"${title}" has no number of prey to set.`);
  if (count < prey.min || count > prey.max) {
    throw new InputError(
      `"${title}" takes ${prey.min} to ${prey.max} animals, and this frame has ${count}.`,
    );
  }
  const none = ["predators", "obstacles"].flatMap((name) => {
    const spec = params[name];
    return spec?.kind === "integer" ? [[name, spec.min]] : [];
  });
  return { ...Object.fromEntries(none), prey: count };
}

/** The parameters with the world's sides nearest to `wanted`, or as they were if it refuses those. */
function resized(model: Model, params: Params, wanted: readonly number[]): Params {
  const sides = wanted.flatMap((length, axis) => {
    const spec = model.info.params[SIDES[axis]];
    if (spec === undefined || spec.kind === "choice") return [];
    const rounded = spec.kind === "integer" ? Math.ceil(length) : Math.ceil(10 * length) / 10;
    return [[SIDES[axis], clamp(rounded, spec.min, spec.max)]];
  });
  try {
    return setupFor(model, { params: { ...params, ...Object.fromEntries(sides) } }).params;
  } catch (error) {
    if (error instanceof InputError) return params;
    throw error;
  }
}

/**
 * A scenario whose prey start where the animals are, scaled alike along every axis, and head their
 * way at the model's own speed. One whose heading is unknown, or that stands still, gets the seed's.
 * Throws an `InputError` if the model cannot hold them.
 */
export function startFromFlock(flock: Flock, request: SetupRequest, placing: Placing): FlockStart {
  const model = modelOf(request);
  const { title, dimensions } = model.info;
  if (flock.count === 0) throw new InputError("No animal is seen in this frame. Choose another.");
  if (dimensions !== (flock.z ? 3 : 2)) {
    throw new InputError(`"${title}" is a ${dimensions}-D model, and these tracks are not.`);
  }
  const given = { ...population(model, flock.count), ...request.params, prey: flock.count };
  const { params: own, seed } = setupFor(model, { ...request, params: given });
  const extent = placing.enclosure ?? extentOf(flock);
  const lengths = extent.map(([least, most]) => most - least);
  const { margin } = model.look(own);
  const wanted = lengths.map((length, axis) => {
    const needed = (placing.scale * length) / (1 - 2 * CLEARANCE) + 2 * margin;
    return placing.enclosure ? needed : Math.max(needed, model.space(own)[SIDES[axis]]);
  });
  const params = resized(model, own, wanted);
  const space = model.space(params);
  const sides = lengths.map((_, axis) => space[SIDES[axis]]);
  const scale = Math.min(
    placing.scale,
    ...sides.map((side, axis) => (side * (1 - 2 * CLEARANCE) * (1 + 1e-9)) / lengths[axis]),
  );

  const simulation = model.create(params, seed);
  if (simulation.prey.count !== flock.count) {
    throw new InputError(`"${title}" does not start with as many prey as it is asked for.`);
  }
  const speed = simulation.handling().prey.speed / space.stepTime;
  const state = { ...simulation.snapshot() };
  const axes = AXES.slice(0, dimensions);
  for (const name of axes.flatMap((axis) => [`prey.${axis}`, `prey.v${axis}`])) {
    state[name] = state[name].slice();
  }
  for (let row = 0; row < flock.count; row++) {
    const velocity = axes.map((axis) => flock[`v${axis}`]![row]);
    const pace = Math.sqrt(velocity.reduce((sum, part) => sum + part * part, 0));
    axes.forEach((axis, at) => {
      const middle = (extent[at][0] + extent[at][1]) / 2;
      state[`prey.${axis}`][row] = sides[at] / 2 + scale * (flock[axis]![row] - middle);
      if (pace > 0) state[`prey.v${axis}`][row] = (speed * velocity[at]) / pace;
    });
  }
  const { source } = model;
  const setup = { model: model.info.id, source, params, seed };
  return { scenario: resolveScenario({ ...setup, state: storeSnapshot(state) }), scale };
}
