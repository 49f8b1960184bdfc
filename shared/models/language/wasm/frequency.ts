import { type Node, reachable, reductionOf } from "../ir/graph.ts";
import { isPerNeighbour, type Search } from "../ir/program.ts";

/** A reducer that takes in less than this share of a search's candidates is worth a branch. */
const SELDOM = 0.02;
/** A branch must save at least so many operations. */
const LEAST_SAVED = 10;

interface Part {
  readonly reducers: readonly Node[];
  readonly body: readonly Node[];
}

/**
 * Parts a search into what is done for every candidate, and what only when one of some masks holds.
 * This changes its speed, and no result.
 *
 * @param sizeOf Gives the most that a radius is, under the default parameters.
 */
export function byFrequency(
  search: Search,
  sizeOf: (radius: Node) => number,
): { often: Part; seldom?: Part & { masks: Node[] } } {
  const radii = search.reducers.map((reducer) => sizeOf(reductionOf(reducer).radius));
  const shareOf = (radius: number) =>
    search.origin.reduce((share) => share * radius / Math.max(...radii), 1);
  const rare = search.reducers.filter((_, at) => shareOf(radii[at]) < SELDOM);
  if (rare.length === 0) return { often: search };
  const reducers = search.reducers.filter((reducer) => !rare.includes(reducer));
  const masks = [...new Set(rare.map((reducer) => reductionOf(reducer).mask))];
  const needed = new Set(
    reachable([...masks, ...reducers.flatMap(({ args }) => args)], isPerNeighbour),
  );
  const rest = search.body.filter((node) => !needed.has(node));
  if (rest.length + 2 * rare.length < LEAST_SAVED) return { often: search };
  return {
    often: { reducers, body: search.body.filter((node) => needed.has(node)) },
    seldom: { reducers: rare, body: rest, masks },
  };
}
