import type { Arena } from "../arena/arena.ts";
import type { Agents } from "../engine/agents.ts";
import { listBodies } from "../engine/state.ts";
import type { Thumbnail } from "../protocol/api.ts";

/** The most of each kind in a sketch. */
const SAMPLE = 300;

const tenths = (value: number): number => Math.round(10 * value) / 10;

/** Rows may be sorted afresh at each step, so the sample goes by id, and the same ones stay in it. */
function sample({ count, id, x, y }: Agents): [number, number][] {
  const stride = Math.ceil(count / SAMPLE);
  const points: [number, number][] = [];
  for (let row = 0; row < count && points.length < SAMPLE; row++) {
    if (id[row] % stride === 0) points.push([tenths(x[row]), tenths(y[row])]);
  }
  return points;
}

export function thumbnailOf({ tick, model, params, simulation }: Arena): Thumbnail {
  const { width, height } = model.space(params);
  const obstacles = listBodies(simulation.obstacles).slice(-SAMPLE)
    .map(({ x, y, size }) =>
      [x, y, size].map((n) => tenths(Number(n))) as [number, number, number]
    );
  const [prey, predators] = [simulation.prey, simulation.predators].map(sample);
  return { tick, width, height, prey, predators, obstacles };
}
