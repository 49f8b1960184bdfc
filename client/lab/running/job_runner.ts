/** A job runs in a worker, so that its bookkeeping and statistics never hold up the page. */
import { spreadsheetText } from "../../../shared/csv/write.ts";
import { Dispatcher, type Failure, type Progress } from "../../../shared/lab/dispatcher.ts";
import type { Task } from "../../../shared/lab/executor.ts";
import type { Findings, Row, Section } from "../../../shared/lab/findings.ts";
import { tableCsv } from "../../../shared/lab/table_csv.ts";
import type { Attempt, Json } from "../../../shared/lab/task.ts";
import type { Rpc } from "../../../shared/runtime/rpc.ts";
import type { Design } from "../design.ts";
import { planFor } from "../plans/plan_for.ts";
import { RunStore } from "../store/run_store.ts";

/** The pause after an update: at least this long, and this many times what it took to make. */
const [PAUSE_MS, PAUSE_FACTOR] = [250, 10];
/** A figure's layer is thinned to about this many dots, and a table or a list cut to its start. */
const [MAX_DOTS, MAX_ROWS] = [1000, 100];

/** The findings so far, as much as the page shows of them. */
export interface Preview {
  readonly title: string;
  readonly summary: string;
  readonly cautions: readonly string[];
  readonly sections: readonly Section[];
  /** The names of what can be downloaded. */
  readonly files: readonly string[];
  /** The scenario of the fittest, from an evolution. */
  readonly best?: string;
  readonly failures: readonly Failure[];
  /** Why its runs are not kept on the device, or "" if they are. */
  readonly storageProblem: string;
}

export interface JobUpdate {
  readonly preview: Preview;
  /** The runs that no earlier update had. */
  readonly rows: readonly Row[];
  readonly progress: Progress;
  readonly final: boolean;
}

/** What the page calls in the worker that holds a `JobRunner`. */
export interface JobMethods {
  runJob: JobRunner["run"];
  fileText: JobRunner["fileText"];
}

/** What that worker calls in the page. */
export interface JobListener {
  /** The experiment is in the store, where it has this many runs by other code. */
  opened(outdated: number): void;
  perform(task: Task, progress: Progress): Promise<Attempt<Json>>;
  update(update: JobUpdate): void;
}

function abridged({ heading, parts }: Section): Section {
  return {
    heading,
    parts: parts.map((part) => {
      if (typeof part === "string" || "listing" in part) return part;
      if (!("layers" in part)) return { ...part, rows: part.rows.slice(0, MAX_ROWS) };
      const layers = part.layers.map((layer) => {
        if (layer.mark !== "dot") return layer;
        const stride = Math.ceil(layer.rows.length / MAX_DOTS);
        return { ...layer, rows: layer.rows.filter((_, at) => at % stride === 0) };
      });
      const thinned = part.layers.some((one) => one.mark === "dot" && one.rows.length > MAX_DOTS);
      const note = thinned ? " A sample of the dots is drawn." : "";
      return { ...part, layers, caption: part.caption + note };
    }),
  };
}

/** Runs one job. Its tasks go to the page, which has the pool. */
export class JobRunner {
  readonly #sentRows = new Set<string>();
  readonly #store = new RunStore(() => this.#dispatcher.progress.done);
  #dispatcher!: Dispatcher;
  #findings?: () => Findings;
  #timer?: ReturnType<typeof setTimeout>;
  #nextUpdateAt = 0;

  constructor(private readonly page: Rpc<JobListener>) {}

  /** One of the preview's files, as it stands now. */
  fileText(name: string): string {
    const { tables, files } = this.#findings!();
    const table = tables.find((table) => `${table.name}.csv` === name);
    return table ? spreadsheetText(tableCsv(table)) : files![name];
  }

  /** @param capacity How many tasks the page is given at once. */
  async run(design: Design, capacity: number): Promise<void> {
    const plan = planFor(design);
    const { job, table } = plan;
    await this.#store.open(design, plan);
    this.page.notify("opened", this.#store.outdated);
    const dispatcher = this.#dispatcher = new Dispatcher({
      capacity,
      perform: (task) => this.page.call("perform", task, this.#dispatcher.progress),
    }, this.#store);
    const findings = await dispatcher.run(job, (soFar) => {
      this.#findings = soFar;
      const wait = this.#nextUpdateAt - performance.now();
      this.#timer ??= setTimeout(() => this.#sendUpdate(table, false), wait);
    });
    await this.#store.save();
    clearTimeout(this.#timer);
    this.#findings = () => findings!;
    this.#sendUpdate(table, true);
  }

  #sendUpdate(table: string, final: boolean): void {
    const began = performance.now();
    const { title, summary, cautions = [], sections, tables, files = {} } = this.#findings!();
    const { progress, failures } = this.#dispatcher;
    const rows = tables.find(({ name }) => name === table)!.rows.filter((row) => {
      const key = JSON.stringify(row);
      return !this.#sentRows.has(key) && this.#sentRows.add(key);
    });
    const preview = {
      title,
      summary,
      cautions,
      sections: sections.map(abridged),
      files: [...tables.map(({ name }) => `${name}.csv`), ...Object.keys(files)],
      best: files["best.json"],
      failures: failures.slice(0, MAX_ROWS),
      storageProblem: this.#store.problem,
    };
    this.page.notify("update", { preview, rows, progress, final });
    const now = performance.now();
    this.#nextUpdateAt = now + Math.max(PAUSE_MS, PAUSE_FACTOR * (now - began));
    this.#timer = undefined;
  }
}
