import type { LayerName } from "../../../engine/model.ts";
import { Interpreter } from "../ir/interpreter.ts";
import { type Program, SCRATCH } from "../ir/program.ts";
import type { Backend } from "./backend.ts";
import type { Layout } from "./layout.ts";
import { Memory } from "./memory.ts";

/** Runs a file's programs in the interpreter. It defines the results, and no arena uses it. */
export class PlainBackend implements Backend {
  readonly buffer: ArrayBuffer;
  readonly #memory: Memory;

  constructor(layout: Layout) {
    this.buffer = new ArrayBuffer(layout.bytes);
    this.#memory = new Memory(layout, this.buffer);
  }

  run({ layer, source, outputs }: Program, first: number, end: number): void {
    const interpreter = new Interpreter(this.#memory);
    const columns = [...outputs.keys()].map((name) => this.#memory.column(layer, "draft", name));
    for (let row = first; row < end; row++) {
      interpreter.focus(source, row);
      const values = [...outputs.values()].map((node) => interpreter.value(node));
      columns.forEach((column, index) => column[row] = values[index]);
    }
  }

  sort(layer: LayerName, rows: number, cells: number): number {
    const memory = this.#memory;
    const cell = memory.column(layer, "draft", SCRATCH.cell);
    const order = Array.from({ length: rows }, (_, row) => row).filter((row) => cell[row] < cells)
      .sort((a, b) => cell[a] - cell[b]);
    for (const name of memory.layout.rules.columns[layer]) {
      const draft = memory.column(layer, "draft", name);
      memory.column(layer, "current", name).set(order.map((row) => draft[row]));
    }
    return order.length;
  }
}
