import { fromBase64, toBase64 } from "../engine/base64.ts";
import { TICKS_PER_SECOND } from "../engine/clock.ts";
import { Vector } from "../engine/vector.ts";
import { type AppliedInput, directionOf, type Input, LET_GO } from "../protocol/input.ts";
import { levelled, packInputs, unpackInputs } from "../protocol/input.ts";
import type { GameInfo } from "../rules/game_info.ts";
import { isDashing, owns, startDash, steeringAllowed } from "../rules/steering.ts";
import type { CommandOf } from "./commands.ts";
import type { ArenaContext } from "./context.ts";

/** A player who sends no input for this long lets go. */
const SILENCE_SECONDS = 1;

type Creature = Pick<Input, "kind" | "id">;

/** A direction that a player holds. */
export interface Hold extends Omit<Input, "dash"> {
  /** Whether the model has been told that the creature dashes. */
  dash: boolean;
}

/** The controls in a checkpoint. */
export interface SavedControls {
  readonly held: readonly Hold[];
  readonly scheduled: readonly AppliedInput[];
}

interface Context extends ArenaContext {
  readonly game: { readonly info: GameInfo | undefined };
}

function keyOf({ kind, id }: Creature): number {
  return 2 * id + Number(kind === "prey");
}

/**
 * Carries players' steering to the model. Input takes effect at the start of a tick, after that
 * tick's commands. Live input is offered, and what changes anything is logged; a replay schedules
 * the log, and needs no clock and no judgement of its own.
 */
export class Controls {
  readonly #arena: Context;
  readonly #held = new Map<number, Hold>();
  #scheduled: AppliedInput[] = [];
  #offered = new Map<number, Input>();
  /** The tick at which each player who steers live last sent input. */
  readonly #heardAt = new Map<number, number>();
  #log: AppliedInput[] = [];
  /** Whether the world was flat then. An edit of its model may have changed that since. */
  #logFlat = true;
  readonly #direction = new Vector();

  constructor(arena: Context) {
    this.#arena = arena;
  }

