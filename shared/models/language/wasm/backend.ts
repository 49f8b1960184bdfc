/** Runs a file's programs as WebAssembly, on any number of threads. */
import { FEWEST_TO_SHARE, PAGE_BYTES } from "../../../engine/kernel/kernel.ts";
import { requireSimd } from "../../../engine/kernel/support.ts";
import { type LayerName, LAYERS } from "../../../engine/model.ts";
import { type ChunkWork, instantiate, type ParallelFor } from "../../../engine/thread_pool.ts";
import type { ThreadPool } from "../../../engine/thread_pool.ts";
import { type Program, SCRATCH } from "../ir/program.ts";
import type { Backend } from "../world/backend.ts";
import { CONTROL, type Layout, MAX_CHUNKS, MAX_PARTS } from "../world/layout.ts";
import { assemble, type Code } from "./assembler.ts";
import { programCode } from "./program.ts";
import { sortCode } from "./sort.ts";

/** Chunks are whole cache lines, and long enough that claiming one costs nothing. */
const CHUNK_UNIT = 64;

/** Addresses are constants in the code, so each layout has modules of its own. */
const compiled = new WeakMap<Layout, WebAssembly.Module[]>();

function pagesOf({ bytes }: Layout): number {
  return Math.ceil(bytes / PAGE_BYTES);
}

/** The first tasks sort the layers, and the rest are the programs. */
function moduleOf(layout: Layout, shared: boolean): WebAssembly.Module {
  const modules = compiled.get(layout) ?? [];
  compiled.set(layout, modules);
  if (modules[+shared] !== undefined) return modules[+shared];
  const { columns, programs } = layout.rules;
  const tasks: Code[] = [
    ...LAYERS.map((layer) => sortCode(layout, layer, columns[layer])),
    ...programs.map((program) => programCode(layout, program)),
  ];
  return modules[+shared] = new WebAssembly.Module(assemble(tasks, pagesOf(layout), shared));
}

export class WasmBackend implements Backend {
  readonly buffer: ArrayBufferLike;
  readonly #layout: Layout;
  readonly #words: Int32Array;
  readonly #work: ChunkWork;
  readonly #pool: ThreadPool | undefined;
  readonly #spread: ParallelFor | undefined;

  constructor(layout: Layout, pool?: ThreadPool) {
    requireSimd();
    this.#layout = layout;
    this.#pool = layout.capacity.prey >= FEWEST_TO_SHARE ? pool : undefined;
    const [pages, shared] = [pagesOf(layout), this.#pool !== undefined];
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared });
    const module = moduleOf(layout, shared);
    this.buffer = memory.buffer;
    this.#words = new Int32Array(this.buffer);
    this.#work = instantiate(module, memory);
    this.#spread = this.#pool?.enlist(module, memory, this.#work);
  }

  run(program: Program, first: number, end: number): void {
    const words = this.#words;
    const rows = end - first;
    const most = this.#threadsFor(rows) > 1 ? MAX_CHUNKS : 1;
    const size = CHUNK_UNIT * Math.ceil(rows / most / CHUNK_UNIT);
    words[CONTROL.first / 4] = 4 * first;
    words[CONTROL.end / 4] = 4 * end;
    words[CONTROL.chunk / 4] = 4 * size;
    this.#do(LAYERS.length + this.#layout.rules.programs.indexOf(program), Math.ceil(rows / size));
  }

  sort(layer: LayerName, rows: number, cells: number): number {
    const words = this.#words;
    const parts = Math.min(MAX_PARTS, this.#threadsFor(rows));
    const bounds = CONTROL.bounds / 4;
    // The draft is nearly sorted already, so evenly spaced rows give parts of nearly equal size.
    for (let part = 1; part < parts; part++) {
      const row = Math.floor((rows * part) / parts);
      const cell = words[this.#layout.column(layer, "draft", SCRATCH.cell) / 4 + row];
      words[bounds + part] = Math.max(words[bounds + part - 1], cell);
    }
    words[bounds + parts] = cells;
    words[CONTROL.end / 4] = 4 * rows;
    this.#do(LAYERS.indexOf(layer), parts);
    return words[this.#layout.starts(layer) / 4 + cells] / 4;
  }

  #threadsFor(rows: number): number {
    return rows < FEWEST_TO_SHARE ? 1 : this.#pool?.threads ?? 1;
  }

  #do(task: number, chunks: number): void {
    if (chunks > 1) this.#spread!(task, chunks);
    else this.#work(task, 0);
  }
}
