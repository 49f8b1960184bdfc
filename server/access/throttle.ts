import type { Duplex } from "node:stream";
import { clearTimeout, setTimeout } from "node:timers";
import { RateLimit } from "../../shared/runtime/rate_limit.ts";
import type { Caller } from "./caller.ts";
import { TurnQueue, type Waiter } from "./turn_queue.ts";

/** Addresses that are kept before the first search for those that can be forgotten. */
const FIRST_SWEEP = 1024;

export interface Rate {
  readonly perSecond: number;
  readonly burst: number;
}

export interface ThrottleRules {
  /** A connection that goes faster is refused at once, and takes nothing from its address. */
  readonly connection: Rate;
  /** An address that goes faster has to wait. */
  readonly address: Rate;
  /**
   * Uses that an address may have before it has earned them. Whoever makes one waits afterwards,
   * until it is earned, so the wait falls on those whose uses count and on nobody else.
   */
  readonly credit: number;
  /** How many may wait for a turn at one address, and for how long. */
  readonly capacity: number;
  readonly patienceMs: number;
}

interface Line {
  readonly rate: RateLimit;
  /** What ends each of its waits. */
  readonly waiting: Set<() => void>;
}

/** Calls `end` after a time, or when the connection closes. Returns what cancels that. */
function atLatest(ms: number, { waiting }: Line, end: () => void): () => void {
  const cancel = () => {
    clearTimeout(timer);
    waiting.delete(expire);
  };
  const expire = () => {
    cancel();
    end();
  };
  const timer = setTimeout(expire, ms).unref();
  waiting.add(expire);
  return cancel;
}

/** Limits how often one address does something, while everyone behind it keeps getting turns. */
export class Throttle {
  readonly #rules: ThrottleRules;
  readonly #queues = new Map<string, TurnQueue>();
  readonly #lines = new WeakMap<Duplex, Line>();
  #sweepAt = FIRST_SWEEP;

  constructor(rules: ThrottleRules) {
    this.#rules = rules;
  }

  /**
   * Runs `act` when it is the caller's turn. Resolves to false, and never runs it, if they are
   * refused or hang up first.
   *
   * @param act Returns whether this use counts. By default it does.
   */
  turn(caller: Caller, act: () => boolean | Promise<boolean> = () => true): Promise<boolean> {
    if (caller.line.destroyed) return Promise.resolve(false);
    const { credit, capacity, patienceMs } = this.#rules;
    const line = this.#lineOf(caller.line);
    // What it has waiting counts too, or one connection could fill the queue.
    if (!caller.shared && line.rate.wait(performance.now(), 1 + line.waiting.size) > 0) {
      return Promise.resolve(false);
    }
    const queue = this.#queueOf(caller.address);
    if (queue.size >= capacity) return Promise.resolve(false);
    return new Promise((resolve, reject) => {
      const stopWaiting = atLatest(patienceMs, line, () => {
        queue.remove(waiter);
        resolve(false);
      });
      const waiter: Waiter = async (count) => {
        stopWaiting();
        try {
          if (!await act()) return resolve(true);
        } catch (error) {
          count();
          return reject(error);
        }
        count();
        line.rate.allow(performance.now());
        const owed = queue.rate.wait(performance.now(), credit);
        if (owed === 0 || caller.line.destroyed) resolve(true);
        else atLatest(Math.ceil(owed), line, () => resolve(true));
      };
      queue.add(waiter);
    });
  }

  #lineOf(line: Duplex): Line {
    const known = this.#lines.get(line);
    if (known !== undefined) return known;
    const { perSecond, burst } = this.#rules.connection;
    const fresh: Line = { rate: new RateLimit(perSecond, burst), waiting: new Set() };
    line.once("close", () => fresh.waiting.forEach((end) => end()));
    this.#lines.set(line, fresh);
    return fresh;
  }

  #queueOf(address: string): TurnQueue {
    const queues = this.#queues;
    if (queues.size >= this.#sweepAt) {
      for (const [other, queue] of queues) if (queue.rested) queues.delete(other);
      this.#sweepAt = Math.max(FIRST_SWEEP, 2 * queues.size);
    }
    const { address: { perSecond, burst }, credit } = this.#rules;
    const queue = queues.get(address) ?? new TurnQueue(new RateLimit(perSecond, burst + credit));
    queues.set(address, queue);
    return queue;
  }
}
