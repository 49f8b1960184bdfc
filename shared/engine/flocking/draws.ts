import { log } from "../math.ts";
import type { Random } from "../random.ts";
import type { Vector } from "../vector.ts";

const TWO_POW_31 = 2147483648;

/** Sets `out` to a level vector that is uniform in the unit disc, and not zero. */
function drawInDisc(out: Vector, random: Random): Vector {
  do out.set(random.bits() / TWO_POW_31, random.bits() / TWO_POW_31); while (
    out.dot(out) >= 1 || out.dot(out) === 0
  );
  return out;
}

/** Sets x and y of `out` to two standard normal draws, by Marsaglia's polar method. */
function drawNormalPair(out: Vector, random: Random): Vector {
  const square = drawInDisc(out, random).dot(out);
  return out.scale(Math.sqrt((-2 * log(square)) / square));
}

/** Sets `out` to three independent standard normal draws. */
export function drawNormal(out: Vector, random: Random): Vector {
  const z = drawNormalPair(out, random).x;
  drawNormalPair(out, random).z = z;
  return out;
}

/** Sets `out` to a level unit vector in a uniform direction. */
export function drawHeading(out: Vector, random: Random): Vector {
  return drawInDisc(out, random).scale(1 / out.length);
}
