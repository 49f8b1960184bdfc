import { wrapped } from "../engine/math.ts";
import type { Input } from "../protocol/input.ts";
import type { Clock } from "./clock.ts";
import type { NextTick } from "./schedule.ts";

/** Input is gathered for this long, in milliseconds, so that a crowd's goes on in few messages. */
const GATHER_MS = 4;
/** Where the ticks' times are known, it goes on once a tick, this many milliseconds ahead of it. */
const LEAD_MS = 3;
/** Creatures that one player's input may name in that time. Nobody has more. */
const MOST_PER_PLAYER = 64;

/** Gathers players' input on its way to an arena. The latest for each creature wins. */
export class InputBuffer {
  /** Any tick of the arena's present schedule. It may be past. */
  nextTick: NextTick | undefined;
  readonly #clock: Clock;
  readonly #send: (inputs: Input[]) => void;
  #waiting = new Map<number, Input[]>();
  #cancel: (() => void) | null = null;

  constructor(clock: Clock, send: (inputs: Input[]) => void) {
    this.#clock = clock;
    this.#send = send;
  }

  add(input: Input): void {
    const own = this.#waiting.get(input.player) ?? [];
    const at = own.findIndex(({ kind, id }) => kind === input.kind && id === input.id);
    if (at >= 0) own[at] = { ...input, dash: input.dash || own[at].dash };
    else if (own.length < MOST_PER_PLAYER) own.push(input);
    this.#waiting.set(input.player, own);
    this.#cancel ??= this.#clock.after(this.#waitMs(), () => this.flush());
  }

  /** Sends what has been gathered now. */
  flush(): void {
    if (this.#cancel === null) return;
    this.#cancel();
    this.#cancel = null;
    const inputs = [...this.#waiting.values()].flat();
    // A new map, since with `clear` much more of the input survives into the old generation.
    this.#waiting = new Map();
    this.#send(inputs);
  }

  /** Each message wakes the arena's thread, and none has an effect before the next tick. */
  #waitMs(): number {
    if (this.nextTick === undefined) return GATHER_MS;
    const { at, periodMs } = this.nextTick;
    return Math.ceil(periodMs - wrapped(this.#clock.date() + LEAD_MS - at, periodMs));
  }
}
