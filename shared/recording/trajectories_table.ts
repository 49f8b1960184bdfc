/** A recording's trajectories as CSV: exact where it can be simulated again, and else rounded. */
import { csvRow } from "../csv/write.ts";
import { rowsById } from "../engine/agents.ts";
import { JumpTracker } from "../engine/jumps.ts";
import { LAYERS } from "../engine/model.ts";
import { type RunningWorld, velocityFactors } from "../engine/velocity.ts";
import { Cursor } from "./cursor.ts";
import type { Recording } from "./reader.ts";
import { canRemeasure, Remeasurer } from "./remeasure.ts";
import {
  checkDecoded,
  KINDS,
  roundedTrajectories,
  secondsAt,
  type TableOptions,
  trajectoryColumns,
} from "./tables.ts";

export interface TrajectoryOptions extends TableOptions {
  /** Take the frames' rounded positions, which needs no simulating. */
  readonly rounded?: boolean;
}

/** Whether `trajectoriesCsv` gives a recording's exact values. */
export function hasExactValues(recording: Recording): boolean {
  return canRemeasure(recording);
}

function frameRows(
  recording: Recording,
  { scene, roster }: Cursor,
  world: RunningWorld,
  jumps: JumpTracker,
): string {
  const { channels, depth } = recording.columns;
  const lead = [scene.tick, secondsAt(recording, scene.time)];
  let text = "";
  for (const layer of LAYERS) {
    const agents = world.simulation[layer];
    const { id, x, y, z, vx, vy, vz, fields } = agents;
    const [places, velocities] = [[x, y, z], [vx, vy, vz]].map((all) => all.slice(0, 2 + +depth));
    const [factorOf, jumped] = [velocityFactors(world, layer), jumps.jumped(layer)];
    const own = world.model.info.channels[layer].map(({ name }) => name);
    const columns = [...channels].map((name) => own.includes(name) ? fields[name] : undefined);
    for (const row of rowsById(agents)) {
      const owner = layer === "prey" ? undefined : roster.pieces.get(id[row])?.owner;
      text += csvRow([
        ...lead,
        KINDS[layer],
        id[row],
        ...places.map((axis) => axis?.[row] ?? 0),
        +jumped.has(id[row]),
        owner,
        owner === undefined ? null : roster.players.get(owner)?.name,
        ...columns.map((column) => column?.[row]),
        ...velocities.map((axis) => (axis?.[row] ?? 0) * factorOf(row)),
        1,
      ]);
    }
  }
  return text;
}

function* exactTrajectories(
  recording: Recording,
  { from = recording.from, to = recording.to, every = 1 }: TableOptions,
): Generator<string> {
  yield csvRow(trajectoryColumns(recording));
  const jumps = new JumpTracker();
  const remeasurer = new Remeasurer(
    recording,
    ({ simulation, model, params }, stepped) =>
      jumps.observe(simulation, model.space(params).maxStep, stepped),
  );
  // A frame earlier, so that the first row knows of a jump too.
  const cursor = new Cursor(recording, from - 1);
  let count = 0;
  for (let scene = cursor.broken ? null : cursor.scene; scene; scene = cursor.next()) {
    if (scene.tick > to) return;
    if (scene.tick >= from && count++ % every !== 0) continue;
    const wanted = scene.tick >= from;
    const text = remeasurer.look(scene.tick, (arena) => {
      const rows = wanted ? frameRows(recording, cursor, arena, jumps) : "";
      jumps.clear();
      return rows;
    });
    if (wanted) yield text;
  }
  checkDecoded(cursor);
}

/**
 * A row for each agent in each frame, and a piece of text for each frame. The column `exact` says
 * whether the values are the simulation's own. Throws an `InputError` at a frame whose simulation
 * differs from the recording.
 */
export function trajectoriesCsv(
  recording: Recording,
  options: TrajectoryOptions = {},
): Generator<string> {
  const exact = !options.rounded && hasExactValues(recording);
  return (exact ? exactTrajectories : roundedTrajectories)(recording, options);
}
