import { fromBase64 } from "../base64.ts";
import { type ChunkWork, instantiate, type ParallelFor, type ThreadPool } from "../thread_pool.ts";
import * as at from "./layout.ts";
import { requireSimd } from "./support.ts";

export const PAGE_BYTES = 65536;
/** Arrays start on a cache line, and may be read this far past their end. */
const LINE_WORDS = 16;
/** With fewer agents, waking another thread costs more than it saves. */
export const FEWEST_TO_SHARE = 4000;
/** Pads the last group of four cells, so that it is in no part of the sort. */
const NO_CELL = 0x7fffffff;

/** A compiled kernel in base64, once for memory that threads share and once for plain memory. */
export interface KernelCode {
  readonly shared: string;
  readonly unshared: string;
}

export interface KernelPlan<Region extends string> {
  /** The most agents, the four-byte fields of each, and the most cells. */
  readonly capacity: number;
  readonly fields: number;
  readonly cells: number;
  /** The model's own arrays, with their lengths in words. Pages never touched cost nothing. */
  readonly regions: Readonly<Record<Region, number>>;
}

const modules = new Map<string, WebAssembly.Module>();

/** Compiles a kernel, once for each thread. */
export function compile(base64: string): WebAssembly.Module {
  let module = modules.get(base64);
  if (module === undefined) {
    module = new WebAssembly.Module(fromBase64(base64)!);
    modules.set(base64, module);
  }
  return module;
}

/** A WebAssembly kernel with its memory: agents that it keeps sorted by cell, and its own arrays. */
export class Kernel<Region extends string> {
  /** The whole memory, as whole numbers and as floats. */
  readonly words: Int32Array;
  readonly reals: Float32Array;
  /** The index in `words` at which each of the model's arrays starts. */
  readonly regions = {} as Record<Region, number>;
  /** The cell of each row of the draft. */
  readonly cellOf: Int32Array;
  /** The first row of each cell, then the count. */
  readonly starts: Int32Array;
  readonly #capacity: number;
  readonly #work: ChunkWork;
  readonly #spread: ParallelFor | undefined;
  readonly #pool: ThreadPool | undefined;

  constructor(code: KernelCode, plan: KernelPlan<Region>, pool?: ThreadPool) {
    requireSimd();
    let size = at.HEADER_WORDS;
    const padded = (words: number) => (Math.ceil(words / LINE_WORDS) + 1) * LINE_WORDS;
    const reserve = (words: number) => (size += padded(words)) - padded(words);
    // An odd number of lines, so that one row's fields do not compete for one cache set.
    const stride = padded(plan.capacity) | LINE_WORDS;
    const addresses = [
      [at.CURRENT, reserve(plan.fields * stride)],
      [at.DRAFT, reserve(plan.fields * stride)],
      [at.CELL_OF, reserve(plan.capacity)],
      [at.ORDER, reserve(plan.capacity)],
      [at.STARTS, reserve(plan.cells + 1)],
    ];
    for (const name in plan.regions) this.regions[name] = reserve(plan.regions[name]);

    this.#pool = plan.capacity >= FEWEST_TO_SHARE ? pool : undefined;
    const shared = this.#pool !== undefined;
    const pages = Math.ceil((4 * size) / PAGE_BYTES);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared });
    const module = compile(shared ? code.shared : code.unshared);
    this.#work = instantiate(module, memory);
    this.#spread = this.#pool?.enlist(module, memory, this.#work);
    this.#capacity = plan.capacity;
    this.words = new Int32Array(memory.buffer);
    this.reals = new Float32Array(memory.buffer);
    this.words[at.FIELDS] = plan.fields;
    this.words[at.STRIDE] = 4 * stride;
    for (const [word, index] of addresses) this.words[word] = 4 * index;
    this.cellOf = new Int32Array(memory.buffer, this.words[at.CELL_OF], plan.capacity + 4);
    this.starts = new Int32Array(memory.buffer, this.words[at.STARTS], plan.cells + 1);
  }

  /** How many threads a task is spread over at present. */
  get threads(): number {
    return this.words[at.COUNT] < FEWEST_TO_SHARE ? 1 : this.#pool?.threads ?? 1;
  }

  /** One field of every agent, as they stand or in the draft. */
  field(buffer: "current" | "draft", index: number): Float32Array {
    const start = this.words[buffer === "current" ? at.CURRENT : at.DRAFT];
    const offset = start + index * this.words[at.STRIDE];
    return new Float32Array(this.words.buffer, offset, this.#capacity);
  }

  /** Tells the kernel where one of the model's arrays is, in the header word given. */
  point(word: number, region: Region): void {
    this.words[word] = 4 * this.regions[region];
  }

  /** Does every chunk of a task. */
  run(task: number, chunks: number): void {
    if (chunks > 1 && this.threads > 1) return this.#spread!(task, chunks);
    for (let chunk = 0; chunk < chunks; chunk++) this.#work(task, chunk);
  }

  /** Sorts the draft by `cellOf` into the current arrays, keeping the order within each cell. */
  sort(cells: number): void {
    const { words, cellOf } = this;
    const count = words[at.COUNT];
    const parts = Math.min(at.MAX_PARTS, this.threads);
    cellOf.fill(NO_CELL, count, count + 4);
    // The draft is nearly sorted already, so evenly spaced rows give parts of nearly equal size.
    for (let part = 1; part < parts; part++) {
      const cell = cellOf[Math.floor((count * part) / parts)];
      words[at.BOUNDS + part] = Math.max(words[at.BOUNDS + part - 1], cell);
    }
    words[at.BOUNDS + parts] = cells;
    this.run(at.SORT, parts);
  }
}
