/**
 * Random draws that belong to a step and an agent, so that no order of work can change them.
 * `draws.as.ts` makes the same ones inside a kernel.
 */
import { cos, log, sin, TAU } from "../math.ts";
import { extendKey, keyedUniform } from "../random.ts";
import type { Vector } from "../vector.ts";

/** An agent's draw number `index` in the step with this key, in [0, 1). */
export function uniform(key: number, id: number, index: number): number {
  return keyedUniform(extendKey(extendKey(key, id), index));
}

/** Sets `out` to three standard normal draws, from an agent's first four, after Box and Muller. */
export function normals(out: Vector, key: number, id: number): Vector {
  const level = Math.sqrt(-2 * log(1 - uniform(key, id, 0)));
  const angle = TAU * uniform(key, id, 1);
  const up = Math.sqrt(-2 * log(1 - uniform(key, id, 2))) * sin(TAU * uniform(key, id, 3));
  return out.set(level * cos(angle), level * sin(angle), up);
}
