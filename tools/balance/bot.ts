import type { Command } from "../../shared/arena/commands.ts";
import { clamp } from "../../shared/engine/math.ts";
import type { Random } from "../../shared/engine/random.ts";
import type { Player } from "../../shared/protocol/messages.ts";
import { affordableAt } from "../../shared/rules/energy.ts";
import { PIECE_OF, sideOf } from "../../shared/rules/sides.ts";
import type { Sight } from "./sight.ts";
import type { Strategy } from "./strategies.ts";

/** Ticks from seeing to the tap's arrival. */
const REACTION = 18;
/** The least and most ticks from one look to the next. */
const PAUSE = [30, 54] as const;
/** The standard deviation of a tap on each axis, as a share of the world's shorter side. */
const SHAKE = 0.01;

/** A player with a person's limits: it looks now and then, reacts late and misses a little. */
export class Bot {
  #looksAt = 0;
  #seq = 0;
  #pending: { readonly tick: number; readonly command: Command } | null = null;

  constructor(readonly id: number, readonly strategy: Strategy, readonly random: Random) {}

  look(sight: Sight, me: Player): void {
    const { tick, game, space } = sight;
    if (tick < this.#looksAt) return;
    const { random } = this;
    this.#looksAt = tick + random.between(...PAUSE);
    const kind = PIECE_OF[sideOf(game, me) ?? "hunters"];
    if (game.phase !== "playing" || tick < affordableAt(game.energy, me, game.energy.cost[kind])) {
      return;
    }
    const brimming = me.fullAt! < tick + PAUSE[1] + REACTION;
    const aim = this.strategy({ sight, kind, delay: REACTION, brimming, random });
    if (aim === null) return;
    const shake = SHAKE * Math.min(space.width, space.height);
    const x = clamp(aim.x + shake * random.normal(), 0, space.width);
    const y = clamp(aim.y + shake * random.normal(), 0, space.height);
    const command = { type: "place", player: this.id, seq: ++this.#seq, kind, x, y } as const;
    this.#pending = { tick: tick + REACTION, command };
  }

  /** The command that reaches the arena at this tick, if any. */
  commandAt(tick: number): Command | null {
    return this.#pending?.tick === tick ? this.#pending.command : null;
  }
}
