/**
 * What a lab command and its workers say to each other. The tasks go through a JetStream work
 * queue, one for each job. The rest is plain messages and requests, which are repeated if lost.
 */
import * as v from "valibot";
import { decodeText } from "../../../shared/text/decode.ts";

/** Rises with any change to the subjects or messages. `JobNotice` and `WorkerReport` may only gain fields. */
export const QUEUE_VERSION = 2;
/** Of one task's input, and of its result, as JSON. */
export const MAX_BODY_BYTES = 128 * 2 ** 20;
export const REQUEST_MS = 10_000;

const Token = v.pipe(v.string(), v.regex(/^[\w-]{1,64}$/));
const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
/** Text that is printed, and so is kept to one short line. */
const Line = v.pipe(v.string(), v.transform((text) => text.replace(/\p{C}/gu, " ").slice(0, 300)));

/** From a command to all workers, at each heartbeat and whenever it has queued more. */
export const JobNotice = v.object({
  version: Count,
  job: Token,
  /** 0 since version 2. A worker of version 1 needs it to read the notice, and so to decline. */
  engine: Count,
  /** Of the tasks that it has queued so far. */
  kinds: v.array(Line),
  /** The fingerprints of the code that must do those tasks. */
  code: v.optional(v.array(Token)),
  consumer: Token,
  ackWaitMs: v.pipe(Count, v.minValue(1000)),
  ended: v.boolean(),
});
export type JobNotice = v.InferOutput<typeof JobNotice>;

/** From a worker to a command, at each heartbeat. */
export const WorkerReport = v.object({
  worker: Token,
  name: Line,
  /** 0 once it takes no more. */
  threads: v.pipe(Count, v.maxValue(4096)),
  /** The keys of this job's tasks that it has. */
  running: v.array(Token),
  /** Why it takes none of this job's tasks. */
  declines: v.optional(Line),
  /** Its last report: it has handed back whatever it had. */
  left: v.boolean(),
});
export type WorkerReport = v.InferOutput<typeof WorkerReport>;

/** In the queue. An input that would not fit is left out, to be asked for in parts. */
export const QueuedTask = v.object({
  version: v.literal(QUEUE_VERSION),
  key: Token,
  kind: Line,
  code: v.optional(Token),
  input: v.optional(v.unknown()),
  inputBytes: v.optional(v.pipe(Count, v.maxValue(MAX_BODY_BYTES))),
});
export type QueuedTask = v.InferOutput<typeof QueuedTask>;

/** A command's answer to a worker that is about to start a task. */
export const TaskDecision = v.picklist([
  "go",
  "alone", // Workers have died with it, so it must take no other task down.
  "later", // A worker that is alive has it.
  "drop", // It has been answered.
]);
export type TaskDecision = v.InferOutput<typeof TaskDecision>;

export const Answer = v.object({
  version: v.literal(QUEUE_VERSION),
  attempt: v.variant("ok", [
    v.object({ ok: v.literal(true), result: v.unknown() }),
    v.object({ ok: v.literal(false), error: v.string() }),
  ]),
});

export function encode(value: unknown): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(value));
}

/** Null if the bytes are no such message. */
export function decode<Schema extends v.GenericSchema>(
  schema: Schema,
  bytes: Uint8Array,
): v.InferOutput<Schema> | null {
  try {
    return v.parse(schema, JSON.parse(decodeText(bytes)));
  } catch {
    return null;
  }
}

export function tooLarge(what: "input" | "result", bytes: number): string {
  const mib = (bytes: number) => `${Math.ceil(bytes / 2 ** 20)} MiB`;
  return `Its ${what} has ${mib(bytes)}, and a worker's may have ${mib(MAX_BODY_BYTES)}. ` +
    "Run it without --nats.";
}

/** How often a job's command and workers speak: several times within its deadline. */
export function heartbeatMs(ackWaitMs: number): number {
  return Math.min(1000, ackWaitMs / 6);
}

export function newId(): string {
  return crypto.randomUUID().replaceAll("-", "").slice(0, 16);
}

/** The subjects and streams under one prefix. */
export class QueueSubjects {
  constructor(private readonly prefix: string) {}

  get notices(): string {
    return `${this.prefix}.lab.jobs`;
  }

  stream(job: string): string {
    return `${this.prefix}_lab_${job}`;
  }

  task(job: string, key: string): string {
    return `${this.prefix}.lab.task.${job}.${key}`;
  }

  /**
   * Where a job's command listens, for `alive`, `report`, `start.KEY.WORKER`, `input.KEY.OFFSET`
   * and `result.KEY.WORKER.OFFSET.TOTAL`.
   */
  command(job: string, ...words: (string | number)[]): string {
    return [`${this.prefix}.lab.job`, job, ...words].join(".");
  }
}
