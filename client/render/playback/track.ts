import { IdMap } from "../../../shared/engine/id_map.ts";
import type { SceneLayer } from "../../../shared/protocol/scene.ts";
import { type Bodies, RAW_CHANNELS, WILD } from "./bodies.ts";
import { type Periods, shortest } from "./wrap.ts";

/** How long a body takes to appear or vanish. */
export const FADE_TICKS = 12;

/** What is known about the step from one frame to the next. */
export interface Step {
  ticks: number;
  /** Show changes at once: there is no frame before, or no time in which to fade. */
  abrupt: boolean;
  /** Positions are multiples of this. */
  grid: number;
  /** A longer move is a jump. */
  reach: number;
  periods: Periods;
  /** The radius of a body that has no `size` channel. */
  radius: number;
  /** Who owns what, or null for a population that nobody can own. */
  pieces: ReadonlyMap<number, { readonly owner: number }> | null;
}

const rows = new IdMap();
let continued = new Uint8Array(0);

/**
 * The share of a new velocity to take. Rounding disturbs a heading by about `grid` over the way
 * travelled, so slow bodies are averaged for longer.
 */
function uptake(speed: number, { ticks, grid }: Step): number {
  const memory = Math.min(12, Math.max(2, (24 * grid) / (speed + 1e-9)));
  return ticks / (ticks + memory);
}

/**
 * Copies a decoded population into `next`, carrying on from `last`: headings are smoothed, newcomers
 * fade in, and those that left the stream fly on while they fade out. Bodies are matched by id, not
 * by the decoder's rows, so that they also carry on across a keyframe or a change of level.
 */
export function track(next: Bodies, last: Bodies, layer: SceneLayer, step: Step): void {
  const fade = step.abrupt ? 1 : step.ticks / FADE_TICKS;
  const { periods } = step;
  const { size } = layer.fields as Partial<SceneLayer["fields"]>;
  rows.reset(last.count);
  for (let row = 0; row < last.count; row++) rows.set(last.id[row], row);
  if (continued.length < last.count) continued = new Uint8Array(2 * last.count);
  continued.fill(0, 0, last.count);

  next.reserve(layer.count);
  next.count = layer.count;
  copyRawChannels(next, layer);
  for (let row = 0; row < layer.count; row++) {
    const id = next.id[row] = layer.id[row];
    const from = next.from[row] = rows.get(id);
    next.x[row] = layer.x[row];
    next.y[row] = layer.y[row];
    next.z[row] = layer.z[row];
    next.size[row] = size ? size[row] : step.radius;
    // The roster runs ahead of playback, so a body keeps its owner after its piece has gone.
    next.owner[row] = step.pieces?.get(id)?.owner ?? (from < 0 ? WILD : last.owner[from]);
    if (from < 0) {
      next.vx[row] = layer.vx[row];
      next.vy[row] = layer.vy[row];
      next.vz[row] = layer.vz[row];
      next.alpha[row] = Math.min(1, fade);
      next.jumped[row] = 0;
      continue;
    }
    continued[from] = 1;
    const farX = layer.x[row] - last.x[from];
    const farY = layer.y[row] - last.y[from];
    const farZ = layer.z[row] - last.z[from];
    const dx = shortest(farX, periods.x);
    const dy = shortest(farY, periods.y);
    const dz = shortest(farZ, periods.z);
    // The decoder flags a wrap as a jump, but that way can be drawn: it is the short one.
    const wraps = dx !== farX || dy !== farY || dz !== farZ;
    const jumped = (layer.jumped[row] === 1 && !wraps) ||
      dx * dx + dy * dy + dz * dz > step.reach * step.reach;
    const vx = layer.vx[row];
    const vy = layer.vy[row];
    const vz = layer.vz[row];
    const share = jumped ? 0 : uptake(Math.sqrt(vx * vx + vy * vy + vz * vz), step);
    next.vx[row] = last.vx[from] + share * (vx - last.vx[from]);
    next.vy[row] = last.vy[from] + share * (vy - last.vy[from]);
    next.vz[row] = last.vz[from] + share * (vz - last.vz[from]);
    next.alpha[row] = Math.min(1, (jumped ? 0 : last.alpha[from]) + fade);
    next.jumped[row] = +jumped;
  }
  if (!step.abrupt) coast(next, last, step.ticks, fade);
}

function copyRawChannels(next: Bodies, { fields, count }: SceneLayer): void {
  for (const name of RAW_CHANNELS) {
    if (name in fields) {
      (next.rawChannels[name] ??= new Float32Array(next.id.length)).set(
        fields[name].subarray(0, count),
      );
    } else next.rawChannels[name] = undefined;
  }
}

function coast(next: Bodies, last: Bodies, ticks: number, fade: number): void {
  for (let from = 0; from < last.count; from++) {
    if (continued[from] === 1 || last.alpha[from] <= 0) continue;
    const row = next.count++;
    next.reserve(next.count);
    next.id[row] = last.id[from];
    next.x[row] = last.x[from] + ticks * last.vx[from];
    next.y[row] = last.y[from] + ticks * last.vy[from];
    next.z[row] = last.z[from] + ticks * last.vz[from];
    next.vx[row] = last.vx[from];
    next.vy[row] = last.vy[from];
    next.vz[row] = last.vz[from];
    next.alpha[row] = Math.max(0, last.alpha[from] - fade);
    next.size[row] = last.size[from];
    for (const name of RAW_CHANNELS) {
      if (next.rawChannels[name]) next.rawChannels[name][row] = last.rawChannels[name]![from];
    }
    next.owner[row] = last.owner[from];
    next.from[row] = from;
    next.jumped[row] = 0;
  }
}
