import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { csvRow } from "../../shared/csv/write.ts";
import { Dispatcher, type Progress, type Results } from "../../shared/lab/dispatcher.ts";
import type { Executor } from "../../shared/lab/executor.ts";
import type { Findings } from "../../shared/lab/findings.ts";
import {
  type Column,
  rawColumns,
  type RawRequest,
  type RawTable,
  type Sink,
} from "../../shared/lab/raw/mod.ts";
import { RUN } from "../../shared/lab/run_task.ts";
import type { SweepJob } from "../../shared/lab/sweep/mod.ts";
import { resultKey } from "../../shared/lab/task_code.ts";
import { fingerprint } from "../../shared/lab/task_key.ts";
import { VERSION } from "../version.ts";
import { OutputFiles } from "./output_file.ts";
import type { RawListing } from "./outputs.ts";
import { partPath, type RawTask } from "./raw_parts.ts";
import type { Outcome } from "./run_in_folder.ts";

/** In a results folder, until the tables are whole. */
export const PARTS_FOLDER = ".raw-parts";
const READ_BYTES = 1 << 18;

/** Hands on a file's lines, each with a prefix. */
function copyLines(path: string, prefix: string, sink: Sink): void {
  using file = Deno.openSync(path);
  const [bytes, decoder] = [new Uint8Array(READ_BYTES), new TextDecoder()];
  let rest = "";
  for (let count; (count = file.readSync(bytes)) !== null;) {
    const lines = (rest + decoder.decode(bytes.subarray(0, count), { stream: true })).split("\n");
    rest = lines.pop()!;
    if (lines.length > 0) sink(`${prefix}${lines.join(`\n${prefix}`)}\n`);
  }
}

/**
 * A sweep's raw tables. Each run leaves its rows in the results folder, and they are joined in the
 * order of `runs.csv` at the end. So the tables do not depend on threads or interruptions.
 */
export class RawSweep {
  readonly #root: string;
  readonly #parts: string;

  /** @param out The results folder. */
  constructor(
    private readonly job: SweepJob,
    private readonly request: RawRequest,
    private readonly pathOf: (table: RawTable) => string,
    out: string,
  ) {
    this.#root = join(out, PARTS_FOLDER);
    this.#parts = join(this.#root, fingerprint([VERSION, request]).slice(0, 16));
  }

  /** For the manifest. */
  get listing(): RawListing[] {
    return this.request.tables.map((table) => {
      const columns = this.#columnsOf(table);
      return {
        table,
        file: basename(this.pathOf(table)),
        columns: columns.map(([name]) => name),
        units: Object.fromEntries(columns),
      };
    });
  }

  /** @param pool Of threads that are named `RAW_THREAD`. */
  executor(pool: Executor): Executor {
    const [folder, request] = [this.#parts, this.request];
    Deno.mkdirSync(folder, { recursive: true });
    return {
      capacity: pool.capacity,
      perform: (task) => pool.perform({ ...task, folder, request } as RawTask),
    };
  }

  /** The stored results, but for those of runs whose rows are not there. */
  results(stored: Results): Results {
    const written = (key: string) =>
      this.request.tables.every((table) => existsSync(partPath(this.#parts, key, table)));
    return {
      get: (key) => written(key) ? stored.get(key) : undefined,
      set: (key, result) => stored.set(key, result),
    };
  }

  /**
   * Does the runs whose rows are not there, for a sweep whose means came from other machines.
   *
   * @param watch As for `runInFolder`.
   */
  async runAgain(
    pool: Executor,
    stored: Results,
    signal: AbortSignal,
    watch: (progress: Progress) => Disposable,
  ): Promise<Outcome> {
    const results = { ...this.results(stored), set() {} };
    const dispatcher = new Dispatcher(this.executor(pool), results);
    const { progress } = dispatcher;
    signal.addEventListener("abort", () => dispatcher.stop());
    using _ = watch(progress);
    const findings = signal.aborted ? null : await dispatcher.run(this.job);
    return { findings, progress, failures: dispatcher.failures };
  }

  /**
   * Writes the tables and removes their parts.
   *
   * @param signal Stops it between two runs, with the parts kept. It then resolves to false.
   */
  async join({ tables: [runs] }: Findings, signal: AbortSignal): Promise<boolean> {
    const { job, request } = this;
    using files = new OutputFiles(request.tables, this.pathOf);
    for (const table of request.tables) {
      files.sinkOf(table)(csvRow(this.#columnsOf(table).map(([name]) => name)));
    }
    let pausedAt = performance.now();
    for (const row of runs.rows) {
      const key = resultKey(RUN.name, job.inputOf(row));
      for (const table of request.tables) {
        const prefix = `${row.setting},${row.seed},`;
        copyLines(partPath(this.#parts, key, table), prefix, files.sinkOf(table));
      }
      if (performance.now() - pausedAt < 100) continue;
      await new Promise((resolve) => setTimeout(resolve));
      if (signal.aborted) return false;
      pausedAt = performance.now();
    }
    files.finish();
    Deno.removeSync(this.#root, { recursive: true });
    return true;
  }

  #columnsOf(table: RawTable): Column[] {
    const own = rawColumns(table, this.job.plan.model.info, this.request);
    return [["setting", ""], ["seed", ""], ...own];
  }
}
