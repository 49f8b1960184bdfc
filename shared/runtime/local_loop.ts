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
    const opening = openArena(options, services);
    let step = opening.next();
    while (!step.done) step = opening.next();
    this.#loop = new TickLoop(options, step.value, {
      ...services,
      post: (result) => this.listener?.ticked(result),
      attempt: (turn) => {
        try {
          turn();
        } catch (error) {
          this.#loop.stop(false);
          this.listener?.failed((error as Error).message);
        }
      },
    });
    this.started = this.#loop.started;
  }

  post(message: ToLoop): void {
    this.#loop.receive(message);
  }

  stop(save: boolean): Promise<JournalBatch | undefined> {
    return Promise.resolve(this.#loop.stop(save));
  }
}
