/** The worker that holds a job, so that its bookkeeping and statistics never hold up the page. */
import { spreadsheetText } from "../../../shared/csv/write.ts";
import { Dispatcher, type Failure, type Progress } from "../../../shared/lab/dispatcher.ts";
import type { Task } from "../../../shared/lab/executor.ts";
import type { Findings, Row, Section } from "../../../shared/lab/findings.ts";
import { tableCsv } from "../../../shared/lab/table_csv.ts";
import type { Attempt, Json } from "../../../shared/lab/task.ts";
import type { Design } from "../design.ts";
import { planFor } from "../plans/plan_for.ts";
import { RunStore } from "../store/run_store.ts";

/** The least time between two digests, and how many times its own cost each is followed by. */
const [REST_MS, REST_FACTOR] = [250, 10];
/** A figure's layer is thinned to about this many dots, and a table or a list cut to its start. */
const [MOST_DOTS, MOST_ROWS] = [1000, 100];

export type Order =
  | { readonly type: "start"; readonly design: Design; readonly capacity: number }
  | { readonly type: "answer"; readonly key: string; readonly attempt: Attempt<Json> }
  | { readonly type: "file"; readonly name: string };

/** The findings so far, as much as the page shows of them. */
export interface Digest {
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
  readonly unstored: string;
}

export type News =
  /** The experiment is in the store, where it has this many runs by other code. */
  | { readonly type: "opened"; readonly outdated: number }
  | { readonly type: "task"; readonly task: Task; readonly progress: Progress }
  | {
    readonly type: "digest";
    readonly digest: Digest;
    /** The runs that no earlier digest had. */
    readonly rows: readonly Row[];
    readonly progress: Progress;
    readonly final: boolean;
  }
  | { readonly type: "file"; readonly name: string; readonly text: string }
  | { readonly type: "broken"; readonly problem: string };

function lightened({ heading, parts }: Section): Section {
  return {
    heading,
    parts: parts.map((part) => {
      if (typeof part === "string") return part;
      if (!("layers" in part)) return { ...part, rows: part.rows.slice(0, MOST_ROWS) };
      const layers = part.layers.map((layer) => {
        if (layer.mark !== "dot") return layer;
        const stride = Math.ceil(layer.rows.length / MOST_DOTS);
        return { ...layer, rows: layer.rows.filter((_, at) => at % stride === 0) };
      });
      const thinned = part.layers.some((one) => one.mark === "dot" && one.rows.length > MOST_DOTS);
      const note = thinned ? " A sample of the dots is drawn." : "";
      return { ...part, layers, caption: part.caption + note };
    }),
  };
}

/** Runs one job, whose tasks the page has done. */
export class Conductor {
  readonly #answers = new Map<string, (attempt: Attempt<Json>) => void>();
  readonly #told = new Set<string>();
  readonly #store = new RunStore(() => this.#dispatcher.progress.done);
  #dispatcher!: Dispatcher;
  #findings?: () => Findings;
  #timer?: ReturnType<typeof setTimeout>;
  #restUntil = 0;

  constructor(private readonly tell: (news: News) => void) {}

  obey(order: Order): void {
    if (order.type === "start") {
      this.#run(order.design, order.capacity)
        .catch((error) => this.tell({ type: "broken", problem: String(error.message ?? error) }));
    } else if (order.type === "answer") {
      this.#answers.get(order.key)!(order.attempt);
      this.#answers.delete(order.key);
    } else {
      const { name } = order;
      const { tables, files } = this.#findings!();
      const table = tables.find((table) => `${table.name}.csv` === name);
      const text = table ? spreadsheetText(tableCsv(table)) : files![name];
      this.tell({ type: "file", name, text });
    }
  }

  async #run(design: Design, capacity: number): Promise<void> {
    const plan = planFor(design);
    const { job, table } = plan;
    await this.#store.open(design, plan);
    this.tell({ type: "opened", outdated: this.#store.outdated });
    const dispatcher = this.#dispatcher = new Dispatcher({
      capacity,
      perform: (task) =>
        new Promise((answer) => {
          this.#answers.set(task.key, answer);
          this.tell({ type: "task", task, progress: dispatcher.progress });
        }),
    }, this.#store);
    const findings = await dispatcher.run(job, (soFar) => {
      this.#findings = soFar;
      const wait = this.#restUntil - performance.now();
      this.#timer ??= setTimeout(() => this.#digest(table, false), wait);
    });
    await this.#store.save();
    clearTimeout(this.#timer);
    this.#findings = () => findings!;
    this.#digest(table, true);
  }

  #digest(table: string, final: boolean): void {
    const began = performance.now();
    const { title, summary, cautions = [], sections, tables, files = {} } = this.#findings!();
    const { progress, failures } = this.#dispatcher;
    const rows = tables.find(({ name }) => name === table)!.rows.filter((row) => {
      const key = JSON.stringify(row);
      return !this.#told.has(key) && this.#told.add(key);
    });
    const digest = {
      title,
      summary,
      cautions,
      sections: sections.map(lightened),
      files: [...tables.map(({ name }) => `${name}.csv`), ...Object.keys(files)],
      best: files["best.json"],
      failures: failures.slice(0, MOST_ROWS),
      unstored: this.#store.problem,
    };
    this.tell({ type: "digest", digest, rows, progress, final });
    const now = performance.now();
    this.#restUntil = now + Math.max(REST_MS, REST_FACTOR * (now - began));
    this.#timer = undefined;
  }
}
