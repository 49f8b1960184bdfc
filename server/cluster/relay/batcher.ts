import type { Input } from "../../../shared/protocol/input.ts";
import { toRows } from "../../../shared/runtime/input_rows.ts";
import { PERIOD_MS } from "../../../shared/runtime/schedule.ts";
import type { ForwardedCall, RelayMessage } from "../bus/messages.ts";

/**
 * Gathers what a relay's clients ask of an arena, so that its server gets one message a tick however
 * many they are. After a quiet tick, a request goes at once.
 */
export class Batcher {
  readonly #send: (batch: RelayMessage) => void;
  #calls: ForwardedCall[] = [];
  #inputs: Input[] = [];
  #resting = false;

  constructor(send: (batch: RelayMessage) => void) {
    this.#send = send;
  }

  call(call: ForwardedCall): void {
    this.#calls.push(call);
    if (!this.#resting) this.#turn();
  }

  steer(inputs: readonly Input[]): void {
    this.#inputs = this.#inputs.concat(inputs);
    if (!this.#resting) this.#turn();
  }

  /** Sends what has been gathered now, and returns whether there was anything. */
  flush(): boolean {
    const [calls, inputs] = [this.#calls, this.#inputs];
    if (calls.length + inputs.length === 0) return false;
    [this.#calls, this.#inputs] = [[], []];
    this.#send({ type: "batch", calls, inputs: Array.from(toRows(inputs)) });
    return true;
  }

  #turn(): void {
    this.#resting = this.flush();
    if (this.#resting) Deno.unrefTimer(setTimeout(() => this.#turn(), PERIOD_MS));
  }
}
