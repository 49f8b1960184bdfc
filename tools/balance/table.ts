import type { Arena } from "../../shared/arena/arena.ts";
import { Bot, type PlayerPort, type StrategyName } from "../../shared/bots/bot.ts";
import type { Player } from "../../shared/protocol/messages.ts";
import type { RoundResult } from "../../shared/rules/game_info.ts";

/** A round's result, and its players as it ended, in the order in which they joined. */
export interface Played {
  readonly result: RoundResult;
  readonly players: readonly Player[];
}

/** Bots that have joined an arena. In `teams` they take the two teams in turn. */
export class Table {
  readonly #bots: Bot[];

  constructor(readonly arena: Arena, strategies: readonly StrategyName[]) {
    const port: PlayerPort = {
      apply: (command) => void arena.apply(command),
      offer: (input) => arena.controls.offer(input),
    };
    this.#bots = strategies.map((name, seat) => {
      const outcome = arena.apply({ type: "join", connection: seat, key: `bot ${seat}`, name });
      if (outcome?.type !== "admitted") throw new Error(`The arena has no room for bot ${seat}.`);
      return new Bot(arena, port, outcome.seat.id, name);
    });
  }

  /** Plays until the next round has ended. */
  playRound(): Played {
    const { arena } = this;
    const bots = this.#bots;
    const latest = () => arena.game.info!.results.at(-1);
    for (const before = latest(); latest() === before; arena.advance()) {
      // Of taps that land together, no seat's is always the first.
      bots.forEach((_, turn) => bots[(turn + arena.tick) % bots.length].play());
    }
    return { result: latest()!, players: bots.map(({ id }) => arena.members.get(id)!.describe()) };
  }
}
