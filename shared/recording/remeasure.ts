import type { Arena } from "../arena/arena.ts";
import type { LoggedCommand } from "../arena/commands.ts";
import { restoreArena } from "../arena/scenarios.ts";
import { InputError } from "../engine/errors.ts";
import { hashSnapshot } from "../engine/snapshot.ts";
import type { Metrics } from "../protocol/messages.ts";
import { measureLive } from "../runtime/stream/publisher.ts";
import type { Recording } from "./reader.ts";
import { guarded, ownVersionOf, readCheckpoint } from "./untrusted.ts";

/** Whether this program has the model that made a recording, and a state to start it from. */
export function canRemeasure({ header, checkpoints, from }: Recording): boolean {
  return checkpoints[0]?.tick === from &&
    ownVersionOf(header) === header.engine;
}

/** Gives the exact world of a recording's frames by simulating it again. */
export class Remeasurer {
  #run?: { arena: Arena; commands: Generator<LoggedCommand>; next?: LoggedCommand };

  /** @param follow Is shown every state from the first on: after each step, and between ticks. */
  constructor(
    private readonly recording: Recording,
    private readonly follow?: (arena: Arena, stepped: boolean) => void,
  ) {}

  /** A frame's metrics. See `look`. */
  at(tick: number): Metrics {
    return this.look(tick, measureLive);
  }

  /**
   * Reads the world of a frame. Throws an `InputError` if the simulation is not what was recorded.
   *
   * @param tick Later than the one before.
   */
  look<T>(tick: number, read: (arena: Arena) => T): T {
    return guarded(() => {
      const { recording, follow } = this;
      const { checkpoints } = recording;
      // A frame is made before its tick's commands, and a checkpoint and a hash after them.
      const start = checkpoints.findLast((one) => one.tick < tick) ?? checkpoints[0];
      if (this.#run === undefined || (!follow && this.#run.arena.tick < start.tick)) {
        const commands = recording.commands(start.tick);
        const arena = restoreArena(readCheckpoint(start));
        this.#run = { arena, commands, next: commands.next().value };
      }
      const { arena } = this.#run;
      while (arena.tick < tick) {
        this.#applyCommands();
        follow?.(arena, false);
        arena.advance(follow && (() => follow(arena, true)));
      }
      follow?.(arena, false);
      const seen = read(arena);
      this.#applyCommands();
      if (hashSnapshot(arena.simulation.snapshot()) === recording.hashAt(tick)) return seen;
      throw new InputError(
        `Cannot take the exact values of tick ${tick}: simulated again, it differs from the recording.`,
        "not_reproducible",
      );
    });
  }

  #applyCommands(): void {
    const run = this.#run!;
    for (; run.next?.tick === run.arena.tick; run.next = run.commands.next().value) {
      run.arena.apply(run.next.command);
    }
  }
}
