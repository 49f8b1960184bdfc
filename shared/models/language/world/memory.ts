/** A world's memory, as typed arrays. */
import type { Agents } from "../../../engine/agents.ts";
import type { LayerName } from "../../../engine/model.ts";
import type { Node } from "../ir/graph.ts";
import type { Environment } from "../ir/interpreter.ts";
import { columnType, type Copy, INPUT, POSITION, VELOCITY } from "../ir/program.ts";
import type { Grid } from "./grid.ts";
import { GRID, type Layout } from "./layout.ts";

export type Column = Float32Array | Int32Array;

const BUILT_IN: readonly string[] = ["id", ...POSITION, ...VELOCITY];

export class Memory implements Environment {
  readonly #words: Int32Array;
  readonly #reals: Float32Array;
  /** By their addresses. */
  readonly #columns = new Map<number, Column>();

  constructor(readonly layout: Layout, buffer: ArrayBufferLike) {
    this.#words = new Int32Array(buffer);
    this.#reals = new Float32Array(buffer);
  }

  get period(): number {
    return this.layout.wraps ? this.input("width") : Infinity;
  }

  input(name: string): number {
    return (name === INPUT.key ? this.#words : this.#reals)[this.layout.slot(name) / 4];
  }

  setInput(name: string, value: number): void {
    (name === INPUT.key ? this.#words : this.#reals)[this.layout.slot(name) / 4] = value;
  }

  total(node: Node): number {
    return this.#reals[this.layout.slotOf(node) / 4];
  }

  setTotal(node: Node, value: number): void {
    this.#reals[this.layout.slotOf(node) / 4] = value;
  }

  count(layer: LayerName): number {
    return this.input(INPUT.count(layer));
  }

  column(layer: LayerName, copy: Copy, name: string): Column {
    const address = this.layout.column(layer, copy, name);
    let column = this.#columns.get(address);
    if (column === undefined) {
      const all = columnType(name) === "int" ? this.#words : this.#reals;
      column = all.subarray(address / 4, address / 4 + this.layout.capacity[layer]);
      this.#columns.set(address, column);
    }
    return column;
  }

  /** A layer as it stands, with a count of 0. */
  table(layer: LayerName): Agents & { count: number } {
    const names = this.layout.rules.columns[layer];
    const entries = (builtIn: boolean) =>
      names.filter((name) => BUILT_IN.includes(name) === builtIn)
        .map((name) => [name, this.column(layer, "current", name)]);
    const { buffer, byteOffset, length } = this.column(layer, "current", "id");
    return {
      count: 0,
      ...Object.fromEntries(entries(true)),
      id: new Uint32Array(buffer, byteOffset, length),
      fields: Object.fromEntries(entries(false)),
    };
  }

  setGrid(layer: LayerName, { cells, extent, side, slack }: Grid): void {
    const [reals, { wraps }] = [this.#reals, this.layout];
    const at = (field: keyof typeof GRID) => (this.layout.grid(layer) + GRID[field]) / 4;
    const scale = cells.map((count, axis) => count / extent[axis]);
    [0, 1, 0, 1, 2, 2, 2, 2].forEach((axis, lane) => {
      if (axis >= cells.length) return;
      // The far ends of a window come negated, so that one minimum finds both ends.
      reals[at("scale") + lane] = lane % 4 < 2 ? scale[axis] : -scale[axis];
      reals[at("lowest") + lane] = wraps ? -cells[axis] : 0;
      reals[at("highest") + lane] = (wraps ? 2 : 1) * cells[axis] - 1;
    });
    this.#words.set(cells, at("cells"));
    reals.set(extent, at("period"));
    reals[at("side")] = side;
    reals[at("slack")] = slack;
    cells.forEach((count, axis) => {
      this.setInput(INPUT.cells(layer, axis), count);
      this.setInput(INPUT.scale(layer, axis), scale[axis]);
    });
  }
}
