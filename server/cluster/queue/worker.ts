import type { Task } from "../../../shared/lab/executor.ts";
import type { Attempt, Json } from "../../../shared/lab/task.ts";
import { log } from "../../log.ts";
import { type QueueConnection, reasonOf } from "./connection.ts";
import * as wire from "./messages.ts";
import { type LeasedTask, WorkerJob } from "./worker_job.ts";

const CLEAR_MS = 60_000;
/** Jobs beyond this many wait until one ends. */
const MAX_JOBS = 1000;

export interface QueueWorkerOptions {
  /** What commands call it. */
  readonly name: string;
  readonly threads: number;
  /** The fingerprints of the code that it has. See `codeOf`. */
  readonly code: readonly string[];
  readonly kinds: readonly string[];
  /** Rejects if `signal` aborts, or if no task can be done. */
  perform(task: Task, signal: AbortSignal): Promise<Attempt<Json>>;
}

/** Takes tasks from every job's queue, one for each free thread, and shares its time evenly. */
export class QueueWorker {
  readonly #id = wire.newId();
  readonly #jobs = new Map<string, WorkerJob>();
  readonly #heartbeatTimers = new Map<WorkerJob, ReturnType<typeof setInterval>>();
  readonly #runs = new Set<Promise<void>>();
  readonly #broken = Promise.withResolvers<never>();
  readonly #listening: Disposable;
  readonly #clearing = setInterval(() => this.link.clearDeadQueues(), CLEAR_MS);
  readonly #taking: Promise<void>;
  #wake = () => {};
  #draining = false;

