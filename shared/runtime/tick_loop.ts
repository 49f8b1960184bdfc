import type { Arena } from "../arena/arena.ts";
import { encodeCheckpoint } from "../arena/checkpoint.ts";
import type { Command } from "../arena/commands.ts";
import { BotSeats } from "../bots/seats.ts";
import type { ModelLibrary } from "../engine/model.ts";
import { TrialMeter } from "../lesson/trial_meter.ts";
import type { LessonView } from "../protocol/lesson.ts";
import { isRead, type LoopOptions } from "./calls.ts";
import type { Read, Receipt, Started, SuspendedLoop, TickResult, ToLoop } from "./calls.ts";
import type { Clock } from "./clock.ts";
import type { CommandJournal } from "./command_journal.ts";
import type { JournalBatch } from "./journal.ts";
import type { OpenedArena } from "./open_arena.ts";
import { answerRead } from "./reads.ts";
import { fromRows } from "./input_rows.ts";
import { PERIOD_MS, Schedule } from "./schedule.ts";
import { Publisher } from "./stream/publisher.ts";

/** Time in each pass for questions. One is answered in any case. */
const READ_BUDGET_MS = 2;
const MAX_WAITING_READS = 256;
/** Overdue ticks run back to back, up to this many before the inbox is read again. */
const TICKS_PER_TURN = 3;

export interface LoopServices {
  readonly clock: Clock;
  readonly models: ModelLibrary;
  post(result: TickResult): void;
  /** Runs a turn at a time of the clock, and deals with its failure. Returns what cancels it. */
  plan(at: number, turn: () => void): () => void;
  /** Whether it ticks at the same moments as the other loops of its clock. @default false */
  readonly aligned?: boolean;
}

/** Runs one arena in real time. It starts asleep, and then has a timer only while calls wait. */
export class TickLoop {
  readonly started: Started;
  readonly #arena: Arena;
  readonly #clock: Clock;
  readonly #journal: CommandJournal;
  readonly #publisher: Publisher;
  readonly #bots: BotSeats;
  readonly #services: LoopServices;
  readonly #commands: [number, Command][] = [];
  readonly #reads: [number, Read][] = [];
  #replies: Receipt[] = [];
  /** Null while asleep. */
  #schedule: Schedule | null = null;
  /** It has fallen asleep, and has yet to make its checkpoint. */
  #checkpointDue = false;
  #stopped = false;
  #cancelTimer: () => void = () => {};
  #timerAt = Infinity;
  #lastPassAt = -Infinity;
  #lastTickAt = 0;
  #pace: number;
  /** A view of the lesson that has yet to go out. */
  #lesson: LessonView | null | undefined;
  #meter: TrialMeter | undefined;

