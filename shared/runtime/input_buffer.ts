import type { Input } from "../protocol/input.ts";
import type { Clock } from "./clock.ts";

/** Input is gathered for this long, in milliseconds, so that a crowd's goes on in few messages. */
const GATHER_MS = 4;
/** Creatures that one player's input may name in that time. Nobody has more. */
const MOST_PER_PLAYER = 64;

/** Gathers players' input on its way to an arena. The latest for each creature wins. */
export class InputBuffer {
  readonly #clock: Clock;
  readonly #send: (inputs: Input[]) => void;
  readonly #waiting = new Map<number, Input[]>();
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
    this.#cancel ??= this.#clock.after(GATHER_MS, () => this.flush());
  }

  /** Sends what has been gathered now. */
  flush(): void {
    if (this.#cancel === null) return;
    this.#cancel();
    this.#cancel = null;
    const inputs = [...this.#waiting.values()].flat();
    this.#waiting.clear();
    this.#send(inputs);
  }
}
