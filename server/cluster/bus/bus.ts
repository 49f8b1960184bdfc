import { randomBytes } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import type { Msg, NatsConnection, Subscription } from "@nats-io/transport-node";
import { pack, unpack } from "../../../shared/protocol/pack.ts";
import { HttpError } from "../../http_error.ts";
import { log } from "../../log.ts";
import { connectNats, type NatsOptions } from "../nats.ts";
import { HEARTBEAT_MS, type Topics } from "./messages.ts";
import { cut, readable, Reassembler } from "./parts.ts";

/** With this much that NATS has not confirmed, further messages are dropped. */
const MAX_UNCONFIRMED_BYTES = 32 << 20;
const CONFIRM_EVERY_BYTES = 256 << 10;
const PATIENCE_MS = 20_000;
const CLOSE_TIMEOUT_MS = 1000;
const NO_RESPONDERS = 503;

type Handler<T extends keyof Topics> = (
  message: Topics[T][0],
  sender: string,
) => Topics[T][1] | Promise<Topics[T][1]>;

interface Question {
  readonly node: string;
  /** Without an answer, it has failed. */
  settle(outcome?: { answer?: unknown; failed?: boolean }): void;
}

/** The error for what cannot be done while a server or NATS is away. */
export function unreachable(): HttpError {
  return new HttpError(503, "unreachable", "The arena's server cannot be reached. Try again soon.");
}

/**
 * This process's use of NATS: versioned messages of any size. Sending never waits, and drops what
 * NATS cannot take, so whoever needs every message numbers them.
 */
export class Bus {
  /** Its address, which is new at each start. */
  readonly name: string = randomBytes(8).toString("hex");
  /** Null until NATS is first reached. */
  nats: NatsConnection | null = null;
  connected = false;
  /** Called when `connected` has changed. */
  readonly onTurn: (() => void)[] = [];
  readonly onHeartbeat: (() => void)[] = [];
  readonly #options: NatsOptions;
  readonly #handlers = new Map<string, (message: never, sender: string) => unknown>();
  readonly #questions = new Map<string, Question>();
  readonly #early: (() => void)[] = [];
  readonly #timer = setInterval(() => this.onHeartbeat.forEach((beat) => beat()), HEARTBEAT_MS);
  readonly #closing = new AbortController();
  #messages = 0;
  #asked = 0;
  #sent = 0;
  #confirmed = 0;
  #confirming = false;
  #warned = false;

  constructor(options: NatsOptions) {
    this.#options = options;
    this.listen<[string, never]>(`node.${this.name}`, ([topic, message], sender, { reply }) => {
      const handle = this.#handlers.get(topic);
      if (!reply) return void handle?.(message, sender);
      Promise.try(() => handle!(message, sender)).then((answer) => ({ answer }), (error) => {
        if (!(error instanceof HttpError)) log.error({ err: error }, `Cannot answer "${topic}".`);
        return { failed: true };
      }).then((outcome) => this.#publish(reply, outcome));
    });
    this.listen<object>(`reply.${this.name}.*`, (outcome, _, { subject }) => {
      this.#questions.get(subject)?.settle(outcome);
    });
  }

  get prefix(): string {
    return this.#options.prefix;
  }

  get #closed(): boolean {
    return this.#closing.signal.aborted;
  }