  constructor(options: LoopOptions, opened: OpenedArena, services: LoopServices) {
    const { id, epoch, lesson, start } = options;
    const memory = "suspended" in start ? start.suspended.memory : undefined;
    this.#pace = memory?.pace ?? 1;
    const { arena, journal, batch, salvaged } = opened;
    this.#arena = arena;
    this.#journal = journal;
    this.#bots = new BotSeats(arena, {
      apply: (command) => void journal.apply(command),
      offer: (input) => journal.offer(input),
    });
    this.#services = services;
    this.#clock = services.clock;
    const publisher = this.#publisher = new Publisher(arena, { id, epoch }, memory?.stream);
    publisher.onStep = (events) => this.#meter?.observe(events);
    const [standing, census] = [
      { ...publisher.standing(), ...lesson && { lesson } },
      publisher.census(),
    ];
    this.started = { type: "started", standing, census, batch, salvaged };
  }

  receive(message: ToLoop): void {
    switch (message.type) {
      case "watch":
        return this.#publisher.watch(message.tiles);
      case "refuse":
        return this.#journal.refuse(message.message);
      case "inputs":
        return fromRows(message.rows).forEach((input) => this.#journal.offer(input));
      case "lesson": {
        const trial = (this.#lesson = message.view)?.trial;
        if (trial?.id !== this.#meter?.trial.id) {
          this.#meter = trial && new TrialMeter(this.#arena, trial);
        }
        break;
      }
      case "awake":
        this.#lastTickAt = this.#clock.now();
        this.#schedule = message.on ? this.#newSchedule() : null;
        this.#checkpointDue = !message.on;
        break;
      case "call": {
        // It is answered at the next tick boundary.
        const { ticket, call } = message;
        if (call.type === "inspect" && this.#reads.length >= MAX_WAITING_READS) {
          this.#replies.push([ticket, null, 0]);
        } else if (isRead(call)) this.#reads.push([ticket, call]);
        else this.#commands.push([ticket, call]);
      }
    }
    this.#plan();
  }

  /** Ends it. With `save`, returns what is left to keep. */
  stop(save: boolean): JournalBatch | undefined {
    this.#cancelTimer();
    this.#stopped = true;
    return save ? this.#journal.take(true) : undefined;
  }

  /**
   * Answers all that waits, hands the journal a checkpoint, and ends. Returns what another loop
   * needs to go on from here. A trial that is being measured would be lost.
   */
  suspend(): SuspendedLoop {
    this.#arena.announceAllScores();
    this.#checkpointDue = true;
    do this.#pass(null); while (this.#reads.length > 0);
    this.stop(false);
    const { results, lastAccepted } = this.#journal;
    const stream = this.#publisher.memory();
    return {
      checkpoint: encodeCheckpoint(this.#arena.checkpoint()),
      players: results.list(),
      memory: { stream, pace: this.#pace, lastAccepted, leftAt: results.leftAt },
    };
  }

  #newSchedule(): Schedule {
    return new Schedule(this.#lastTickAt, this.#speed, this.#services.aligned);
  }

  /** A paused arena has nothing to hurry for. */
  get #speed(): number {
    const { paused, settings: { speed } } = this.#arena;
    return paused ? Math.min(1, speed) : speed;
  }

  /** When to answer calls that would otherwise wait long for a tick, or for ever. */
  get #answerAt(): number {
    if (this.#schedule !== null && this.#schedule.speed >= 1) return Infinity;
    const waiting = this.#commands.length + this.#reads.length > 0 || this.#checkpointDue ||
      this.#lesson !== undefined;
    return waiting ? this.#lastPassAt + PERIOD_MS : Infinity;
  }

  #plan(): void {
    const at = Math.min(this.#schedule?.deadline ?? Infinity, this.#answerAt);
    if (this.#stopped || at >= this.#timerAt) return;
    this.#cancelTimer();
    this.#timerAt = at;
    this.#cancelTimer = this.#services.plan(at, () => this.#turn());
  }

  #turn(): void {
    this.#timerAt = Infinity;
    const due = () => this.#schedule !== null && this.#clock.now() >= this.#schedule.deadline;
    for (let i = 0; i < TICKS_PER_TURN && due(); i++) this.#pass(this.#schedule);
    if (this.#clock.now() >= this.#answerAt) this.#pass(null);
    this.#plan();
  }

  /** @param schedule Null for a pass that only answers calls, and does not tick. */
  #pass(schedule: Schedule | null): void {
    const start = this.#lastPassAt = this.#clock.now();
    const replies = this.#replies;
    this.#replies = [];
    for (const [ticket, command] of this.#commands) {
      replies.push([ticket, ...this.#journal.apply(command)]);
    }
    this.#commands.length = 0;
    if (schedule !== null && !this.#arena.paused) this.#bots.play();
    let packet = this.#publisher.advance(schedule !== null);
    if (this.#lesson !== undefined) {
      packet = { ...packet, update: { ...packet.update, type: "update", lesson: this.#lesson } };
      this.#lesson = undefined;
    }
    const trial = this.#meter?.result();
    if (trial !== undefined) this.#meter = undefined;
    const stop = this.#clock.now() + READ_BUDGET_MS;
    while (this.#reads.length > 0) {
      const [ticket, read] = this.#reads.shift()!;
      replies.push([
        ticket,
        answerRead(this.#arena, this.#journal, this.#services.models, read),
        0,
      ]);
      if (this.#clock.now() >= stop) break;
    }
    const batch = this.#journal.take(this.#checkpointDue);
    this.#checkpointDue = false;

    const end = this.#clock.now();
    const timing = schedule ? { busyMs: end - start, onTime: schedule.finish(end) } : undefined;
    if (schedule !== null) this.#lastTickAt = start;
    const pace = this.#schedule?.pace ?? 1;
    if (pace !== this.#pace) {
      this.#pace = pace;
      packet = { ...packet, update: { ...packet.update, type: "update", pace } };
    }
    if (this.#schedule !== null && this.#schedule.speed !== this.#speed) {
      this.#schedule = this.#newSchedule();
    }
    const sentAt = this.#schedule !== null && this.#speed >= 1 ? this.#clock.date() : undefined;
    const nextTick = this.#schedule?.nextTick(this.#clock);
    this.#services.post({ type: "tick", packet, replies, batch, trial, timing, sentAt, nextTick });
  }
}
