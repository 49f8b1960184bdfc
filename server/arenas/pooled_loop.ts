import { InputError } from "../../shared/engine/errors.ts";
import type { Thumbnail } from "../../shared/protocol/api.ts";
import type { LoopListener, LoopMemory, LoopOptions } from "../../shared/runtime/calls.ts";
import type { LoopPort, Started, SuspendedLoop, ToLoop } from "../../shared/runtime/calls.ts";
import type { JournalBatch } from "../../shared/runtime/journal.ts";
import { ArenaClosed } from "../../shared/runtime/running_arena.ts";
import { withoutKeys } from "../../shared/runtime/stream/subscriptions.ts";
import type { Demand } from "./demand.ts";
import { LoadMeter } from "./load_meter.ts";
import type { LoopPool, PoolThread, PoolUser } from "./loop_pool.ts";
import type { FromSlot, Suspended } from "./worker_messages.ts";

/** The part of a suspended loop that the store has too. */
export type StoredLoop = Omit<SuspendedLoop, "memory">;

/** Where an unloaded arena is. */
export interface LoopStore {
  /** Whether it has all of the arena, up to this tick. */
  isComplete(tick: number): Promise<boolean>;
  /** Resolves to null if it has been damaged since. */
  read(tick: number): Promise<StoredLoop | null>;
}

export interface PooledLoopServices {
  readonly pool: LoopPool;
  readonly store: LoopStore;
  /** How long a sleeping arena stays loaded after a call, in milliseconds. */
  readonly lingerMs: number;
}

interface Unloaded {
  readonly memory: LoopMemory;
  readonly thumbnail: Thumbnail;
  /** Null once the store is known to have it. */
  stored: StoredLoop | null;
}

/**
 * One run's tick loop, wherever it is: on a shared thread, on its own, or while it sleeps on none.
 * It goes from one to another by being suspended and resumed, and messages wait meanwhile.
 */
export class PooledLoop implements LoopPort, PoolUser {
  /** Rejects if the arena cannot start: with an `InputError` if that is the fault of its start. */
  readonly started: Promise<Started>;
  listener: LoopListener | null = null;
  /** It has ended through no fault of its own. */
  displaced = false;
  readonly #identity: Omit<LoopOptions, "start">;
  readonly #services: PooledLoopServices;
  readonly #meter: LoadMeter;
  readonly #stopping = Promise.withResolvers<JournalBatch | undefined>();
  #starting: PromiseWithResolvers<Started> | null = Promise.withResolvers();
  #phase: "opening" | "running" | "suspending" | "unloaded" | "reading" | "ended" = "opening";
  /** What it is being opened from, in case that has to be done again on another thread. */
  #opening: LoopOptions | null = null;
  #seat: { readonly thread: PoolThread; readonly slot: number } | null = null;
  #unloaded: Unloaded | null = null;
  #waiting: ToLoop[] = [];
  /** The latest of each kind of message that holds until the next, which a new loop must be told. */
  readonly #standing = new Map<ToLoop["type"], ToLoop>();
  #awake = false;
  /** Whether the loop may be measuring a lesson's trial, which is in no checkpoint. */
  #measuring = false;
  #threads: number;
  #calledAt = -Infinity;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #stopped = false;

  /** @param threads For its kernel, until it is given its share. */
  constructor(options: LoopOptions, demand: Demand, threads: number, services: PooledLoopServices) {
    const { id, epoch, limits, maxBytes } = options;
    this.#identity = { id, epoch, limits, maxBytes };
    this.#services = services;
    this.#meter = new LoadMeter(demand);
    this.#threads = threads;
    this.started = this.#starting!.promise;
    this.#open(options);
  }

  /** The thread that it is on, if any. */
  get thread(): PoolThread | null {
    return this.#seat?.thread ?? null;
  }

  get share(): number {
    return this.#meter.share;
  }

  get heavy(): boolean {
    return this.#meter.heavy;
  }

  get movable(): boolean {
    return this.#phase === "running" && this.listener !== null && !this.#measuring &&
      !this.#stopped;
  }

