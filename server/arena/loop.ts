import { Arena } from "../../shared/arena/arena.ts";
import type { Command } from "../../shared/arena/commands.ts";
import type { Demand } from "../../shared/arena/packet.ts";
import { Publisher } from "../../shared/arena/publisher.ts";
import type { Crew } from "../../shared/engine/kernel/crew.ts";
import type { ArenaOrder, Beat, Call, FromWorker, Read } from "./calls.ts";
import { answerRead } from "./reads.ts";
import { Schedule } from "./schedule.ts";

/** Time in each beat for questions. One is answered in any case. */
const READ_BUDGET_MS = 2;
const MAX_WAITING_READS = 256;
/** Overdue beats run back to back, up to this many before the inbox is read again. */
const BEATS_PER_TURN = 3;

/** Runs one arena in real time. */
export class ArenaLoop {
  readonly #arena: Arena;
  readonly #publisher: Publisher;
  readonly #schedule: Schedule;
  readonly #post: (message: FromWorker) => void;
  readonly #commands: [number, Command][] = [];
  readonly #reads: [number, Read][] = [];
  #replies: Beat["replies"] = [];
  #pace = 1;

  constructor(order: ArenaOrder, crew: Crew, post: (message: FromWorker) => void) {
    this.#arena = new Arena(order.setup, order.limits, crew);
    this.#publisher = new Publisher(this.#arena, { id: order.id, epoch: order.epoch });
    this.#post = post;
    post({
      type: "started",
      standing: this.#publisher.standing(),
      census: this.#publisher.census(),
    });
    this.#schedule = new Schedule(performance.now());
    this.#turn();
  }

  watch(demand: Demand): void {
    this.#publisher.watch(demand);
  }

  /** Takes a call, to be answered at the next tick boundary. */
  call(ticket: number, call: Call): void {
    if (call.type === "inspect" && this.#reads.length >= MAX_WAITING_READS) {
      this.#replies.push([ticket, null]);
    } else if (call.type === "inspect" || call.type === "state") this.#reads.push([ticket, call]);
    else this.#commands.push([ticket, call]);
  }

  readonly #turn = (): void => {
    const schedule = this.#schedule;
    for (let i = 0; i < BEATS_PER_TURN && performance.now() >= schedule.deadline; i++) this.#beat();
    setTimeout(this.#turn, Math.max(0, Math.ceil(schedule.deadline - performance.now())));
  };

  #beat(): void {
    const start = performance.now();
    const replies = this.#replies;
    this.#replies = [];
    for (const [ticket, command] of this.#commands) {
      replies.push([ticket, this.#arena.apply(command)]);
    }
    this.#commands.length = 0;
    let packet = this.#publisher.beat();
    const stop = performance.now() + READ_BUDGET_MS;
    while (this.#reads.length > 0 && performance.now() < stop) {
      const [ticket, read] = this.#reads.shift()!;
      replies.push([ticket, answerRead(this.#arena, read)]);
    }
    const end = performance.now();
    const onTime = this.#schedule.finish(end);
    if (this.#schedule.pace !== this.#pace) {
      this.#pace = this.#schedule.pace;
      packet = { ...packet, update: { ...packet.update, type: "update", pace: this.#pace } };
    }
    this.#post({ type: "beat", packet, replies, busyMs: end - start, onTime, sentAt: Date.now() });
  }
}
