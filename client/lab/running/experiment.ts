import { batch, signal } from "@preact/signals";
import { type Progress, secondsLeft } from "../../../shared/lab/dispatcher.ts";
import type { Row } from "../../../shared/lab/findings.ts";
import { download } from "../../kit/download.ts";
import type { Design } from "../design.ts";
import { experimentId, type Plan } from "../plans/plan.ts";
import { startWorker } from "../start_worker.ts";
import { refreshExperiments } from "../store/stored.ts";
import type { Digest, News, Order } from "./job_runner.ts";
import { Pool, workerCount } from "./pool.ts";

/** Progress is shown no more often than this, however short the runs. */
const PROGRESS_MS = 100;

/** While `opening`, it takes its stored runs, and stops if it needs any other. */
type State = "opening" | "running" | "stopped" | "done" | "broken";

/** A design being carried out in this browser, and what it has found so far. */
export class Experiment {
  readonly id: string;
  readonly state = signal<State>("running");
  /** How many of its stored runs are by other code, and so are not used. */
  readonly outdated = signal(0);
  readonly problem = signal("");
  readonly progress = signal<Progress>({ done: 0, reused: 0, failed: 0, cost: 0, worked: 0 });
  /** A row for each run or individual, in the order that they came. */
  readonly rows = signal<readonly Row[]>([]);
  readonly digest = signal<Digest | null>(null);

  readonly #pool = new Pool(workerCount(), (problem) => this.stop(problem));
  readonly #conductor = startWorker((problem) => this.#leave("broken", problem));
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
    if (state === "opening") this.#pool.stop();
    this.#conductor.onmessage = ({ data }) => this.#hear(data);
    // Twice as many as there are workers, so that none waits for the conductor.
    this.#order({ type: "start", design, capacity: 2 * this.#pool.size });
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
    this.#leave("stopped", problem);
  }

  resume(): void {
    if (this.state.value !== "stopped") return;
    this.#since = performance.now();
    this.problem.value = "";
    this.state.value = "running";
    this.#pool.resume();
  }

  /** Downloads one of the digest's files, as it stands now. */
  save(name: string): void {
    this.#order({ type: "file", name });
  }

  close(): void {
    this.#pool.stop();
    this.#conductor.onmessage = null;
    this.#conductor.terminate();
  }

  #leave(state: "stopped" | "done" | "broken", problem = ""): void {
    this.#spent = 1000 * this.seconds;
    this.#pool.stop();
    this.problem.value = problem;
    this.state.value = state;
  }

  #order(order: Order): void {
    this.#conductor.postMessage({ order });
  }

  #hear(news: News): void {
    switch (news.type) {
      case "opened":
        this.outdated.value = news.outdated;
        return void refreshExperiments();
      case "task": {
        if (this.state.value === "opening") this.stop();
        const { key } = news.task;
        this.#pool.perform(news.task)
          .then((attempt) => this.#order({ type: "answer", key, attempt }));
        if (performance.now() - this.#shownAt < PROGRESS_MS) return;
        this.#shownAt = performance.now();
        this.progress.value = news.progress;
        return;
      }
      case "digest":
        refreshExperiments();
        return batch(() => {
          if (news.rows.length > 0) this.rows.value = this.rows.value.concat(news.rows);
          this.digest.value = news.digest;
          this.progress.value = news.progress;
          if (news.final) this.#leave("done");
        });
      case "file": {
        const type = news.name.endsWith(".csv") ? "text/csv;charset=utf-8" : "application/json";
        return download(news.name, new Blob([news.text], { type }));
      }
      case "broken":
        return this.#leave("broken", news.problem);
    }
  }
}
