import { batch, signal } from "@preact/signals";
import { type Progress, secondsLeft } from "../../../shared/lab/dispatcher.ts";
import type { Task } from "../../../shared/lab/executor.ts";
import type { Row } from "../../../shared/lab/findings.ts";
import { TaskPool } from "../../../shared/lab/pool.ts";
import type { Attempt, Json } from "../../../shared/lab/task.ts";
import { WorkerRpc } from "../../../shared/runtime/rpc.ts";
import { download } from "../../kit/download.ts";
import type { Design } from "../design.ts";
import { experimentId, type Plan } from "../plans/plan.ts";
import { describeCrash, startWorker, workerCount } from "../start_worker.ts";
import { refreshExperiments } from "../store/stored.ts";
import type { JobListener, JobMethods, JobUpdate, Preview } from "./job_runner.ts";

/** Progress is shown no more often than this, however short the runs. */
const PROGRESS_MS = 100;
const TYPES: Readonly<Record<string, string>> = {
  csv: "text/csv;charset=utf-8",
  json: "application/json",
};

/** While `opening`, it loads its stored runs, and stops if it needs any other. */
type State = "opening" | "running" | "stopped" | "done" | "broken";

/** A design that runs in this browser, and its results so far. */
export class Experiment {
  readonly id: string;
  readonly state = signal<State>("running");
  /** How many of its stored runs are by other code, and so are not used. */
  readonly outdated = signal(0);
  readonly problem = signal("");
  readonly progress = signal<Progress>({ done: 0, reused: 0, failed: 0, cost: 0, worked: 0 });
  /** A row for each run or individual, in the order that they came. */
  readonly rows = signal<readonly Row[]>([]);
  readonly preview = signal<Preview | null>(null);

  readonly #pool = new TaskPool(workerCount(), startWorker, (why) => this.stop(describeCrash(why)));
  readonly #runner: WorkerRpc<JobMethods>;
  #spent = 0;
  #since = performance.now();
  #shownAt = 0;

  constructor(
    readonly design: Design,
    readonly plan: Plan,
    state: "opening" | "running" = "running",
  ) {
    this.id = experimentId(plan);
    this.state.value = state;
    if (state === "opening") this.#pool.pause();
    const methods: JobListener = {
      opened: (outdated) => {
        this.outdated.value = outdated;
        refreshExperiments();
      },
      perform: (task, progress) => this.#perform(task, progress),
      update: (update) => this.#update(update),
    };
    const onCrash = (message?: string) => new Error(describeCrash(message));
    this.#runner = new WorkerRpc(startWorker(), { methods, onCrash });
    // Twice as many tasks as there are workers, so that none waits for the runner.
    this.#runner.call("runJob", design, 2 * this.#pool.capacity).catch(this.#fail);
  }

  /** How long it has been running, less the stops. */
  get seconds(): number {
    const lately = this.state.value === "running" ? performance.now() - this.#since : 0;
    return (this.#spent + lately) / 1000;
  }

  get secondsLeft(): number | null {
    return secondsLeft(this.plan.job, this.progress.value, this.seconds);
  }

  stop(problem = ""): void {
    this.#halt("stopped", problem);
  }

  resume(): void {
    if (this.state.value !== "stopped") return;
    this.#since = performance.now();
    this.problem.value = "";
    this.state.value = "running";
    this.#pool.resume();
  }

  /** Downloads one of the preview's files, as it stands now. */
  save(name: string): void {
    const type = TYPES[name.split(".").at(-1)!] ?? "application/octet-stream";
    this.#runner.call("fileText", name)
      .then((text) => download(name, new Blob([text], { type })), this.#fail);
  }

  close(): void {
    this.#pool.pause();
    this.#runner.close();
  }

  #halt(state: "stopped" | "done" | "broken", problem = ""): void {
    this.#spent = 1000 * this.seconds;
    this.#pool.pause();
    this.problem.value = problem;
    this.state.value = state;
  }

  readonly #fail = ({ message }: Error): void => this.#halt("broken", message);

  #perform(task: Task, progress: Progress): Promise<Attempt<Json>> {
    if (this.state.value === "opening") this.stop();
    if (performance.now() - this.#shownAt >= PROGRESS_MS) {
      this.#shownAt = performance.now();
      this.progress.value = progress;
    }
    return this.#pool.perform(task);
  }

  #update({ preview, rows, progress, final }: JobUpdate): void {
    refreshExperiments();
    batch(() => {
      if (rows.length > 0) this.rows.value = this.rows.value.concat(rows);
      this.preview.value = preview;
      this.progress.value = progress;
      if (final) this.#halt("done");
    });
  }
}