  /** Connects, and stays so until `close`. Rejects if NATS refuses this process. */
  async run(role: string): Promise<void> {
    const nats = await connectNats(this.#options, `hoik ${role}`, this.#closing.signal).catch(
      (error) => {
        if (!this.#closed) throw error;
      },
    );
    if (!nats || this.#closed) return await nats?.close();
    this.nats = nats;
    for (const subscribe of this.#early.splice(0)) subscribe();
    this.#turn(true);
    for await (const { type } of nats.status()) {
      if (type === "disconnect" || type === "reconnect") this.#turn(type === "reconnect");
    }
    this.#turn(false);
    const error = await nats.closed();
    if (!this.#closed) throw new Error(`NATS has ended the connection. ${error?.message ?? ""}`);
  }

  publish(subject: string, message: unknown): void {
    this.#publish(`${this.prefix}.${subject}`, message);
  }

  /** `take` runs in the order of arrival, across subjects too. Returns how to stop. */
  listen<T>(subject: string, take: (message: T, sender: string, last: Msg) => void): () => void {
    const gatherer = new Reassembler();
    const callback = (error: Error | null, part: Msg) => {
      if (error) return log.error(`Cannot listen to ${subject} on NATS: ${error.message}`);
      if (part.headers?.code === NO_RESPONDERS) return this.#questions.get(part.subject)?.settle();
      if (!readable(part.data)) return this.#warnOfVersion();
      try {
        const whole = gatherer.add(part.data);
        if (whole !== null) take(unpack(whole.body) as T, whole.sender, part);
      } catch (error) {
        log.error({ err: error }, `Cannot use a message on ${subject}.`);
      }
    };
    let subscription: Subscription | undefined;
    const subscribe = () => {
      subscription = this.nats!.subscribe(`${this.prefix}.${subject}`, { callback });
    };
    if (this.nats === null) this.#early.push(subscribe);
    else subscribe();
    return () => subscription?.unsubscribe();
  }

  /** Says what to do with what others `tell` or `ask` this process. */
  on<T extends keyof Topics>(topic: T, handler: Handler<T>): void {
    this.#handlers.set(topic, handler);
  }

  tell<T extends keyof Topics>(node: string, topic: T, message: Topics[T][0]): void {
    this.publish(`node.${node}`, [topic, message]);
  }

  /** Rejects with a 503 if no answer comes before `signal`, or none can come any more. */
  ask<T extends keyof Topics>(
    node: string,
    topic: T,
    message: Topics[T][0],
    signal: AbortSignal = AbortSignal.timeout(PATIENCE_MS),
  ): Promise<Topics[T][1]> {
    const reply = `${this.prefix}.reply.${this.name}.${this.#asked++}`;
    return new Promise((resolve, reject) => {
      const giveUp = () => settle();
      const settle: Question["settle"] = (outcome) => {
        signal.removeEventListener("abort", giveUp);
        this.#questions.delete(reply);
        if (outcome === undefined || outcome.failed) reject(unreachable());
        else resolve(outcome.answer as Topics[T][1]);
      };
      signal.addEventListener("abort", giveUp);
      this.#questions.set(reply, { node, settle });
      if (!this.#publish(`${this.prefix}.node.${node}`, [topic, message], reply)) giveUp();
    });
  }

  /** Stops waiting for the answers of a process that is gone. */
  abandon(node: string): void {
    for (const question of this.#questions.values()) if (question.node === node) question.settle();
  }

  /** Gives what was sent a moment to get out. */
  async close(): Promise<void> {
    this.#closing.abort();
    clearInterval(this.#timer);
    const flushed = this.connected ? this.nats!.flush().catch(() => {}) : null;
    this.#turn(false);
    const soon = () => delay(CLOSE_TIMEOUT_MS, undefined, { ref: false });
    await Promise.race([flushed, soon()]);
    await Promise.race([this.nats?.close(), soon()]);
  }

  #publish(subject: string, message: unknown, reply?: string): boolean {
    const { nats } = this;
    if (!this.connected || nats!.isClosed() || !nats!.info) return false;
    const room = this.#sent - this.#confirmed < MAX_UNCONFIRMED_BYTES;
    const parts = room
      ? cut(pack(message), this.name, this.#messages++, nats!.info.max_payload)
      : [];
    for (const part of parts) {
      nats!.publish(subject, part, part === parts.at(-1) ? { reply } : undefined);
      this.#sent += part.length;
    }
    this.#confirm();
    return room;
  }

  /** The client buffers without limit, so a round trip has to tell how much NATS has read. */
  #confirm(): void {
    const sent = this.#sent;
    if (this.#confirming || sent - this.#confirmed < CONFIRM_EVERY_BYTES) return;
    this.#confirming = true;
    // It fails when the connection does, and the buffers go with that.
    this.nats!.flush().catch(() => {}).then(() => {
      this.#confirmed = sent;
      this.#confirming = false;
    });
  }

  #turn(connected: boolean): void {
    if (connected === this.connected || (connected && this.#closed)) return;
    this.connected = connected;
    for (const question of this.#questions.values()) question.settle();
    for (const turn of this.onTurn) turn();
  }

  #warnOfVersion(): void {
    if (this.#warned) return;
    this.#warned = true;
    log.warn("Another version of Hoik Arena uses this NATS, and is ignored. Run one everywhere.");
  }
}
