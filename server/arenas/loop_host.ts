import { Buffer } from "node:buffer";
import { deserialize } from "node:v8";
import process from "node:process";
import { type MessagePort as NodePort, receiveMessageOnPort } from "node:worker_threads";
import { InputError } from "../../shared/engine/errors.ts";
import { ALL_MODELS } from "../../shared/models/registry.ts";
import type { LoopOptions } from "../../shared/runtime/calls.ts";
import { openArena, type OpenedArena } from "../../shared/runtime/open_arena.ts";
import { PERIOD_MS } from "../../shared/runtime/schedule.ts";
import { thumbnailOf } from "../../shared/runtime/thumbnail.ts";
import { TickLoop } from "../../shared/runtime/tick_loop.ts";
import { SYSTEM_CLOCK } from "../clock.ts";
import { screen } from "../screening/screen.ts";
import { TurnTimeout } from "../threads/turn_timeout.ts";
import { WorkerThreadPool } from "../threads/worker_pool.ts";
import { encodeBatch, type MessageBatch } from "./message_batch.ts";
import { type Addressed, type FromSlot, RUNNING, TICKING } from "./worker_messages.ts";
import type { ThreadSetup, ToSlot } from "./worker_messages.ts";

/** The longest that one turn may hold up other arenas. */
const SHARED_TURN_MS = 2000;
/** With less of a core than this in that time, it was the machine that stood still. */
const HUNG_CPU_SHARE = 0.05;
/** Results wait no longer than this for the turns of other arenas. */
const GATHER_MS = 4;
/** The time for opening arenas in one wake-up: beside loops that run, and with none. */
const OPENING_MS = { shared: 4, alone: 50 };
/** An arena that has been opening for this long lets the next one go first. */
const OPENING_SHIFT_MS = 100;
/** How often each loop's share of the time is reported. */
const LOAD_WINDOW_MS = 500;
/** A loop that holds its thread for more than this share of the time starves the others. */
const STARVING_SHARE = 0.75;
/** The system counts a thread's CPU time in steps as large as this. */
const CPU_STEP_MS = 10;

interface Slot {
  readonly number: number;
  readonly options: LoopOptions;
  readonly pool: WorkerThreadPool;
  /** Null while it is being opened. */
  running: { readonly loop: TickLoop; readonly opened: OpenedArena } | null;
  /** Its next turn, and when that is due. */
  turn: () => void;
  dueAt: number;
  /** What ends it, once this wake-up's turns are over. */
  last: (() => FromSlot) | null;
  /** In this window, or in this shift of opening. */
  spentMs: number;
}