  constructor(
    private readonly link: QueueConnection,
    private readonly options: QueueWorkerOptions,
  ) {
    this.#listening = link.listen(link.names.notices, ({ data }) => {
      const notice = wire.decode(wire.JobNotice, data);
      if (notice !== null) this.#hear(notice);
    });
    link.lost.then(this.#broken.reject);
    // Nobody waits on it any more when the link is closed on purpose.
    this.broken.catch(() => {});
    this.#taking = this.#takeTasks();
    link.clearDeadQueues();
  }

  /** Rejects if this worker cannot do any task. */
  get broken(): Promise<never> {
    return this.#broken.promise;
  }

  get running(): number {
    return this.#runs.size;
  }

  /** Takes no more tasks. Resolves when those that it has are finished. */
  async drain(): Promise<void> {
    this.#draining = true;
    this.#wake();
    for (const job of this.#jobs.values()) this.#report(job);
    await this.#taking;
    await Promise.all(this.#runs);
  }

  /** Hands back whatever is unfinished, for other workers to take at once. */
  close(): void {
    this.#draining = true;
    this.#wake();
    this.#listening[Symbol.dispose]();
    clearInterval(this.#clearing);
    for (const job of this.#jobs.values()) {
      this.#report(job, true);
      this.#forget(job);
    }
  }

  #hear(notice: wire.JobNotice): void {
    const known = this.#jobs.get(notice.job);
    if (notice.ended) {
      if (known === undefined) return;
      log.info({ job: known.id, runs: known.done, dropped: known.held.size }, "The job has ended.");
      return this.#forget(known);
    }
    if (known === undefined && (this.#draining || this.#jobs.size >= MAX_JOBS)) return;
    const job = known ?? this.#meet(notice);
    job.hear(notice);
    this.#consider(job, notice.kinds, notice.code);
    if (known === undefined && !job.declines) {
      log.info({ job: job.id }, "Joined a job.");
      this.#report(job);
    }
    this.#wake();
  }

  #meet(notice: wire.JobNotice): WorkerJob {
    // It starts level with the others, and so cannot claim the time before it came.
    const served = Array.from(this.#jobs.values(), ({ servedMs }) => servedMs);
    const job = new WorkerJob(this.link, this.#id, notice, Math.max(0, ...served));
    this.#jobs.set(job.id, job);
    const heartbeat = () => {
      if (job.heartbeat()) return this.#report(job);
      log.warn({ job: job.id, dropped: job.held.size }, "The job's command has gone silent.");
      this.#forget(job);
      this.link.clearDeadQueues();
    };
    this.#heartbeatTimers.set(job, setInterval(heartbeat, job.heartbeatMs));
    return job;
  }

  #forget(job: WorkerJob): void {
    clearInterval(this.#heartbeatTimers.get(job));
    this.#heartbeatTimers.delete(job);
    this.#jobs.delete(job.id);
    for (const { message, stop } of job.held.values()) {
      job.settle(message, "nak");
      stop.abort();
    }
  }

  /** Declines the job if this worker would not give the results that its command would. */
  #consider(job: WorkerJob, kinds: readonly string[], code: readonly string[] = []): void {
    if (job.declines) return;
    const { version } = job.notice;
    const lacking = kinds.find((kind) => !this.options.kinds.includes(kind));
    if (version !== wire.QUEUE_VERSION) {
      job.declines = `the worker has queue version ${wire.QUEUE_VERSION}, and the job ${version}`;
    } else if (lacking !== undefined) job.declines = `the worker has no task "${lacking}"`;
    else if (code.some((one) => !this.options.code.includes(one))) {
      job.declines = "the worker has other code for the job's model or for the engine";
    }
    if (!job.declines) return;
    log.warn({ job: job.id }, `Declined a job: ${job.declines}. Run one release on both.`);
    this.#report(job);
  }

  #report(job: WorkerJob, left = false): void {
    const { name, threads } = this.options;
    job.report({ name, threads: this.#draining ? 0 : threads, left });
  }

  /** The job that has the fewest of this worker's threads, and then the least of its time. */
  #neediest(): WorkerJob | undefined {
    if (!this.link.connected || this.#runs.size >= this.options.threads) return undefined;
    return [...this.#jobs.values()].filter(({ promising, declines }) => promising && !declines)
      .sort((a, b) => a.held.size - b.held.size || a.servedMs - b.servedMs)[0];
  }

  async #takeTasks(): Promise<void> {
    while (!this.#draining) {
      const job = this.#neediest();
      if (job === undefined) await new Promise<void>((wake) => this.#wake = wake);
      // Its command or queue is out of reach. Its next notice makes it worth trying again.
      else await this.#takeFrom(job).catch(() => job.promising = false);
    }
  }

  async #takeFrom(job: WorkerJob): Promise<void> {
    const message = await job.pull();
    if (message === null) return;
    const task = wire.decode(wire.QueuedTask, message.data);
    if (task === null) return job.settle(message, "term");
    this.#consider(job, [task.kind], task.code === undefined ? [] : [task.code]);
    if (job.declines || this.#draining || !this.#heartbeatTimers.has(job)) {
      return job.settle(message, "nak");
    }
    const already = job.held.get(task.key);
    if (already !== undefined) return void (already.message = message);

    const held: LeasedTask = { message, stop: new AbortController() };
    job.held.set(task.key, held);
    const decision = await job.askToStart(task.key).catch(() => null);
    if (decision !== "go" && decision !== "alone") {
      job.held.delete(task.key);
      if (decision === null) job.promising = false;
      return job.settle(message, decision === "drop" ? "ack" : "later");
    }
    if (decision === "alone") await Promise.all(this.#runs);
    const run: Promise<void> = this.#run(job, task, held).finally(() => {
      job.held.delete(task.key);
      this.#runs.delete(run);
      this.#wake();
    });
    this.#runs.add(run);
    if (decision === "alone") await run;
  }

  async #run(job: WorkerJob, task: wire.QueuedTask, held: LeasedTask): Promise<void> {
    const { key, kind, code } = task;
    const { signal } = held.stop;
    const began = performance.now();
    try {
      const input = await job.inputOf(task);
      signal.throwIfAborted();
      const attempt = await this.options.perform({ key, kind, code, input }, signal).catch(
        (error) => {
          if (!signal.aborted) this.#broken.reject(error);
          throw error;
        },
      );
      if (!attempt.ok) log.warn({ job: job.id, kind, error: attempt.error }, "A run failed.");
      await job.deliver(key, attempt, signal);
      job.settle(held.message, "ack");
      job.done++;
    } catch (error) {
      if (signal.aborted) return;
      log.warn({ job: job.id, kind, error: reasonOf(error) }, "Handed a run back.");
      job.settle(held.message, "later");
    } finally {
      job.servedMs += performance.now() - began;
    }
  }
}
