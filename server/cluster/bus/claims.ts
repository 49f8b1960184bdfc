import {
  DiscardPolicy,
  JetStreamApiCodes,
  JetStreamApiError,
  type JetStreamManager,
  jetstreamManager,
  StorageType,
} from "@nats-io/jetstream";
import { type KV, Kvm } from "@nats-io/kv";
import { ReplicatedStream } from "../streams.ts";
import type { Bus } from "./bus.ts";

const FORMAT_VERSION = 1;
const PATIENCE_MS = 3000;
/** A claim takes about 200 bytes. */
const SIZES = [4 << 20, 512 << 10, 64 << 10];
/** How long the bucket is used before it is looked at again, for replicas that it lacks. */
const REVIEW_MS = 10_000;

interface ArenaClaim {
  readonly server: string;
  readonly revision: number;
}

interface Bucket {
  readonly kv: KV;
  readonly manager: JetStreamManager;
}

function lostRace(error: unknown): boolean {
  const { StreamWrongLastSequence, StreamWrongLastSequenceUnknown } = JetStreamApiCodes;
  return error instanceof JetStreamApiError &&
    (error.code === StreamWrongLastSequence || error.code === StreamWrongLastSequenceUnknown);
}

/** Which server owns each arena's id: a JetStream bucket. Every method throws if NATS fails. */
export class ArenaClaims {
  readonly #bus: Bus;
  readonly #name: string;
  /** What begins the subject of each key. */
  readonly #keys: string;
  readonly #stream: ReplicatedStream;
  #bucket: Promise<Bucket> | null = null;
  #openedAt = 0;

  constructor(bus: Bus) {
    this.#bus = bus;
    this.#name = `${bus.prefix}-arenas`;
    this.#keys = `$KV.${this.#name}.`;
    this.#stream = new ReplicatedStream({
      config: {
        name: `KV_${this.#name}`,
        subjects: [`${this.#keys}>`],
        max_msgs_per_subject: 1,
        discard: DiscardPolicy.New,
        allow_rollup_hdrs: true,
      },
      storages: [StorageType.File],
      sizes: SIZES,
    });
    // NATS may have come back without its store.
    bus.onTurn.push(() => this.#bucket = null);
  }

  async get(id: string): Promise<ArenaClaim | null> {
    const entry = await this.#use(({ kv }) => kv.get(id));
    if (entry?.operation !== "PUT") return null;
    return { server: entry.json<{ server: string }>().server, revision: entry.revision };
  }

  /** Those that may be claimed. The bucket's own listing needs a consumer, which has one replica. */
  async ids(): Promise<string[]> {
    const { state } = await this.#use(({ manager }) =>
      this.#stream.ensure(manager, `${this.#keys}>`)
    );
    return Object.keys(state.subjects ?? {}).map((subject) => subject.slice(this.#keys.length));
  }

  /** Claims an id unless another server has. Resolves to whether it is now this one's. */
  async claim(id: string, server: string): Promise<boolean> {
    try {
      await this.#use(({ kv }) =>
        kv.create(id, JSON.stringify({ version: FORMAT_VERSION, server }))
      );
      return true;
    } catch (error) {
      if (!lostRace(error)) throw error;
      const claim = await this.get(id);
      // The winner's claim is not stored yet, or is gone again. It may have been this server's.
      if (claim === null) throw error;
      return claim.server === server;
    }
  }

  /** Frees an id, if it is this server's. */
  async release(id: string, server: string): Promise<void> {
    const claim = await this.get(id);
    if (claim?.server !== server) return;
    // A purge up to this revision spares a later claim, and leaves no marker to fill the bucket.
    const request = { filter: this.#keys + id, seq: claim.revision + 1 };
    await this.#use(({ manager }) => manager.streams.purge(`KV_${this.#name}`, request));
  }

  async #use<T>(work: (bucket: Bucket) => Promise<T>): Promise<T> {
    if (!this.#bus.connected) throw new Error("NATS is not connected.");
    if (this.#bucket === null || performance.now() - this.#openedAt > REVIEW_MS) {
      this.#openedAt = performance.now();
      this.#bucket = this.#open();
    }
    try {
      return await work(await this.#bucket);
    } catch (error) {
      if (!lostRace(error)) this.#bucket = null;
      throw error;
    }
  }

  async #open(): Promise<Bucket> {
    const options = { timeout: PATIENCE_MS, checkAPI: false };
    const manager = await jetstreamManager(this.#bus.nats!, options);
    await this.#stream.ensure(manager);
    // Reads go to the leader, since another replica may be behind.
    const kv = await new Kvm(manager.jetstream()).open(this.#name, { allow_direct: false });
    return { kv, manager };
  }
}