  post(message: ToLoop): void {
    if (this.#stopped || this.#phase === "ended") return;
    if (message.type === "call") {
      const thumbnail = this.#phase === "unloaded" && this.#unloaded!.thumbnail;
      if (thumbnail && message.call.type === "thumbnail") {
        return queueMicrotask(() => this.listener?.answered([[message.ticket, thumbnail, 0]]));
      }
      if (!this.#awake && message.call.type !== "thumbnail") this.#calledAt = performance.now();
    } else if (message.type === "awake") this.#awake = message.on;
    if (this.#phase === "running") return this.#send(message);
    // Readers can come and go, and the disk fill, without a reason to load it.
    if (this.#phase === "unloaded" && this.#note(message) && !this.#awake) return;
    this.#waiting.push(message);
    if (this.#phase === "unloaded") this.#resume();
  }

  /** Ends the loop. With `save`, resolves to what it had left to keep, unless it fails first. */
  stop(save: boolean): Promise<JournalBatch | undefined> {
    if (this.#stopped) return this.#stopping.promise;
    this.#stopped = true;
    if (this.#seat === null) this.#end();
    // One that is being suspended hands over all that it has in any case.
    else if (this.#phase !== "suspending") {
      this.#seat.thread.post(this.#seat.slot, { type: "stop", save }, true);
    }
    return this.#stopping.promise;
  }

  setThreads(count: number): void {
    if (count === this.#threads) return;
    this.#threads = count;
    this.#seat?.thread.post(this.#seat.slot, { type: "threads", count }, false);
  }

  /** Call before a change that makes it heavy, so that its neighbours do not wait for that. */
  expect(demand: Demand): void {
    const { heavy } = this;
    this.#meter.expect(demand);
    if (this.heavy !== heavy) this.#review();
  }

  move(): void {
    if (!this.movable) return;
    this.#phase = "suspending";
    this.#seat!.thread.post(this.#seat!.slot, { type: "suspend" }, !this.#awake);
  }

  receive(message: FromSlot): void {
    switch (message.type) {
      case "tick":
        return this.listener?.ticked(message);
      case "load":
        // What it takes asleep says nothing of what it will take awake.
        if (this.#awake) this.#meter.measure(message.share);
        return this.#review();
      case "started":
        return this.#run(message);
      case "suspended":
        return this.#unload(message);
      case "stopped":
        return this.#end(message.batch);
      case "failed": {
        const { message: text, reason } = message;
        return this.#fail(reason === undefined ? new Error(text) : new InputError(text, reason));
      }
      case "cutOff":
        this.#services.pool.retire(this.#seat!.thread);
        this.#meter.distrust();
        if (!message.hung || this.#phase === "opening") return this.displace();
        return this.#fail(new Error(`It hung for ${message.afterMs / 1000} s within one tick.`));
    }
  }

  displace(): void {
    if (this.#phase === "opening" && !this.#stopped) return this.#open(this.#opening!);
    this.displaced = true;
    this.#fail(new Error("It lost its thread."));
  }

  #open(options: LoopOptions): void {
    this.#phase = "opening";
    this.#opening = options;
    const thread = this.#services.pool.place(this);
    const slot = thread.add(this, { type: "start", options, threads: this.#threads });
    this.#seat = { thread, slot };
  }

  #run(started: Started): void {
    if (this.#stopped) return;
    this.#phase = "running";
    this.#opening = this.#unloaded = null;
    this.#starting?.resolve(started);
    this.#starting = null;
    const messages = [...this.#standing.values(), ...this.#waiting];
    this.#waiting = [];
    // It may have become heavy on the way, by one of these very messages.
    if (this.heavy) this.#review();
    for (const message of messages) {
      if (this.#phase === "running") this.#send(message);
      else this.#waiting.push(message);
    }
  }

  #send(message: ToLoop): void {
    const { thread, slot } = this.#seat!;
    this.#note(message);
    if (message.type === "lesson") this.#measuring = message.view?.trial !== undefined;
    thread.post(slot, message, !this.#awake);
    if (!this.#awake) this.#timer ??= setTimeout(() => this.#rest(), this.#services.lingerMs);
  }

  /** Keeps a message if it holds until the next of its kind, and returns whether it does. */
  #note(message: ToLoop): boolean {
    const { type } = message;
    if (type === "watch") this.#standing.set(type, { type, tiles: withoutKeys(message.tiles) });
    else if (type === "refuse" || type === "awake") this.#standing.set(type, message);
    else return false;
    return true;
  }

  #review(): void {
    if (this.#phase === "running") this.#services.pool.review(this, this.#seat!.thread);
  }

  #rest(): void {
    this.#timer = undefined;
    if (this.#awake) return;
    const left = this.#calledAt + this.#services.lingerMs - performance.now();
    if (left > 0) this.#timer = setTimeout(() => this.#rest(), left);
    else this.move();
  }

  #unload({ loop: { memory, ...stored }, thumbnail }: Suspended): void {
    this.#seat = null;
    if (this.#stopped) return this.#end();
    this.#phase = "unloaded";
    const unloaded: Unloaded = this.#unloaded = { memory, thumbnail, stored };
    if (this.#awake || this.#waiting.length > 0) return void this.#resume();
    // On a full disk it stays in memory.
    this.#services.store.isComplete(thumbnail.tick).then((complete) => {
      if (complete) unloaded.stored = null;
    }, () => {});
  }

  async #resume(): Promise<void> {
    const { memory, thumbnail, stored: kept } = this.#unloaded!;
    this.#phase = "reading";
    const stored = kept ?? await this.#services.store.read(thumbnail.tick).catch(() => null);
    if (this.#stopped) return;
    if (stored === null) return this.#fail(new Error("Its latest checkpoint cannot be read."));
    this.#open({ ...this.#identity, start: { suspended: { ...stored, memory } } });
  }

  #fail(error: Error): void {
    this.#starting?.reject(error);
    this.#end();
    this.listener?.failed(error.message);
  }

  #end(batch?: JournalBatch): void {
    this.#phase = "ended";
    this.#seat = this.#opening = this.#unloaded = null;
    clearTimeout(this.#timer);
    this.#starting?.reject(new ArenaClosed("The arena has closed."));
    this.#stopping.resolve(batch);
  }
}
