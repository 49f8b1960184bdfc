import type { CommandOf } from "../../shared/arena/commands.ts";
import type { RunningArena } from "../../shared/runtime/running_arena.ts";

/**
 * The feeds of one run. While it sleeps or is paused, only the first becomes a command: the rest
 * would fill its history with moments that nobody saw. The latest of those waits until it moves.
 */
export class FeedBuffer {
  readonly #arena: RunningArena;
  /** Whether it has had a feed since it came to rest. */
  #fed = false;
  #waiting: CommandOf<"feed"> | null = null;

  constructor(arena: RunningArena) {
    this.#arena = arena;
  }

  get #still(): boolean {
    return this.#arena.asleep || this.#arena.mirror.info.paused;
  }

  /** Resolves to whether the feed was applied. Throws an `InputError` if the arena refuses it. */
  async offer(feed: CommandOf<"feed">): Promise<boolean> {
    this.#waiting = this.#still && this.#fed ? feed : null;
    if (this.#waiting !== null) return false;
    this.#fed = this.#still;
    await this.#arena.command(feed).catch((error) => {
      this.#fed = false;
      throw error;
    });
    return true;
  }

  /** Call when the arena may have woken or resumed. */
  review(): void {
    if (!this.#still) this.release();
  }

  /** Submits the feed that waits, for an arena that is about to move. */
  release(): void {
    if (this.#waiting !== null) this.#arena.submit(this.#waiting);
    this.#waiting = null;
    this.#fed = false;
  }
}
