import type { Arena } from "../../shared/arena/arena.ts";
import type { Command } from "../../shared/arena/commands.ts";
import type { Demand } from "../../shared/arena/packet.ts";
import { Publisher } from "../../shared/arena/publisher.ts";
import type { Progress } from "../store/records.ts";
import { type ArenaOrder, type Call, type FromWorker, isRead } from "./calls.ts";
import type { Read, Receipt } from "./calls.ts";
import type { Keeper } from "./keeper.ts";
import type { Opening } from "./opening.ts";
import { answerRead } from "./reads.ts";
import { PERIOD_MS, Schedule } from "./schedule.ts";

/** Time in each beat for questions. One is answered in any case. */
const READ_BUDGET_MS = 2;
const MAX_WAITING_READS = 256;
/** Overdue beats run back to back, up to this many before the inbox is read again. */
const BEATS_PER_TURN = 3;

export interface LoopServices {
  post(message: FromWorker): void;
  /** Runs one turn, and deals with its failure. */
  attempt(turn: () => void): void;
}

/** Runs one arena in real time. It starts asleep, and then has a timer only while calls wait. */
export class ArenaLoop {
  readonly #arena: Arena;
  readonly #keeper: Keeper;
  readonly #publisher: Publisher;
  readonly #services: LoopServices;
  readonly #commands: [number, Command][] = [];
  readonly #reads: [number, Read][] = [];
  #replies: Receipt[] = [];
  /** Null while asleep. */
  #schedule: Schedule | null = null;
  /** It has fallen asleep, and has yet to make its checkpoint. */
  #drowsy = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #timerAt = Infinity;
  #lastBeatAt = -Infinity;
  #lastTickAt = 0;
  #pace = 1;

  constructor({ id, epoch }: ArenaOrder, opening: Opening, services: LoopServices) {
    const { arena, keeper, progress, salvaged } = opening;
    this.#arena = arena;
    this.#keeper = keeper;
    this.#services = services;
    const publisher = this.#publisher = new Publisher(arena, { id, epoch });
    const [standing, census] = [publisher.standing(), publisher.census()];
    services.post({ type: "started", standing, census, progress, salvaged });
  }

  watch(demand: Demand): void {
    this.#publisher.watch(demand);
  }

  refuse(message: string | null): void {
    this.#keeper.refuse(message);
  }

  setAwake(on: boolean): void {
    this.#lastTickAt = performance.now();
    this.#schedule = on ? new Schedule(this.#lastTickAt, this.#speed) : null;
    this.#drowsy = !on;
    this.#plan();
  }

  /** Takes a call, to be answered at the next tick boundary. */
  call(ticket: number, call: Call): void {
    if (call.type === "inspect" && this.#reads.length >= MAX_WAITING_READS) {
      this.#replies.push([ticket, null, 0]);
    } else if (isRead(call)) this.#reads.push([ticket, call]);
    else this.#commands.push([ticket, call]);
    this.#plan();
  }

  /** What is left to keep when the arena stops. */
  remainder(): Progress | undefined {
    return this.#keeper.take(true);
  }

  /** A paused arena has nothing to hurry for. */
  get #speed(): number {
    const { paused, settings: { speed } } = this.#arena;
    return paused ? Math.min(1, speed) : speed;
  }

  /** When to answer calls that would otherwise wait long for a tick, or for ever. */
  get #errandAt(): number {
    if (this.#schedule !== null && this.#schedule.speed >= 1) return Infinity;
    const waiting = this.#commands.length + this.#reads.length > 0 || this.#drowsy;
    return waiting ? this.#lastBeatAt + PERIOD_MS : Infinity;
  }

  #plan(): void {
    const at = Math.min(this.#schedule?.deadline ?? Infinity, this.#errandAt);
    if (at >= this.#timerAt) return;
    clearTimeout(this.#timer);
    this.#timerAt = at;
    const turn = () => this.#services.attempt(() => this.#turn());
    this.#timer = setTimeout(turn, Math.max(0, Math.ceil(at - performance.now())));
  }

  #turn(): void {
    this.#timerAt = Infinity;
    const due = () => this.#schedule !== null && performance.now() >= this.#schedule.deadline;
    for (let i = 0; i < BEATS_PER_TURN && due(); i++) this.#beat(this.#schedule);
    if (performance.now() >= this.#errandAt) this.#beat(null);
    this.#plan();
  }

  /** @param schedule Null for a beat that only answers calls, and does not tick. */
  #beat(schedule: Schedule | null): void {
    const start = this.#lastBeatAt = performance.now();
    const replies = this.#replies;
    this.#replies = [];
    for (const [ticket, command] of this.#commands) {
      replies.push([ticket, ...this.#keeper.apply(command)]);
    }
    this.#commands.length = 0;
    let packet = this.#publisher.beat(schedule !== null);
    const stop = performance.now() + READ_BUDGET_MS;
    while (this.#reads.length > 0) {
      const [ticket, read] = this.#reads.shift()!;
      replies.push([ticket, answerRead(this.#arena, this.#keeper.results, read), 0]);
      if (performance.now() >= stop) break;
    }
    const progress = this.#keeper.take(this.#drowsy);
    this.#drowsy = false;

    const end = performance.now();
    const timing = schedule ? { busyMs: end - start, onTime: schedule.finish(end) } : undefined;
    if (schedule !== null) this.#lastTickAt = start;
    const pace = this.#schedule?.pace ?? 1;
    if (pace !== this.#pace) {
      this.#pace = pace;
      packet = { ...packet, update: { ...packet.update, type: "update", pace } };
    }
    if (this.#schedule !== null && this.#schedule.speed !== this.#speed) {
      this.#schedule = new Schedule(this.#lastTickAt, this.#speed);
    }
    const sentAt = this.#schedule !== null && this.#speed >= 1 ? Date.now() : undefined;
    this.#services.post({ type: "beat", packet, replies, progress, timing, sentAt });
  }
}
