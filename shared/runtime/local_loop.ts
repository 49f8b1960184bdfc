import type { LoopListener, LoopOptions, LoopPort, Started, ToLoop } from "./calls.ts";
import type { JournalBatch } from "./journal.ts";
import { openArena } from "./open_arena.ts";
import { type LoopServices, TickLoop } from "./tick_loop.ts";

/** A tick loop on the caller's own thread. */
export class LocalLoop implements LoopPort {
  listener: LoopListener | null = null;
  readonly started: Started;
  readonly #loop: TickLoop;

  /** Throws an `InputError` if the arena cannot start. */
  constructor(options: LoopOptions, services: Pick<LoopServices, "clock" | "models">) {
    const { clock } = services;
    const opening = openArena(options, services);
    let step = opening.next();
    while (!step.done) step = opening.next();
    this.#loop = new TickLoop(options, step.value, {
      ...services,
      post: (result) => this.listener?.ticked(result),
      plan: (at, turn) =>
        clock.after(Math.max(0, Math.ceil(at - clock.now())), () => this.#attempt(turn)),
    });
    this.started = this.#loop.started;
  }

  post(message: ToLoop): void {
    this.#loop.receive(message);
  }

  stop(save: boolean): Promise<JournalBatch | undefined> {
    return Promise.resolve(this.#loop.stop(save));
  }

  #attempt(turn: () => void): void {
    try {
      turn();
    } catch (error) {
      this.#loop.stop(false);
      this.listener?.failed((error as Error).message);
    }
  }
}
