import { Fanout } from "../net/fanout.ts";
import { ARENA_WORKER } from "../files.ts";
import type { Telemetry } from "../telemetry.ts";
import type {
  ArenaOrder,
  Beat,
  Call,
  FromWorker,
  Replies,
  Reply,
  Started,
  ToWorker,
} from "./calls.ts";
import { PERIOD_MS } from "./schedule.ts";

/** A beat that waited this long has another behind it, and the two can go out together. */
const LAG_MS = 1.5 * PERIOD_MS;
const MOST_BEATS_HELD = 6;

/** The arena ended before it could answer. */
export class ArenaClosed extends Error {
  override readonly name = "ArenaClosed";
}

/** Someone connected to an arena. */
export interface Guest {
  /** Ends the connection, because the arena ends or starts again, or the player has another. */
  dismiss(why: "closed" | "restarting" | "replaced"): void;
}

export interface LiveOptions {
  readonly telemetry: Telemetry;
  /** Ticks in each message to spectators. By default it follows their number. */
  readonly bundle?: number;
  /** Called if the worker throws after it has started. */
  onCrash(message: string): void;
}

/** The server's end of an arena that runs in a worker. */
export class LiveArena {
  readonly fanout: Fanout;
  readonly guests: Set<Guest> = new Set();
  /** The guest who speaks for each connected player. */
  readonly seats: Map<number, Guest> = new Map();
  readonly #worker: Worker;
  readonly #telemetry: Telemetry;
  readonly #waiting = new Map<number, { reply(reply: Reply): void; abort?(): void }>();
  #replies: Beat["replies"] = [];
  #nextTicket = 0;
  #held = 0;
  #closed = false;

  /** Starts a worker, and resolves once its arena can be joined. */
  static start(order: ArenaOrder, options: LiveOptions): Promise<LiveArena> {
    const worker = new Worker(ARENA_WORKER, { type: "module", name: `arena ${order.id}` });
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(new LiveArena(order, worker, data, options));
      worker.onerror = (event) => {
        event.preventDefault();
        worker.terminate();
        reject(new Error(`The arena could not start: ${event.message}`));
      };
      worker.postMessage({ type: "start", ...order } satisfies ToWorker);
    });
  }

  private constructor(
    readonly order: ArenaOrder,
    worker: Worker,
    { standing, census }: Started,
    { telemetry, bundle, onCrash }: LiveOptions,
  ) {
    this.#worker = worker;
    this.#telemetry = telemetry;
    this.fanout = new Fanout(standing, census, {
      traffic: telemetry.traffic,
      bundle,
      watch: (demand) => this.#post({ type: "watch", demand }),
    });
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.#receive(data as Beat);
    worker.onerror = (event) => {
      event.preventDefault();
      if (!this.#closed) onCrash(event.message);
    };
  }

  /**
   * Sends a call to the arena. `reply` runs in the order of the calls, right after the audience
   * has been told what the call changed, and never if the arena ends first.
   */
  submit<C extends Call>(
    call: C,
    reply: (reply: Replies[C["type"]]) => void = () => {},
    abort?: () => void,
  ): void {
    if (this.#closed) return abort?.();
    const ticket = this.#nextTicket++;
    this.#waiting.set(ticket, { reply: reply as (reply: Reply) => void, abort });
    this.#post({ type: "call", ticket, call });
  }

  /** Like `submit`. Rejects with `ArenaClosed` if the arena ends first. */
  ask<C extends Call>(call: C): Promise<Replies[C["type"]]> {
    return new Promise((resolve, reject) => {
      this.submit(call, resolve, () => reject(new ArenaClosed("The arena has closed.")));
    });
  }

  /** Sets how many threads the arena's kernel may use. */
  setThreads(count: number): void {
    this.#post({ type: "threads", count });
  }

  stop(why: "closed" | "restarting"): void {
    this.#closed = true;
    this.#worker.terminate();
    for (const guest of this.guests) guest.dismiss(why);
    for (const { abort } of this.#waiting.values()) abort?.();
    this.#waiting.clear();
  }

  #post(message: ToWorker): void {
    if (!this.#closed) this.#worker.postMessage(message);
  }

  #receive({ packet, replies, busyMs, onTime, sentAt }: Beat): void {
    if (this.#closed) return;
    this.#telemetry.beat(this.order.id, busyMs, onTime);
    this.fanout.ingest(packet);
    for (const reply of replies) this.#replies.push(reply);
    if (Date.now() - sentAt > LAG_MS && ++this.#held < MOST_BEATS_HELD) return;
    this.#held = 0;
    const ready = this.#replies;
    this.#replies = [];
    this.fanout.deliver(() => {
      for (const [ticket, reply] of ready) {
        this.#waiting.get(ticket)?.reply(reply);
        this.#waiting.delete(ticket);
      }
    });
  }
}
