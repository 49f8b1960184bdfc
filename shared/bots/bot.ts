import type { Arena } from "../arena/arena.ts";
import type { Command } from "../arena/commands.ts";
import type { Member } from "../arena/member.ts";
import { clamp } from "../engine/math.ts";
import { extendKey, Random } from "../engine/random.ts";
import { courseOf, type Input, LET_GO } from "../protocol/input.ts";
import { affordableAt } from "../rules/energy.ts";
import { isSteered } from "../rules/game_info.ts";
import { PIECE_OF, sideOf } from "../rules/sides.ts";
import { PLACING } from "./placing.ts";
import { Sight } from "./sight.ts";
import { type Intent, STEERING } from "./steering.ts";

export type StrategyName = keyof typeof PLACING & keyof typeof STEERING;

/** The way into an arena that a player has. */
export interface PlayerPort {
  apply(command: Command): void;
  offer(input: Input): void;
}

/** In ticks: from seeing to the arrival of a tap, and the least and most from one look to the next. */
const TAP = { reaction: 18, pause: [30, 54] } as const;
/** The same for a thumb that is already down. */
const STEER = { reaction: 15, pause: 9 } as const;
/** The standard deviation of a tap on each axis, as a share of the world's shorter side. */
const SHAKE = 0.01;

/** A player with a person's limits: it looks now and then, reacts late and misses a little. */
export class Bot {
  readonly #arena: Arena;
  readonly #port: PlayerPort;
  readonly #random: Random;
  readonly #pending: { readonly tick: number; act(): void }[] = [];
  #looksAt: number;
  #intent: Intent | null = null;

  constructor(
    arena: Arena,
    port: PlayerPort,
    readonly id: number,
    readonly strategy: StrategyName,
  ) {
    this.#arena = arena;
    this.#port = port;
    this.#random = new Random(extendKey(extendKey(arena.seed, arena.tick), id) >>> 0);
    this.#looksAt = arena.tick + this.#random.between(0, STEER.pause);
  }

  /** Call before each tick. */
  play(): void {
    const { tick, game: { info: game }, members } = this.#arena;
    while (this.#pending[0]?.tick <= tick) this.#pending.shift()!.act();
    const me = members.get(this.id);
    if (me === undefined || game === undefined || tick < this.#looksAt) return;
    const steered = isSteered(game.mode);
    this.#looksAt = tick + (steered ? STEER.pause : this.#random.between(...TAP.pause));
    if (game.phase !== "playing") return;
    if (steered) this.#steer(me);
    else this.#tap(me);
  }

  #steer({ standing: { prey } }: Member): void {
    const sight = new Sight(this.#arena);
    const kind = prey === undefined ? "predator" : "prey";
    const id = prey ?? sight.pieces.find(({ owner }) => owner === this.id)?.id;
    const me = id === undefined ? null : sight.find(kind, id);
    if (me === null) return;
    const turn = { sight, me, delay: STEER.reaction, last: this.#intent, random: this.#random };
    const intent = this.#intent = STEERING[this.strategy]({ ...turn, kind });
    const { x, y, z } = intent?.direction ?? { x: 0, y: 0, z: 0 };
    const course = Number.isFinite(x + y + z) ? courseOf(x, y, z, sight.space.depth === 0) : LET_GO;
    const input = {
      player: this.id,
      kind,
      id: me.id,
      course,
      dash: intent?.dash ?? false,
    } as const;
    this.#pending.push({ tick: sight.tick + STEER.reaction, act: () => this.#port.offer(input) });
  }

  #tap(member: Member): void {
    const sight = new Sight(this.#arena);
    const { tick, game, space } = sight;
    const [random, me] = [this.#random, member.describe()];
    const kind = PIECE_OF[sideOf(game, me) ?? "hunters"];
    if (tick < affordableAt(game.energy, me, game.energy.cost[kind])) return;
    const brimming = me.fullAt! < tick + TAP.pause[1] + TAP.reaction;
    const aim = PLACING[this.strategy]({ sight, kind, delay: TAP.reaction, brimming, random });
    if (aim === null) return;
    const shake = SHAKE * Math.min(space.width, space.height);
    const x = clamp(aim.x + shake * random.normal(), 0, space.width);
    const y = clamp(aim.y + shake * random.normal(), 0, space.height);
    const command = { type: "place", player: me.id, seq: member.lastSeq + 1, kind, x, y } as const;
    this.#pending.push({ tick: tick + TAP.reaction, act: () => this.#port.apply(command) });
  }
}
