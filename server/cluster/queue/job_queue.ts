import { AckPolicy, DiscardPolicy, RetentionPolicy, StorageType } from "@nats-io/jetstream";
import { nanos } from "@nats-io/transport-node";
import { nullIfMissing, ReplicatedStream, throughElection } from "../streams.ts";
import type { QueueConnection } from "./connection.ts";

const SIZES = [8 << 20, 1 << 20, 128 << 10];
/** A stream with a size holds at least this many tasks. Inputs that are too large stay out of it. */
const LEAST_TASKS = 256;
/** A queue that has been out of reach for this long, which no election takes, is made anew. */
const GIVE_UP_MS = 15_000;

/**
 * One job's stream and the consumer that its workers share. The command knows what belongs in it,
 * so it is kept in NATS's memory if the account has any, and made anew after any loss.
 */
export class JobQueue {
  readonly #name: string;
  readonly #stream: ReplicatedStream;
  #made = 0;
  #maxBytes = Infinity;
  #failingSince?: number;

  constructor(
    private readonly link: QueueConnection,
    private readonly job: string,
    private readonly ackWaitMs: number,
  ) {
    this.#name = link.names.stream(job);
    this.#stream = new ReplicatedStream({
      config: {
        name: this.#name,
        subjects: [link.names.task(job, "*")],
        retention: RetentionPolicy.Workqueue,
        discard: DiscardPolicy.New,
      },
      storages: [StorageType.Memory, StorageType.File],
      sizes: SIZES,
    });
  }

  /** A new one has a new name, so that a late acknowledgement cannot hit another task. */
  get consumer(): string {
    return `workers${this.#made}`;
  }

  /** The most bytes that one task should take in it. */
  get messageBytes(): number {
    return Math.min(this.link.partBytes, this.#maxBytes / LEAST_TASKS);
  }

  /** Makes it, and waits for a cluster that is between leaders. */
  async create(): Promise<void> {
    await throughElection(() => this.restore());
  }

  async put(key: string, message: Uint8Array): Promise<void> {
    await this.link.manager.jetstream().publish(this.link.names.task(this.job, key), message);
  }

  /** Makes whatever is missing. Resolves to the keys of the tasks that the queue holds. */
  async restore(): Promise<Set<string>> {
    const began = performance.now();
    if (began - (this.#failingSince ?? began) > GIVE_UP_MS) {
      // The cluster forgets it even if the nodes that had it are not there to answer.
      await this.remove().catch(() => {});
      this.#failingSince = undefined;
    }
    this.#failingSince ??= performance.now();
    const keys = await this.#restore();
    this.#failingSince = undefined;
    return keys;
  }

  async remove(): Promise<void> {
    await this.link.manager.streams.delete(this.#name);
  }

  async #restore(): Promise<Set<string>> {
    const { manager, names } = this.link;
    const { config, state } = await this.#stream.ensure(manager, names.task(this.job, "*"));
    this.#maxBytes = config.max_bytes > 0 ? config.max_bytes : Infinity;
    const consumer = await manager.consumers.info(this.#name, this.consumer).catch(nullIfMissing) ??
      await manager.consumers.add(this.#name, {
        durable_name: `workers${++this.#made}`,
        ack_policy: AckPolicy.Explicit,
        ack_wait: nanos(this.ackWaitMs),
        max_ack_pending: -1,
      });
    if (consumer.cluster && !consumer.cluster.leader) throw new Error("it has no leader");
    // After a change of leader the stream may keep tasks that its consumer will never deliver.
    if (consumer.num_pending + consumer.num_ack_pending === 0) return new Set();
    return new Set(Object.keys(state.subjects ?? {}).map((name) => name.split(".").at(-1)!));
  }
}
