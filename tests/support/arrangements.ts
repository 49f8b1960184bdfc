import { Random } from "../../shared/engine/random.ts";

/** A frame from a list of `{x, y, z?, vx?, vy?, vz?}`. Velocities are 0 unless given. */
export function frameFrom(points, box?) {
  const column = (name) => Float64Array.from(points, (point) => point[name] ?? 0);
  const depth = points.some(({ z }) => z !== undefined);
  const names = ["x", "y", "vx", "vy", ...depth ? ["z", "vz"] : []];
  return { count: points.length, box, ...Object.fromEntries(names.map((n) => [n, column(n)])) };
}

export const listOf = (count, make) => Array.from({ length: count }, (_, at) => make(at));

/** Ways to lay out points in a square of 1,000, the hardest for a grid among them. */
export const LAYOUTS = {
  "spread evenly": (draw) => ({ x: 1000 * draw(), y: 1000 * draw() }),
  "in one clump, with a stray": (draw, at) =>
    at === 0 ? { x: 0, y: 0 } : { x: 500 + 1e-6 * draw(), y: 500 + 1e-6 * draw() },
  "at one point": () => ({ x: 7, y: 7 }),
  "at two points": (_, at) => ({ x: 7 + at % 2, y: 7 }),
  "in two clumps": (draw, at) => ({ x: 300 * (at % 2) + draw(), y: draw() }),
  "on a line": (_, at) => ({ x: at / 1000, y: at / 1000 }),
};

/** A seeded frame in one of `LAYOUTS`, with random velocities. */
export function laidOut(layout, count, box?) {
  const random = new Random(count);
  const draw = () => random.next();
  const place = (at) => ({ ...LAYOUTS[layout](draw, at), vx: draw() - 0.5, vy: draw() - 0.5 });
  return frameFrom(listOf(count, place), box);
}
