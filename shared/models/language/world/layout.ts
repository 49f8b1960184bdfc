/** Where everything is in a world's memory. All addresses are in bytes. */
import { type LayerName, LAYERS } from "../../../engine/model.ts";
import { isTotal, type Node } from "../ir/graph.ts";
import { type Copy, SCRATCH } from "../ir/program.ts";
import { MAX_NEAREST } from "../limits.ts";
import type { Rules } from "../lower/rules.ts";

export const MAX_CHUNKS = 128;
export const MAX_PARTS = 8;
const LINE = 64;
/** For each chunk: an origin, and the nearest so far. */
export const SCRATCH_BYTES = 16 * MAX_NEAREST + LINE;
/** More than a file can have of parameters, totals and other inputs together. */
const SLOTS = 256;

/** The task in hand: its first row, its end and its chunks' size, and where a sort's parts meet. */
export const CONTROL = { first: 0, end: 4, chunk: 8, bounds: 12 } as const;

/**
 * A layer's grid. The first three each have two vectors, for (x, y, x, y) and (z, z, z, z). The next
 * two have three words, for x, y and z. `side` is the height of a line of cells, and `slack` covers
 * the rounding of any position.
 */
export const GRID = {
  scale: 0,
  lowest: 32,
  highest: 64,
  cells: 96,
  period: 108,
  side: 120,
  slack: 124,
} as const;
const GRID_BYTES = 128;

/** The most cells of a layer that usually has so many agents. */
export function mostCells(agents: number): number {
  return 2 * agents + 256;
}

interface Region {
  readonly grid: number;
  readonly starts: number;
  readonly current: ReadonlyMap<string, number>;
  readonly draft: ReadonlyMap<string, number>;
}

export class Layout {
  readonly bytes: number;
  readonly scratch: number;
  readonly wraps: boolean;
  readonly #slots = new Map<string, number>();
  readonly #firstSlot: number;
  readonly #regions = {} as Record<LayerName, Region>;

  constructor(readonly rules: Rules, readonly capacity: Readonly<Record<LayerName, number>>) {
    let size = LINE;
    // An odd number of lines, so that one row's columns do not compete for one cache set.
    const reserve = (bytes: number) => {
      const start = size;
      size += LINE * ((Math.ceil(bytes / LINE) + 1) | 1);
      return start;
    };
    this.#firstSlot = reserve(4 * SLOTS);
    const grids = reserve(GRID_BYTES * LAYERS.length);
    this.scratch = reserve(MAX_CHUNKS * SCRATCH_BYTES);
    LAYERS.forEach((layer, index) => {
      const names = [...rules.columns[layer], ...Object.values(SCRATCH)];
      const columns = () => new Map(names.map((name) => [name, reserve(4 * capacity[layer])]));
      const starts = reserve(4 * mostCells(capacity[layer]));
      const grid = grids + GRID_BYTES * index;
      this.#regions[layer] = { grid, starts, current: columns(), draft: columns() };
    });
    this.bytes = size;
    this.wraps = rules.header.geometry.edges === "wrap";
  }

  /** The word of an input. */
  slot(name: string): number {
    let address = this.#slots.get(name);
    if (address === undefined) {
      if (this.#slots.size === SLOTS) throw new RangeError(`No slot is left for ${name}.`);
      this.#slots.set(name, address = this.#firstSlot + 4 * this.#slots.size);
    }
    return address;
  }

  slotOf(node: Node): number {
    return this.slot(isTotal(node) ? `$total ${node.id}` : node.name);
  }

  grid(layer: LayerName): number {
    return this.#regions[layer].grid;
  }

  /** The byte offset of the first row of each cell, and of the end. */
  starts(layer: LayerName): number {
    return this.#regions[layer].starts;
  }

  column(layer: LayerName, copy: Copy, name: string): number {
    return this.#regions[layer][copy].get(name)!;
  }
}

const MOST_LAYOUTS = 4;
const layouts = new WeakMap<Rules, Map<string, Layout>>();

/** Worlds of like size share one, and so share their code. Pages never touched cost nothing. */
export function layoutFor(rules: Rules, room: Readonly<Record<LayerName, number>>): Layout {
  const sizes = LAYERS.map((layer) => 2 ** (32 - Math.clz32(Math.max(1024, room[layer]) - 1)));
  const known = layouts.get(rules) ?? new Map<string, Layout>();
  layouts.set(rules, known);
  const key = sizes.join();
  if (!known.has(key)) {
    if (known.size === MOST_LAYOUTS) known.delete(known.keys().next().value!);
    const [prey, predators, obstacles] = sizes;
    known.set(key, new Layout(rules, { prey, predators, obstacles }));
  }
  return known.get(key)!;
}
