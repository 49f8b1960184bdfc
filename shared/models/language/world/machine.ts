/** Runs programs, with the totals that they need, and keeps each layer sorted by cell. */
import type { Agents } from "../../../engine/agents.ts";
import { type LayerName, LAYERS } from "../../../engine/model.ts";
import type { Node } from "../ir/graph.ts";
import { INPUT, type Program, SCRATCH } from "../ir/program.ts";
import type { Rules } from "../lower/rules.ts";
import type { Backend } from "./backend.ts";
import { product } from "./grid.ts";
import type { Layout } from "./layout.ts";
import { type Column, Memory } from "./memory.ts";
import type { Plan } from "./plan.ts";

/** One layer. It is changed in its draft, which `commit` then sorts into the table. */
export class Layer {
  readonly table: Agents & { count: number };
  /** The rows of the draft, those that are to be dropped among them. */
  rows = 0;
  cells = 1;
  readonly #countInput: string;

  constructor(private readonly machine: Machine, readonly name: LayerName) {
    this.table = machine.memory.table(name);
    this.#countInput = INPUT.count(name);
  }

  current(column: string): Column {
    return this.machine.memory.column(this.name, "current", column);
  }

  draft(column: string): Column {
    return this.machine.memory.column(this.name, "draft", column);
  }

  get columns(): readonly string[] {
    return this.machine.rules.columns[this.name];
  }

  /** Makes the draft from the table by a program, or else as a copy. */
  open(step?: Program): void {
    const rows = this.rows = this.table.count;
    if (step !== undefined) return this.machine.run(step, 0, rows);
    for (const name of this.columns) this.draft(name).set(this.current(name).subarray(0, rows));
    this.file();
  }

  /** Call after positions in the draft have been written by hand. */
  file(first = 0): void {
    this.machine.run(this.machine.rules.file[this.name], first, this.rows);
  }

  /** Adds a row to the draft, as a copy of another or else of zeros, and returns it. */
  append(id: number, like?: number): number {
    const row = this.rows;
    if (row === this.draft("id").length) {
      throw new RangeError(`There is no room for more than ${row} ${this.name}.`);
    }
    for (const name of this.columns) {
      const column = this.draft(name);
      column[row] = like === undefined ? 0 : column[like];
    }
    this.draft("id")[row] = id;
    return this.rows++;
  }

  drop(row: number): void {
    this.draft(SCRATCH.cell)[row] = this.cells;
  }

  commit(): void {
    this.table.count = this.machine.backend.sort(this.name, this.rows, this.cells);
    this.machine.memory.setInput(this.#countInput, this.table.count);
  }
}

export class Machine {
  readonly rules: Rules;
  readonly memory: Memory;
  readonly layers: Readonly<Record<LayerName, Layer>>;

  constructor(layout: Layout, readonly backend: Backend) {
    this.rules = layout.rules;
    this.memory = new Memory(layout, backend.buffer);
    const [prey, predators, obstacles] = LAYERS.map((name) => new Layer(this, name));
    this.layers = { prey, predators, obstacles };
  }

  /** Takes on a plan's parameters and grids. */
  follow(plan: Plan): void {
    for (const [name, value] of plan.inputs) this.memory.setInput(name, value);
    for (const layer of Object.values(this.layers)) {
      const grid = plan.grid(layer.name);
      this.memory.setGrid(layer.name, grid);
      layer.cells = product(grid.cells);
      layer.open();
      layer.commit();
    }
  }

  run(program: Program, first: number, end: number): void {
    if (first === end) return;
    if (program.totals.length > 0) this.prepare(program.totals);
    this.backend.run(program, first, end);
  }

  /** Works out totals, of the agents as they stand. */
  prepare(totals: readonly Node[], done: Set<Node> = new Set()): void {
    for (const total of totals) {
      if (done.has(total)) continue;
      done.add(total);
      const program = this.rules.shares.get(total)!;
      const layer = this.layers[total.layer];
      const { count } = layer.table;
      this.prepare(program.totals, done);
      if (count > 0) this.backend.run(program, 0, count);
      const shares = layer.draft(SCRATCH.share) as Float32Array;
      this.memory.setTotal(
        total,
        total.op === "totalSum" ? sumOf(shares, count) : leastOf(shares, count),
      );
    }
  }
}

function sumOf(values: Float32Array, count: number): number {
  let sum = 0;
  for (let row = 0; row < count; row++) sum += values[row];
  return sum;
}

function leastOf(values: Float32Array, count: number): number {
  let least = Infinity;
  for (let row = 0; row < count; row++) if (values[row] < least) least = values[row];
  return least;
}