  save(): SavedControls {
    return {
      held: [...this.#held.values()].map((hold) => ({ ...hold })),
      scheduled: [...this.#scheduled],
    };
  }

  restore({ held, scheduled }: SavedControls): void {
    for (const hold of held) this.#hold({ ...hold });
    this.#scheduled = [...scheduled];
  }

  /** Lets go of every creature, and drops the input that has yet to take effect. */
  clear(): void {
    for (const hold of this.#held.values()) this.#hold({ ...hold, course: LET_GO });
    this.#scheduled = [];
    this.#offered.clear();
  }

  /** Takes live input for the next tick. Input for another's creature is dropped. */
  offer(input: Input): void {
    if (!this.#allowed(input)) return;
    const key = keyOf(input);
    // A dash is asked for once, so a later direction in the same tick must not drop it.
    this.#offered.set(key, this.#offered.get(key)?.dash ? { ...input, dash: true } : input);
    this.#heardAt.set(input.player, this.#arena.tick);
  }

  /** Whether a player holds a direction for a creature. */
  isSteered(kind: Creature["kind"], id: number): boolean {
    return this.#held.has(keyOf({ kind, id }));
  }

  /** Whether input has taken effect since `takeLog`. */
  get logged(): boolean {
    return this.#log.length > 0;
  }

  /** The input since this was last called, as a command for the tick of its first. */
  takeLog(): { tick: number; command: CommandOf<"inputs"> } {
    const log = this.#log;
    this.#log = [];
    const packed = toBase64(packInputs(log, this.#logFlat));
    return { tick: log[0].tick, command: { type: "inputs", packed } };
  }

  /** Plays logged input again from the present tick on. Throws if it is damaged. */
  schedule({ packed }: CommandOf<"inputs">): null {
    this.#scheduled = unpackInputs(fromBase64(packed)!, this.#arena.tick, this.#flat);
    return null;
  }

  /** Call at the start of each tick, before its number is raised. */
  beforeTick(): void {
    const { tick, members } = this.#arena;
    const later = this.#scheduled.findIndex((input) => input.tick > tick);
    const due = this.#scheduled.splice(0, later < 0 ? Infinity : later);
    if (this.#heardAt.size > 0) this.#hearSilence();
    if (due.length + this.#offered.size > 0) {
      for (const input of this.#accept()) due.push(input);
      for (const input of due) this.#apply(input, this.#creaturesOf(input.player)[input.slot]);
    }
    for (const hold of this.#held.values()) {
      if (!this.#allowed(hold)) this.#hold({ ...hold, course: LET_GO });
      else if (hold.dash !== isDashing(members.get(hold.player)!.standing, tick)) {
        this.#hold({ ...hold, dash: !hold.dash });
      }
    }
  }

  get #flat(): boolean {
    return this.#arena.model.info.dimensions === 2;
  }

  #allowed({ player, kind, id }: Omit<Input, "course" | "dash">): boolean {
    const { members, pieces, settings, game } = this.#arena;
    const member = members.get(player);
    return member !== undefined && member.online &&
      owns(pieces, { id: player, prey: member.standing.prey }, kind, id) &&
      steeringAllowed({ settings, game: game.info });
  }

  /** Lets go for those who have fallen silent. */
  #hearSilence(): void {
    const { tick, settings } = this.#arena;
    const since = tick - SILENCE_SECONDS * TICKS_PER_SECOND * settings.speed;
    for (const [player, heardAt] of this.#heardAt) {
      if (heardAt > since) continue;
      this.#heardAt.delete(player);
      for (const [key, hold] of this.#held) {
        if (hold.player === player) {
          this.#offered.set(key, { ...hold, course: LET_GO, dash: false });
        }
      }
    }
  }

  /** A player's creatures, in the order of their slots. */
  #creaturesOf(player: number): Creature[] {
    const { members, pieces } = this.#arena;
    const creatures: Creature[] = pieces.holdings.of(player)
      .filter(({ kind }) => kind === "predator").sort((a, b) => a.id - b.id) as Creature[];
    const prey = members.get(player)?.standing.prey;
    if (prey !== undefined) creatures.push({ kind: "prey", id: prey });
    return creatures;
  }

  /** Logs and returns the offered input that changes anything. */
  #accept(): AppliedInput[] {
    const { tick, members } = this.#arena;
    const accepted: AppliedInput[] = [];
    for (const [key, input] of this.#offered) {
      if (!this.#allowed(input)) continue;
      const { player } = input;
      const course = this.#flat ? levelled(input.course) : input.course;
      const dash = input.dash && course !== LET_GO &&
        startDash(members.get(player)!.standing, tick) !== null;
      if (!dash && course === (this.#held.get(key)?.course ?? LET_GO)) continue;
      const slot = this.#creaturesOf(player).findIndex((creature) => keyOf(creature) === key);
      accepted.push({ tick, player, slot, course, dash });
    }
    this.#offered = new Map();
    this.#logFlat = this.#flat;
    for (const input of accepted.sort((a, b) => a.player - b.player)) this.#log.push(input);
    return accepted;
  }

  #apply({ player, course, dash }: AppliedInput, creature: Creature | undefined): void {
    if (creature === undefined) return;
    const { members, tick } = this.#arena;
    const member = members.get(player)!;
    const started = dash && startDash(member.standing, tick);
    if (started) members.amend(member, started);
    const { kind, id } = creature;
    this.#hold({ player, kind, id, course, dash: isDashing(member.standing, tick) });
  }

  #hold(hold: Hold): void {
    const { x, y, z } = directionOf(hold.course, this.#direction);
    this.#arena.simulation.steer(hold.kind, hold.id, x, y, z, hold.dash);
    if (hold.course === LET_GO) this.#held.delete(keyOf(hold));
    else this.#held.set(keyOf(hold), hold);
  }
}
