import { type Executor, throughJson } from "./executor.ts";
import type { Findings } from "./findings.ts";
import type { Job } from "./job.ts";
import type { Attempt, Json, Lab, TaskKind } from "./task.ts";
import { codeOf, resultKey } from "./task_code.ts";
import { canonicalJson } from "./task_key.ts";

/**
 * Results by keys that change with a task and with the code that does it. A `Map` is one. Failures
 * are not kept, so they are tried again.
 */
export interface Results {
  get(key: string): Json | undefined | Promise<Json | undefined>;
  set(key: string, result: Json): unknown;
}

export interface Failure {
  readonly kind: string;
  readonly input: Json;
  readonly error: string;
}

/** Counts of the tasks that have been answered. Costs are in the nanoseconds of `TaskKind.cost`. */
export interface Progress {
  /** All of them, the failed and the repeated too. Compare with `Job.tasks`. */
  done: number;
  /** Those answered by a stored result. */
  reused: number;
  failed: number;
  /** Of all of them. Compare with `Job.cost`. */
  cost: number;
  /** Of those that the executor did. */
  worked: number;
}

interface Waiting {
  readonly key: string;
  readonly kind: string;
  readonly input: unknown;
  readonly cost: number;
  readonly answer: (attempt: Attempt<Json>) => void;
}

function costOf<Input>(kind: TaskKind<Input>, input: Input): number {
  try {
    return kind.cost(input) || 0;
  } catch {
    return 0; // The task will fail for the same reason, and be reported then.
  }
}

/** Hands one job's tasks to an executor in the order asked for, each only once. */
export class Dispatcher implements Lab {
  readonly progress: Progress = { done: 0, reused: 0, failed: 0, cost: 0, worked: 0 };
  readonly #asked = new Map<string, Promise<Attempt<Json>>>();
  /** The keys that a stored result answered. */
  readonly #stored = new Set<string>();
  readonly #waiting: (Waiting | undefined)[] = [];
  readonly #failures: Failure[] = [];
  readonly #seeds = new Set<number>();
  readonly #code = new Set<string>();
  #next = 0;
  #running = 0;
  #stopped = false;
  #end?: { resolve(stopped: null): void; reject(error: unknown): void };

  constructor(
    private readonly executor: Executor,
    private readonly results: Results = new Map<string, Json>(),
  ) {
    executor.onRoom?.(() => this.#fill());
  }

  /** In an order that does not depend on which failed first. */
  get failures(): Failure[] {
    return this.#failures.map((failure) => ({ failure, text: canonicalJson(failure) }))
      .sort((a, b) => a.text < b.text ? -1 : 1).map(({ failure }) => failure);
  }

  /** Each `seed` that an input has had, from the least. */
  get seeds(): number[] {
    return [...this.#seeds].sort((a, b) => a - b);
  }

  /** The fingerprints of the code that its tasks have needed, sorted. See `codeOf`. */
  get code(): string[] {
    return [...this.#code].sort();
  }

  /** Resolves to null after `stop`. Rejects if the job, the executor or the store breaks down. */
  run(job: Job, onFindings?: (soFar: () => Findings) => void): Promise<Findings | null> {
    return new Promise<Findings | null>((resolve, reject) => {
      this.#end = { resolve, reject };
      job.run(this, onFindings).then(resolve, reject);
    }).finally(() => this.stop());
  }

  /** Starts no more tasks, and takes no more results. */
  stop(): void {
    this.#stopped = true;
    this.#end?.resolve(null);
  }

  async attempt<Input, Result>(
    kind: TaskKind<Input, Result>,
    input: Input,
  ): Promise<Attempt<Result>> {
    const key = resultKey(kind.name, input);
    const code = codeOf(kind.name, input);
    if (code !== undefined) this.#code.add(code);
    const cost = costOf(kind, input);
    const seed = (input as { seed?: unknown } | null)?.seed;
    if (typeof seed === "number") this.#seeds.add(seed);
    if (!this.#asked.has(key)) this.#asked.set(key, this.#obtain(key, kind.name, input, cost));
    const attempt = await this.#asked.get(key);
    this.progress.done++;
    if (this.#stored.has(key)) this.progress.reused++;
    this.progress.cost += cost;
    return attempt as Attempt<Result>;
  }

  async #obtain(key: string, kind: string, input: unknown, cost: number): Promise<Attempt<Json>> {
    const stored = this.results.get(key);
    const result = stored instanceof Promise ? await stored : stored;
    if (result !== undefined) {
      this.#stored.add(key);
      return { ok: true, result };
    }
    return new Promise((answer) => {
      this.#waiting.push({ key, kind, input, cost, answer });
      this.#fill();
    });
  }

  #fill(): void {
    while (!this.#stopped && this.#running < this.executor.capacity) {
      const task = this.#waiting[this.#next];
      if (task === undefined) return;
      this.#waiting[this.#next++] = undefined;
      this.#perform(task).catch((error) => {
        this.#end?.reject(error);
        this.stop();
      });
    }
  }

  async #perform({ key, kind, input: given, cost, answer }: Waiting): Promise<void> {
    const input = throughJson(given);
    this.#running++;
    const attempt = await this.executor.perform({ key, kind, input, code: codeOf(kind, input) });
    this.#running--;
    if (this.#stopped) return;
    // The freed worker gets its next task before this result is stored.
    this.#fill();
    if (attempt.ok) this.results.set(key, attempt.result);
    else this.progress.failed = this.#failures.push({ kind, input, error: attempt.error });
    this.progress.worked += cost;
    answer(attempt);
  }
}

/** The seconds that a job still needs at its pace so far, or null before it has a pace. */
export function secondsLeft(job: Job, { cost, worked }: Progress, seconds: number): number | null {
  return worked > 0 ? (Math.max(0, job.cost - cost) * seconds) / worked : null;
}
