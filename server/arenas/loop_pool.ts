import { LoopThread, type ThreadOptions, type ThreadUser } from "./loop_thread.ts";

/** Beyond this many, the main thread could not serve what they make. */
const MOST_SHARED_THREADS = 4;
/** A shared thread is filled to this share of its time before the next starts: each costs wake-ups. */
const FULL = 0.25;
/** Beyond this share it gives arenas to a thread that has under half as much to do. */
const OVERFULL = 0.5;
/** A move shows in the measurements only after this long, so the next waits for that. */
const REBALANCE_MS = 1000;

/** A loop, as the pool knows it. */
export interface PoolUser extends ThreadUser {
  /** The share of a thread that it takes. */
  readonly share: number;
  /** Whether it should have a thread of its own. */
  readonly heavy: boolean;
  /** Whether `move` would move it now. */
  readonly movable: boolean;
  /** Has it leave its thread, and ask for another. */
  move(): void;
}

export type PoolThread = LoopThread<PoolUser>;

function loadOf({ users }: PoolThread): number {
  return users.values().reduce((sum, { share }) => sum + share, 0);
}

/** The threads that run a server's tick loops. A few are shared, and heavy arenas have their own. */
export class LoopPool {
  /** A retired thread takes no more loops, and those that it has leave as soon as they can. */
  readonly #threads = new Map<PoolThread, "shared" | "own" | "retired">();
  readonly #options: ThreadOptions;
  readonly #mostShared: number;
  #rebalancedAt = -Infinity;

  /** @param cores How many the server may use. */
  constructor(options: ThreadOptions, cores: number) {
    this.#options = options;
    this.#mostShared = Math.min(cores, MOST_SHARED_THREADS);
  }

  get size(): number {
    return this.#threads.size;
  }

  /** The thread on which a loop should start. */
  place(user: PoolUser): PoolThread {
    if (user.heavy) return this.#spawn("own");
    return this.#sharedFor(user) ?? this.#spawn("shared");
  }

  /** Moves loops if need be. Call when one has been measured, or its demand has changed. */
  review(user: PoolUser, thread: PoolThread): void {
    const use = this.#threads.get(thread);
    if (use === "retired") user.move();
    else if (use === "own") this.#reviewOwn(user, thread);
    else if (use === undefined) return;
    else if (user.heavy) this.#isolate(user, thread);
    else this.#rebalance(user, thread);
  }

  /** For a thread whose code was cut off, and so may have left its modules in any state. */
  retire(thread: PoolThread): void {
    if (!this.#threads.has(thread)) return;
    this.#threads.set(thread, "retired");
    for (const user of thread.users.values()) user.move();
  }

  #spawn(use: "shared" | "own"): PoolThread {
    const thread: PoolThread = new LoopThread(this.#options, () => this.#threads.delete(thread));
    this.#threads.set(thread, use);
    return thread;
  }

  #shared(): PoolThread[] {
    return [...this.#threads.keys()]
      .filter((thread) => this.#threads.get(thread) === "shared" && !thread.stalled);
  }

  /** The first shared thread with room, or else the least busy, unless another may be started. */
  #sharedFor({ share }: PoolUser): PoolThread | undefined {
    const shared = this.#shared();
    const roomy = shared.find((thread) => loadOf(thread) + share <= FULL);
    if (roomy !== undefined || shared.length < this.#mostShared) return roomy;
    return shared.reduce((least, thread) => loadOf(thread) < loadOf(least) ? thread : least);
  }

  #isolate(user: PoolUser, thread: PoolThread): void {
    if (thread.users.size > 1 && user.movable) return user.move();
    this.#threads.set(thread, "own");
    for (const other of thread.users.values()) if (other !== user) other.move();
  }

  #reviewOwn(user: PoolUser, thread: PoolThread): void {
    const heavy = thread.users.values().filter(({ heavy }) => heavy).toArray();
    if (user.heavy) {
      if (heavy.length > 1) user.move();
    } else if (heavy.length > 0 || this.#sharedFor(user) !== undefined) user.move();
    else this.#threads.set(thread, "shared");
  }

  #rebalance(user: PoolUser, thread: PoolThread): void {
    const now = performance.now();
    if (!user.movable || now - this.#rebalancedAt < REBALANCE_MS) return;
    const load = loadOf(thread);
    if (load <= OVERFULL) return;
    const other = this.#sharedFor(user);
    if (other !== undefined && loadOf(other) + user.share >= load / 2) return;
    this.#rebalancedAt = now;
    user.move();
  }
}