function threadCpuMs(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

/**
 * Runs the tick loops of one thread. They share a timer, and in each wake-up a timeout and a message
 * to the main thread. A loop that throws or is cut off ends alone.
 */
export class LoopHost {
  readonly #setup: ThreadSetup;
  readonly #send: (batch: MessageBatch, transfer: Transferable[]) => void;
  readonly #timeout: TurnTimeout;
  readonly #slots = new Map<number, Slot>();
  /** In the order in which they are served. */
  readonly #openings = new Map<Slot, Generator<void, OpenedArena>>();
  #outbox: Addressed<FromSlot>[] = [];
  #sending = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #timerAt = Infinity;
  #window = { start: performance.now(), cpuMs: threadCpuMs() };

  constructor(setup: ThreadSetup, send: (batch: MessageBatch, transfer: Transferable[]) => void) {
    this.#setup = setup;
    this.#send = send;
    this.#timeout = new TurnTimeout(setup.words, setup.hangMs);
  }

  /** Does all that is due, and sets the timer. */
  wake(): void {
    this.#readInbox();
    this.#reportLoads();
    this.#runTurns();
    this.#endSlots();
    this.#flush();
    if (this.#openings.size > 0) {
      this.#guard(() => this.#open());
      this.#flush();
    }
    const ticking = this.#nextAt() - performance.now() <= PERIOD_MS + 1;
    Atomics.store(this.#setup.words, TICKING, Number(ticking));
    // Whoever wrote while the word was still set has not woken the thread.
    if (!ticking) this.#readInbox();
    this.#setTimer();
  }

  #readInbox(): void {
    const inbox = this.#setup.inbox as unknown as NodePort;
    for (let mail; (mail = receiveMessageOnPort(inbox));) {
      const messages: Addressed<ToSlot>[] = deserialize(Buffer.from(mail.message));
      for (const [number, message] of messages) {
        const slot = this.#slots.get(number);
        if (message.type === "start") this.#start(number, message.options, message.threads);
        else if (slot !== undefined) this.#receive(slot, message);
      }
    }
  }

  #start(number: number, options: LoopOptions, threads: number): void {
    const pool = new WorkerThreadPool(threads);
    pool.hangMs = this.#setup.hangMs;
    const idle = { running: null, turn() {}, dueAt: Infinity, last: null, spentMs: 0 };
    const slot: Slot = { number, options, pool, ...idle };
    this.#slots.set(number, slot);
    const services = { clock: SYSTEM_CLOCK, models: ALL_MODELS, pool, screen };
    this.#openings.set(slot, openArena(options, services));
  }

  #receive(slot: Slot, message: Exclude<ToSlot, { type: "start" }>): void {
    switch (message.type) {
      case "threads":
        slot.pool.threads = message.count;
        return;
      case "suspend":
        slot.last = () => {
          const { loop, opened: { arena } } = slot.running!;
          return { type: "suspended", loop: loop.suspend(), thumbnail: thumbnailOf(arena) };
        };
        return;
      case "stop":
        slot.dueAt = Infinity;
        slot.last = () => ({ type: "stopped", batch: slot.running?.loop.stop(message.save) });
        return;
      default:
        try {
          slot.running!.loop.receive(message);
        } catch (error) {
          this.#fail(slot, error);
        }
    }
  }

  #runTurns(): void {
    const now = performance.now();
    const due = [...this.#slots.values()].filter(({ dueAt }) => dueAt <= now);
    // A timeout starts a thread and waits for its end, so there is one for all, and results go first.
    for (let next = 0; next < due.length;) {
      this.#guard(() => {
        let flushAt = performance.now() + GATHER_MS;
        while (next < due.length) {
          const slot = due[next];
          this.#attempt(slot, () => {
            next++;
            slot.dueAt = Infinity;
            slot.turn();
          });
          if (next < due.length && performance.now() < flushAt) continue;
          this.#flush();
          flushAt = performance.now() + GATHER_MS;
        }
      });
    }
  }

  /** After the turns, so that steering which came with a suspension has taken effect. */
  #endSlots(): void {
    for (const slot of this.#slots.values()) {
      const { last } = slot;
      if (last !== null) this.#guard(() => this.#attempt(slot, () => this.#end(slot, last())));
    }
  }

  #open(): void {
    const alone = this.#openings.size === this.#slots.size;
    const end = performance.now() + OPENING_MS[alone ? "alone" : "shared"];
    do {
      const [[slot, opening]] = this.#openings;
      this.#attempt(slot, () => {
        const step = opening.next();
        if (step.done) this.#run(slot, step.value);
      });
      if (slot.spentMs < OPENING_SHIFT_MS) continue;
      slot.spentMs = 0;
      if (this.#openings.delete(slot)) this.#openings.set(slot, opening);
    } while (this.#openings.size > 0 && performance.now() < end);
  }

  #run(slot: Slot, opened: OpenedArena): void {
    const loop = new TickLoop(slot.options, opened, {
      ...{ clock: SYSTEM_CLOCK, models: ALL_MODELS, aligned: true },
      post: (result) => void this.#outbox.push([slot.number, result]),
      plan(at, turn) {
        slot.dueAt = at;
        slot.turn = turn;
        return () => slot.dueAt = Infinity;
      },
    });
    this.#openings.delete(slot);
    slot.running = { loop, opened };
    this.#outbox.push([slot.number, loop.started]);
  }

  /** Runs arenas' code under a timeout: a short one if any would have to wait for another. */
  #guard(work: () => void): void {
    const { words, hangMs } = this.#setup;
    const shared = this.#slots.size > 1;
    const limit = Math.ceil(Math.min(SHARED_TURN_MS, hangMs / 2));
    try {
      this.#timeout.run(work, shared ? limit : undefined);
    } catch {
      if (this.#sending) return this.#giveUp();
      const slot = this.#slots.get(Atomics.load(words, RUNNING));
      const before = this.#slots.values().reduce((sum, { spentMs }) => sum + spentMs, 0);
      const hung = threadCpuMs() - this.#window.cpuMs - before >= HUNG_CPU_SHARE * limit;
      if (slot !== undefined) this.#end(slot, { type: "cutOff", afterMs: limit, hung });
    }
  }

  /** A message may be lost, so no loop here may go on: its journal could have a gap. */
  #giveUp(): void {
    this.#sending = false;
    for (const slot of this.#slots.values()) this.#end(slot, { type: "lost" });
    this.#outbox = [[0, { type: "lost" }]];
  }

  #attempt(slot: Slot, work: () => void): void {
    Atomics.store(this.#setup.words, RUNNING, slot.number);
    const [start, { running }] = [performance.now(), slot];
    try {
      work();
    } catch (error) {
      this.#fail(slot, error);
    }
    // Opening is no part of a loop's load.
    slot.spentMs = slot.running === running ? slot.spentMs + performance.now() - start : 0;
  }

  #fail(slot: Slot, error: unknown): void {
    const reason = error instanceof InputError ? error.reason : undefined;
    const message = (error as Error)?.message ?? String(error);
    this.#end(slot, { type: "failed", message, reason });
  }

  #end(slot: Slot, last: FromSlot): void {
    slot.turn = () => {};
    slot.pool.close();
    this.#slots.delete(slot.number);
    this.#openings.delete(slot);
    this.#outbox.push([slot.number, last]);
  }

  #reportLoads(): void {
    const now = performance.now();
    const elapsed = now - this.#window.start;
    if (elapsed < LOAD_WINDOW_MS) return;
    const cpuMs = threadCpuMs();
    const slots = [...this.#slots.values()].filter(({ running }) => running !== null);
    const spentMs = slots.reduce((sum, slot) => sum + slot.spentMs, 1);
    const scale = Math.min(1, (cpuMs - this.#window.cpuMs + CPU_STEP_MS) / spentMs);
    this.#window = { start: now, cpuMs };
    for (const slot of slots) {
      // Time in which the machine ran something else is not held against the loop that it fell on,
      // unless that loop left its neighbours little of the rest.
      const held = slot.spentMs / elapsed;
      const share = held > STARVING_SHARE ? held : scale * held;
      this.#outbox.push([slot.number, { type: "load", share }]);
      slot.spentMs = 0;
    }
  }

  #flush(): void {
    const messages = this.#outbox;
    if (messages.length === 0) return;
    this.#sending = true;
    this.#outbox = [];
    const transfer: Transferable[] = [];
    for (const [, message] of messages) {
      const checkpoint = "batch" in message ? message.batch?.checkpoint?.bytes : undefined;
      if (checkpoint) transfer.push(checkpoint.buffer);
      if (message.type === "suspended") {
        transfer.push(message.loop.checkpoint.buffer as ArrayBuffer);
      }
    }
    this.#send(encodeBatch(messages), transfer);
    this.#sending = false;
  }

  #nextAt(): number {
    let at = this.#openings.size + this.#outbox.length > 0 ? -Infinity : Infinity;
    for (const { dueAt, last } of this.#slots.values()) at = Math.min(at, last ? -Infinity : dueAt);
    return at;
  }

  #setTimer(): void {
    const at = this.#nextAt();
    if (at === this.#timerAt) return;
    clearTimeout(this.#timer);
    this.#timerAt = at;
    if (at === Infinity) return;
    this.#timer = setTimeout(() => {
      this.#timerAt = Infinity;
      this.wake();
    }, Math.max(0, Math.ceil(at - performance.now())));
  }
}
