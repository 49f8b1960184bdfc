/** What a backend runs. */
import type { LayerName } from "../../../engine/model.ts";
import { isReducer, isTotal, type Node, OTHER, reachable, reductionOf, SELF } from "./graph.ts";
import { type Guard, guardsOf, nameOfGuard } from "./guards.ts";
import type { NodeType } from "./operations.ts";

export const LIVING = ["prey", "predators"] as const satisfies LayerName[];
export type LivingLayer = typeof LIVING[number];

export const POSITION = ["x", "y", "z"] as const;
export const VELOCITY = ["vx", "vy", "vz"] as const;

/** Columns that pass values between programs and the simulation, and are no part of the state. */
export const SCRATCH = {
  /** The cell of the grid that an agent is in. */
  cell: "$cell",
  /** An agent's share in a total. */
  share: "$share",
  /** 1 or 0. */
  dies: "$dies",
  breeds: "$breeds",
  /** The row of the prey that a predator catches, -2 less the row of one that it misses, or -1. */
  victim: "$victim",
  /** What a steered agent's speed is multiplied by, and 0 for the others. */
  pace: "$pace",
  /** Its player's direction. */
  dx: "$dx",
  dy: "$dy",
  dz: "$dz",
} as const;
export const DIRECTION = [SCRATCH.dx, SCRATCH.dy, SCRATCH.dz] as const;

export function columnType(name: string): NodeType {
  return name === "id" || name === SCRATCH.cell || name === SCRATCH.victim ? "int" : "real";
}

/** The names of the inputs that are not parameters. */
export const INPUT = {
  step: "$step",
  /** The key of this step's draws. */
  key: "$key",
  count: (layer: LayerName): string => `$count ${layer}`,
  /** How many of a layer are steered by players. */
  steered: (layer: LayerName): string => `$steered ${layer}`,
  /** How many of a kind start. */
  initial: (layer: LayerName, kind: number): string => `$initial ${layer} ${kind}`,
  /** How many prey of a kind were caught in the latest step. */
  caught: (kind: number): string => `$caught ${kind}`,
  /** A layer's cells along an axis, and its cells per unit of length. */
  cells: (layer: LayerName, axis: number): string => `$cells ${layer} ${axis}`,
  scale: (layer: LayerName, axis: number): string => `$scale ${layer} ${axis}`,
} as const;

/** A layer is held twice: as it stands, sorted by cell, and as a draft that is being changed. */
export type Copy = "current" | "draft";

/** Reductions that share one pass over the neighbours. */
export interface Search {
  readonly layer: LayerName;
  readonly origin: readonly Node[];
  readonly reducers: readonly Node[];
  readonly guard: Guard;
  /** The nodes that it works out for each neighbour, each after its arguments. */
  readonly body: readonly Node[];
}

/** Works out some columns of the draft for each agent of a layer. Neighbours are as they stand. */
export interface Program {
  readonly layer: LayerName;
  /** Where the agent's own fields are read. */
  readonly source: Copy;
  readonly outputs: ReadonlyMap<string, Node>;
  /** All that the outputs need, each after its arguments, but for what is inside a total. */
  readonly nodes: readonly Node[];
  readonly guards: ReadonlyMap<Node, Guard>;
  readonly searches: readonly Search[];
  /** The totals that must be known before it runs. */
  readonly totals: readonly Node[];
}

export function varies({ scope }: Node): boolean {
  return (scope & (SELF | OTHER)) !== 0;
}

export function isPerNeighbour({ scope }: Node): boolean {
  return (scope & OTHER) !== 0;
}

/** The totals that these nodes use, but not those that only other totals use. */
export function totalsIn(roots: Iterable<Node>): Node[] {
  return reachable(roots, (node) => !isTotal(node)).filter(isTotal);
}

/** Fuses the reductions that look at one layer from one point, unless one needs another's result. */
function searchesIn(nodes: readonly Node[], guards: ReadonlyMap<Node, Guard>): Search[] {
  const stages = new Map<Node, number>();
  const fused = new Map<string, Node[]>();
  for (const node of nodes) {
    const stage = node.args.reduce((most, arg) => Math.max(most, stages.get(arg) ?? 0), 0) +
      +isReducer(node);
    stages.set(node, stage);
    if (!isReducer(node)) continue;
    const origin = reductionOf(node).origin.map(({ id }) => id);
    const key = node.op === "kth"
      ? `${node.id}`
      : `${stage} ${node.layer} ${origin} ${nameOfGuard(guards.get(node)!)}`;
    if (!fused.has(key)) fused.set(key, []);
    fused.get(key)!.push(node);
  }
  return [...fused.values()].map((reducers) => ({
    layer: reducers[0].layer,
    origin: reductionOf(reducers[0]).origin,
    reducers,
    guard: guards.get(reducers[0])!,
    body: reachable(reducers.flatMap(({ args }) => args), isPerNeighbour).filter(isPerNeighbour),
  }));
}

export function makeProgram(layer: LayerName, source: Copy, outputs: Map<string, Node>): Program {
  const nodes = reachable(outputs.values(), (node) => !isTotal(node));
  const varying = nodes.filter(varies);
  const guards = guardsOf(varying, outputs.values(), (mask) => !varies(mask));
  const searches = searchesIn(varying, guards);
  return { layer, source, outputs, nodes, guards, searches, totals: nodes.filter(isTotal) };
}
