import { setTimeout as delay } from "node:timers/promises";
import { type JetStreamManager, jetstreamManager } from "@nats-io/jetstream";
import { type Msg, type NatsConnection, RequestError } from "@nats-io/transport-node";
import { InputError } from "../../../shared/engine/errors.ts";
import { throughElection } from "../streams.ts";
import { QueueSubjects, REQUEST_MS } from "./messages.ts";

/** Left free in a message for headers. */
const MARGIN_BYTES = 256;
const LARGEST_PART = 2 ** 20;
const CLOSE_TIMEOUT_MS = 2000;

export const reasonOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** A connection to a NATS that has JetStream, as commands and workers both use it. */
export class QueueConnection {
  connected = true;
  readonly names: QueueSubjects;
  #maxPayload = 0;

  /** Throws an `InputError` if the server has no JetStream. `signal` ends the wait for a leader. */
  static async open(
    nats: NatsConnection,
    prefix: string,
    signal?: AbortSignal,
  ): Promise<QueueConnection> {
    try {
      const manage = () => jetstreamManager(nats, { timeout: REQUEST_MS });
      return new QueueConnection(nats, await throughElection(manage, signal), prefix);
    } catch (error) {
      if (!/jetstream.*not enabled/i.test(reasonOf(error))) {
        throw new Error(`Cannot use JetStream on this NATS: ${reasonOf(error)}.`);
      }
      throw new InputError(
        "This NATS has no JetStream, which the lab's queue needs. " +
          'Start it as "nats-server --jetstream", or enable JetStream for your account.',
      );
    }
  }

  private constructor(
    readonly nats: NatsConnection,
    readonly manager: JetStreamManager,
    prefix: string,
  ) {
    this.names = new QueueSubjects(prefix);
    this.#maxPayload = nats.info?.max_payload ?? LARGEST_PART;
    this.#follow();
  }

  /** The most bytes to put in one message. */
  get partBytes(): number {
    this.#maxPayload = this.nats.info?.max_payload ?? this.#maxPayload;
    return Math.max(1, Math.min(LARGEST_PART, this.#maxPayload) - MARGIN_BYTES);
  }

  /** Resolves, to why, when the connection has ended for good. */
  get lost(): Promise<Error> {
    return this.nats.closed().then((cause) =>
      new Error(`NATS closed the connection${cause ? `: ${cause.message}` : ""}.`)
    );
  }

  /** Gives `lastWords`, and what has been sent, a moment to reach a NATS that may be hung. */
  async close(lastWords?: Promise<void>): Promise<void> {
    const sent = Promise.resolve(lastWords).then(() => this.nats.flush()).catch(() => {});
    if (this.connected) await Promise.race([sent, delay(CLOSE_TIMEOUT_MS, null, { ref: false })]);
    await this.nats.close();
  }

  listen(subject: string, take: (message: Msg) => void): Disposable {
    const subscription = this.nats.subscribe(subject, {
      callback: (error, message) => void (error || take(message)),
    });
    return { [Symbol.dispose]: () => subscription.unsubscribe() };
  }

  /** Sends what will be said again, and so may be lost. */
  tell(subject: string, bytes: Uint8Array): void {
    if (!this.connected) return;
    try {
      this.nats.publish(subject, bytes);
    } catch { /* The connection is closing. */ }
  }

  async ask(subject: string, bytes?: Uint8Array): Promise<Uint8Array> {
    if (!this.connected) throw new Error("NATS is out of reach");
    return (await this.nats.request(subject, bytes, { timeout: REQUEST_MS })).data;
  }

  /** Deletes the queues whose commands have gone. One that was only cut off makes its own anew. */
  async clearDeadQueues(): Promise<void> {
    const start = this.names.stream("");
    try {
      const streams = await this.manager.streams.names(this.names.task("*", "*")).next();
      await Promise.all(
        streams.filter((name) => name.startsWith(start)).map(async (name) => {
          const gone = await this.ask(this.names.command(name.slice(start.length), "alive"))
            .then(() => false, (error) => error instanceof RequestError && error.isNoResponders());
          if (gone) await this.manager.streams.delete(name);
        }),
      );
    } catch { /* Another has deleted it first, or will the next time. */ }
  }

  async #follow(): Promise<void> {
    for await (const { type } of this.nats.status()) {
      if (type === "disconnect") this.connected = false;
      if (type === "reconnect") this.connected = true;
    }
  }
}
