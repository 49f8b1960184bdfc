import { setTimeout as delay } from "node:timers/promises";
import { type Msg, nanos } from "@nats-io/transport-node";
import type { Attempt, Json } from "../../../shared/lab/task.ts";
import { decodeText } from "../../../shared/text/decode.ts";
import type { QueueConnection } from "./connection.ts";
import * as wire from "./messages.ts";

const PULL = wire.encode({ batch: 1, no_wait: true });
/** A pull from a queue that has just been deleted is never answered. */
const PULL_MS = 2000;
/** Longer than a command takes to find a restarted NATS. */
const LEAST_PATIENCE_MS = 5000;
/** The work done for a job counts half as much after this long. */
const HALF_LIFE_MS = 30_000;

/** A task that a worker has taken from a queue. */
export interface LeasedTask {
  message: Msg;
  readonly stop: AbortController;
}

/** A job as one worker knows it, and its messages to and from the job's command. */
export class WorkerJob {
  /** By their keys. */
  readonly held = new Map<string, LeasedTask>();
  /** Whether its queue may have a task. */
  promising = true;
  declines?: string;
  done = 0;
  /** In the worker's own heartbeats, so that being suspended or cut off does not count. */
  #silentMs = 0;

  /** @param servedMs The time that threads have lately spent on it. */
  constructor(
    private readonly link: QueueConnection,
    private readonly worker: string,
    public notice: wire.JobNotice,
    public servedMs: number,
  ) {}

  get id(): string {
    return this.notice.job;
  }

  get heartbeatMs(): number {
    return wire.heartbeatMs(this.notice.ackWaitMs);
  }

  hear(notice: wire.JobNotice): void {
    this.notice = notice;
    this.promising = true;
    this.#silentMs = 0;
  }

  /** Keeps its tasks from being delivered again. Returns false once its command seems dead. */
  heartbeat(): boolean {
    if (!this.link.connected) return true;
    for (const { message } of this.held.values()) this.settle(message, "working");
    this.servedMs *= 0.5 ** (this.heartbeatMs / HALF_LIFE_MS);
    this.#silentMs += this.heartbeatMs;
    return this.#silentMs <= Math.max(LEAST_PATIENCE_MS, this.notice.ackWaitMs);
  }

  report(about: Pick<wire.WorkerReport, "name" | "threads" | "left">): void {
    const { worker, declines } = this;
    const report: wire.WorkerReport = {
      ...about,
      worker,
      declines,
      running: [...this.held.keys()],
    };
    this.link.tell(this.link.names.command(this.id, "report"), wire.encode(report));
  }

  /**
   * The next task, or null at once if there is none. The client's own pulls wait a second or more,
   * which would keep a free thread from other jobs, so this makes JetStream's request itself.
   */
  async pull(): Promise<Msg | null> {
    const { nats, names } = this.link;
    const subject = `$JS.API.CONSUMER.MSG.NEXT.${names.stream(this.id)}.${this.notice.consumer}`;
    this.promising = false;
    const reply = await nats.request(subject, PULL, { noMux: true, timeout: PULL_MS });
    if (!reply.reply) return null;
    this.promising = true;
    return reply;
  }

  /** JetStream's acknowledgements. If one is lost the task is delivered again, which does no harm. */
  settle(message: Msg, how: "ack" | "nak" | "term" | "working" | "later"): void {
    const later = `-NAK ${JSON.stringify({ delay: nanos(this.notice.ackWaitMs / 2) })}`;
    const text = { ack: "+ACK", nak: "-NAK", term: "+TERM", working: "+WPI", later }[how];
    this.link.tell(message.reply!, new TextEncoder().encode(text));
  }

  async askToStart(key: string): Promise<wire.TaskDecision> {
    return wire.decode(wire.TaskDecision, await this.#ask(["start", key, this.worker])) ?? "later";
  }

  async inputOf({ key, input, inputBytes }: wire.QueuedTask): Promise<Json> {
    if (inputBytes === undefined) return input as Json;
    const bytes = new Uint8Array(inputBytes);
    for (let at = 0; at < bytes.length;) {
      const part = await this.#ask(["input", key, at]);
      if (part.length === 0) throw new Error("the task has been answered");
      bytes.set(part, at);
      at += part.length;
    }
    return JSON.parse(decodeText(bytes));
  }

  /** Tries until the command has the result. Rejects only once `signal` aborts. */
  async deliver(key: string, attempt: Attempt<Json>, signal: AbortSignal): Promise<void> {
    const bytes = wire.encode({ version: wire.QUEUE_VERSION, attempt });
    if (bytes.length > wire.MAX_BODY_BYTES) {
      return this.deliver(key, { ok: false, error: wire.tooLarge("result", bytes.length) }, signal);
    }
    for (let at = 0; at < bytes.length;) {
      signal.throwIfAborted();
      const part = bytes.subarray(at, at + this.link.partBytes);
      try {
        await this.#ask(["result", key, this.worker, at, bytes.length], part);
        at += part.length;
      } catch {
        await delay(this.heartbeatMs, undefined, { signal });
      }
    }
  }

  #ask(words: (string | number)[], bytes?: Uint8Array): Promise<Uint8Array> {
    return this.link.ask(this.link.names.command(this.id, ...words), bytes);
  }
}
