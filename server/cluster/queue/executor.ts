import type { Msg } from "@nats-io/transport-node";
import type { Executor, Task } from "../../../shared/lab/executor.ts";
import { counted } from "../../../shared/lab/report/format.ts";
import type { Attempt, Json } from "../../../shared/lab/task.ts";
import { type QueueConnection, reasonOf } from "./connection.ts";
import { JobQueue } from "./job_queue.ts";
import { LiveWorkers } from "./live_workers.ts";
import * as wire from "./messages.ts";
import { FATAL_DEATHS, PendingTask } from "./pending_task.ts";

const CHECK_HEARTBEATS = 3;
/** Workers answer a notice at once, so there are none if this many go unanswered. */
const LONELY_HEARTBEATS = 2;
/** Tasks queued within this long share one notice. */
const GATHER_MS = 2;

export interface QueueOptions {
  /** How long a worker may be silent before its tasks go to another. */
  readonly ackWaitMs: number;
  /** Takes what the user should know. */
  say(text: string): void;
}

/** Has one job's tasks done by `hoik worker` processes. The first answer to a task counts. */
export class QueueExecutor implements Executor {
  readonly #job = wire.newId();
  readonly #open = new Map<string, PendingTask>();
  readonly #kinds = new Set<string>();
  readonly #code = new Set<string>();
  readonly #declined = new Set<string>();
  readonly #queue: JobQueue;
  readonly #liveWorkers: LiveWorkers;
  readonly #listening: Disposable;
  #fill?: () => void;
  #heartbeatTimer?: ReturnType<typeof setInterval>;
  #gathering?: ReturnType<typeof setTimeout>;
  #checking?: Promise<void>;
  #heartbeats = 0;
  #lonely = 0;
  #trouble?: string;
  #ended = false;

