import type { Arena } from "../../shared/arena/arena.ts";
import { extendKey, Random } from "../../shared/engine/random.ts";
import type { Player } from "../../shared/protocol/messages.ts";
import type { RoundResult } from "../../shared/rules/game_info.ts";
import { Bot } from "./bot.ts";
import { GLIMPSE, glimpse, type Sight } from "./sight.ts";
import { STRATEGIES, type StrategyName } from "./strategies.ts";

/** A round's result, and its players as it ended, in the order in which they joined. */
export interface Played {
  readonly result: RoundResult;
  readonly players: readonly Player[];
}

/** Bots that have joined an arena. In `teams` they take the two teams in turn. */
export class Table {
  readonly #bots: Bot[];
  #sight: Sight | null = null;

  constructor(readonly arena: Arena, strategies: readonly StrategyName[]) {
    this.#bots = strategies.map((name, seat) => {
      const outcome = arena.apply({ type: "join", connection: seat, key: `bot ${seat}`, name });
      if (outcome?.type !== "admitted") throw new Error(`The arena has no room for bot ${seat}.`);
      const random = new Random(extendKey(arena.seed, seat) >>> 0);
      return new Bot(outcome.seat.id, STRATEGIES[name], random);
    });
  }

  /** Plays until the next round has ended. */
  playRound(): Played {
    const { arena } = this;
    const latest = () => arena.game.info!.results.at(-1);
    for (const before = latest(); latest() === before;) this.#tick();
    return { result: latest()!, players: this.#bots.map((bot) => this.#player(bot)) };
  }

  #tick(): void {
    const { arena } = this;
    // Of taps that land together, no seat's is always the first.
    for (let turn = 0; turn < this.#bots.length; turn++) {
      const bot = this.#bots[(turn + Math.floor(arena.tick / GLIMPSE)) % this.#bots.length];
      const command = bot.commandAt(arena.tick);
      if (command !== null) arena.apply(command);
    }
    arena.advance();
    if (arena.tick % GLIMPSE !== 0 || arena.game.info!.phase === "results") return;
    this.#sight = glimpse(arena, this.#sight);
    for (const bot of this.#bots) bot.look(this.#sight, this.#player(bot));
  }

  #player({ id }: Bot): Player {
    return this.arena.members.get(id)!.describe();
  }
}
