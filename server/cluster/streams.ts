/** Makes JetStream streams as durable as the NATS at hand, and the account on it, allow. */
import { setTimeout as delay } from "node:timers/promises";
import {
  JetStreamApiCodes,
  JetStreamApiError,
  type JetStreamManager,
  type StorageType,
  type StreamConfig,
  type StreamInfo,
} from "@nats-io/jetstream";
import { TimeoutError } from "@nats-io/transport-node";

/** The fewest that outlive the loss of a node. Two do not, so the only other choice is one. */
export const REPLICAS = 3;
const NO_LIMIT = -1;
/** How often a stream with fewer replicas is offered more, since a node may have come back. */
const RAISE_EVERY_MS = 10_000;
/** Several times as long as a cluster takes to elect a leader. */
const ELECTION_MS = 40_000;
const RETRY_MS = 500;
/** JetStream's codes, of which the client has no names. */
const [NO_LEADER, NAME_IN_USE] = [10008, 10058];

export interface StreamPlan {
  readonly config: Partial<StreamConfig> & { readonly name: string };
  /** The preferred one first. */
  readonly storages: readonly StorageType[];
  /** For an account that requires `max_bytes`, which reserves that much. The largest first. */
  readonly sizes: readonly number[];
}

/** For `catch`: null if a stream or consumer is not there, and any other error is thrown on. */
export function nullIfMissing(error: { code?: number }): null {
  const { StreamNotFound, ConsumerNotFound } = JetStreamApiCodes;
  if (error.code === StreamNotFound || error.code === ConsumerNotFound) return null;
  throw error;
}

/** Whether a request failed as requests do while a cluster has no leader. */
function lacksLeader(error: unknown): boolean {
  return error instanceof TimeoutError ||
    (error instanceof JetStreamApiError && error.code === NO_LEADER);
}

/** Repeats `work` while a cluster elects a leader, for up to 40 s or until `signal` aborts. */
export async function throughElection<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  for (const end = performance.now() + ELECTION_MS;; await delay(RETRY_MS, null, { signal })) {
    try {
      return await work();
    } catch (error) {
      if (!lacksLeader(error) || performance.now() > end) throw error;
    }
  }
}

/** Offers each choice until JetStream does not refuse one. Throws its last refusal. */
async function firstAccepted<Choice>(
  choices: readonly Choice[],
  offer: (choice: Choice) => Promise<StreamInfo>,
): Promise<StreamInfo> {
  let refusal: unknown;
  for (const choice of choices) {
    try {
      return await offer(choice);
    } catch (error) {
      if (!(error instanceof JetStreamApiError) || lacksLeader(error)) throw error;
      refusal = error;
    }
  }
  throw refusal;
}

/**
 * One stream, kept on three nodes where that is possible. What is possible depends on the nodes
 * that are up and on the account's limits, so JetStream is offered the best configuration first.
 */
export class ReplicatedStream {
  #raisedAt = -Infinity;

  constructor(private readonly plan: StreamPlan) {}

  /** Makes the stream if it is missing, and raises its replicas. Its state lists `subjects`. */
  async ensure({ streams }: JetStreamManager, subjects?: string): Promise<StreamInfo> {
    const look = () => streams.info(this.plan.config.name, { subjects_filter: subjects });
    const info = await look().catch(nullIfMissing);
    if (info === null) {
      this.#raisedAt = performance.now();
      return await firstAccepted(this.#configs(), (config) =>
        streams.add(config).catch((error) => {
          if (error.code === NAME_IN_USE) return look();
          throw error;
        }));
    }
    if (info.config.num_replicas < REPLICAS) await this.#raise(streams, info);
    return info;
  }

  #configs(): StreamPlan["config"][] {
    const { config, storages, sizes } = this.plan;
    return [REPLICAS, 1].flatMap((num_replicas) =>
      storages.flatMap((storage) =>
        [NO_LIMIT, ...sizes].map((max_bytes) => ({ ...config, num_replicas, storage, max_bytes }))
      )
    );
  }

  async #raise(streams: JetStreamManager["streams"], { config, state, cluster }: StreamInfo) {
    if (!cluster?.name || performance.now() - this.#raisedAt < RAISE_EVERY_MS) return;
    this.#raisedAt = performance.now();
    // Three copies may fit the account only with less room each, but never so little that any is lost.
    const smaller = this.plan.sizes.filter((size) =>
      size < config.max_bytes && size > 2 * state.bytes
    );
    await firstAccepted(
      [config.max_bytes, ...smaller],
      (max_bytes) => streams.update(config.name, { num_replicas: REPLICAS, max_bytes }),
    ).catch(() => {/* It works as it is. */});
  }
}