  static async open(link: QueueConnection, options: QueueOptions): Promise<QueueExecutor> {
    const executor = new QueueExecutor(link, options);
    try {
      await executor.#queue.create();
    } catch (error) {
      await link.close(executor.close());
      throw new Error(`Cannot make the job's queue in JetStream: ${reasonOf(error)}.`);
    }
    executor.#heartbeatTimer = setInterval(
      () => executor.#heartbeat(),
      wire.heartbeatMs(options.ackWaitMs),
    );
    link.clearDeadQueues();
    return executor;
  }

  private constructor(
    private readonly link: QueueConnection,
    private readonly options: QueueOptions,
  ) {
    const { ackWaitMs } = options;
    this.#queue = new JobQueue(link, this.#job, ackWaitMs);
    // A dead worker must be known as such by the time that its task is delivered again.
    this.#liveWorkers = new LiveWorkers(ackWaitMs / 2 / wire.heartbeatMs(ackWaitMs));
    const base = link.names.command(this.#job, "");
    this.#listening = link.listen(`${base}>`, (message) => {
      const reply = this.#hear(message.subject.slice(base.length).split("."), message);
      if (message.reply) link.tell(message.reply, reply ?? new Uint8Array());
    });
    link.lost.then((error) => {
      if (!this.#ended) { for (const { reject } of this.#open.values()) reject(error); }
    });
  }

  /** Enough that a thread which comes free finds a task. */
  get capacity(): number {
    return 2 * Math.max(1, this.#liveWorkers.threads);
  }

  /** For the progress line. */
  get summary(): string {
    return this.link.connected ? this.#liveWorkers.summary : "waiting for NATS";
  }

  onRoom(fill: () => void): void {
    this.#fill = fill;
  }

  perform(task: Task): Promise<Attempt<Json>> {
    return new Promise((resolve, reject) => {
      if (this.link.nats.isClosed()) return reject(new Error("NATS closed the connection."));
      const open = new PendingTask(task, resolve, reject);
      if (open.input.length > wire.MAX_BODY_BYTES) {
        return resolve({ ok: false, error: wire.tooLarge("input", open.input.length) });
      }
      this.#open.set(task.key, open);
      const announced = this.#kinds.size + this.#code.size;
      this.#kinds.add(task.kind);
      if (task.code !== undefined) this.#code.add(task.code);
      if (this.#kinds.size + this.#code.size > announced) this.#announce();
      this.#send(open);
    });
  }

  /** Tells the workers to drop what they have of this job, and deletes its queue. */
  async close(): Promise<void> {
    this.#ended = true;
    clearInterval(this.#heartbeatTimer);
    this.#announce();
    this.#listening[Symbol.dispose]();
    if (!this.link.connected) return;
    await this.#checking;
    await this.#queue.remove().catch(() => {/* A worker, or the next command, deletes it. */});
  }

  #hear([verb, key, ...rest]: string[], { data }: Msg): Uint8Array | void {
    const open = this.#open.get(key);
    if (verb === "report") return this.#hearReport(wire.decode(wire.WorkerReport, data));
    if (verb === "start") return wire.encode(open ? this.#rule(open, rest[0]) : "drop");
    if (open === undefined) return;
    if (verb === "input") return open.input.subarray(+rest[0], +rest[0] + this.link.partBytes);
    const attempt = verb === "result" && open.takePart(rest[0], +rest[1], +rest[2], data);
    if (attempt) this.#answer(open, attempt);
  }

  #hearReport(report: wire.WorkerReport | null): void {
    if (report === null) return;
    const { worker, name, declines, left } = report;
    const { capacity } = this;
    this.#liveWorkers.hear(report);
    if (left) { for (const { holders } of this.#open.values()) holders.delete(worker); }
    if (declines && !this.#declined.has(worker)) {
      this.#declined.add(worker);
      this.options.say(`Worker ${name} declines this job: ${declines}.`);
    }
    if (this.capacity > capacity) this.#fill?.();
  }

  #rule(open: PendingTask, worker: string): wire.TaskDecision {
    const decision = open.rule(worker, this.#liveWorkers);
    if (decision === "go" || decision === "alone") {
      this.#liveWorkers.get(worker)?.running.push(open.task.key);
    }
    if (decision !== "fail") return decision;
    const error = `${FATAL_DEATHS} workers died or froze while running it.`;
    this.#answer(open, { ok: false, error });
    return "drop";
  }

  #answer(open: PendingTask, attempt: Attempt<Json>): void {
    this.#open.delete(open.task.key);
    open.resolve(attempt);
  }

  /** If this fails, `#check` finds the task missing. */
  async #send(open: PendingTask): Promise<void> {
    if (!this.link.connected || this.#ended) return;
    open.sending = true;
    try {
      await this.#queue.put(open.task.key, open.message(this.#queue.messageBytes));
      this.#trouble = undefined;
      if (!this.#ended) this.#gathering ??= setTimeout(() => this.#announce(), GATHER_MS);
    } catch (error) {
      this.#complain(error);
    }
    open.sending = false;
  }

  #announce(): void {
    clearTimeout(this.#gathering);
    this.#gathering = undefined;
    const notice: wire.JobNotice = {
      version: wire.QUEUE_VERSION,
      job: this.#job,
      engine: 0,
      kinds: [...this.#kinds],
      code: [...this.#code],
      consumer: this.#queue.consumer,
      ackWaitMs: this.options.ackWaitMs,
      ended: this.#ended,
    };
    this.link.tell(this.link.names.notices, wire.encode(notice));
  }

  #heartbeat(): void {
    if (!this.link.connected) return;
    this.#announce();
    for (const { name, running } of this.#liveWorkers.heartbeat()) {
      const runs = running.filter((key) => this.#open.has(key)).length;
      if (runs === 0) continue;
      this.options.say(`Worker ${name} went silent. Its ${counted(runs, "run")} will start again.`);
    }
    this.#lonely = this.#liveWorkers.manned || this.#open.size === 0 ? 0 : this.#lonely + 1;
    if (this.#lonely === LONELY_HEARTBEATS) {
      this.options.say('Waiting for a worker. Start one with "hoik worker" and the same --nats.');
    }
    if (++this.#heartbeats % CHECK_HEARTBEATS !== 0) return;
    this.#checking ??= this.#check().catch((error) => this.#complain(error))
      .finally(() => this.#checking = undefined);
  }

  /** Puts back whatever NATS has lost. */
  async #check(): Promise<void> {
    const sent = [...this.#open.values()].filter(({ sending }) => !sending);
    const held = await this.#queue.restore();
    for (const open of sent) {
      if (this.#open.has(open.task.key) && !held.has(open.task.key)) this.#send(open);
    }
  }

  #complain(error: unknown): void {
    const trouble = reasonOf(error);
    if (this.#ended || !this.link.connected || trouble === this.#trouble) return;
    this.#trouble = trouble;
    this.options.say(`The job's queue is out of reach (${trouble}). Trying again.`);
  }
}
