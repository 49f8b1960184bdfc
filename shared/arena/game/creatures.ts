/** The part of Chase and Survive that gives each player a creature, and scores a prey's life. */
import { rowOf } from "../../engine/agents.ts";
import { TICKS_PER_SECOND } from "../../engine/clock.ts";
import { offsetTo } from "../../engine/flocking/geometry.ts";
import { extendKey, keyedUniform } from "../../engine/random.ts";
import { Vector } from "../../engine/vector.ts";
import { type Company, PLACES, type Risk, type SteeredMode } from "../../rules/game_info.ts";
import { survivalPoints } from "../../rules/survival.ts";
import { TUNING } from "../../rules/tuning.ts";
import { assignPrey, companyAt } from "../adoption.ts";
import type { ArenaContext } from "../context.ts";
import type { Member } from "../member.ts";

/** Each player is seen to this often, at ticks of their own, so that no tick pays for everyone. */
const VISIT_TICKS = TICKS_PER_SECOND / 2;
/** A predator starts at the one of so many points that is farthest from the other predators. */
const START_TRIES = 8;
/** The share of each side, at both its ends, in which no predator starts. */
const START_MARGIN = 0.1;

/** In Survive, unless the model names another number. */
const PREDATORS = 3;
/** About so many players' points are announced in the time between two visits. */
const ANNOUNCED = 30;

/** The creatures' part of a game in a checkpoint. */
export interface SavedCreatures {
  readonly risk: Risk;
  /** The predators that the game has added to the model's own. */
  readonly added: readonly number[];
}

function noRisk(): Risk {
  return Object.fromEntries(PLACES.map((place) => [place, { seconds: 0, caught: 0 }])) as Risk;
}

export class Creatures {
  /** The room's time and catches in each place, in this round. */
  risk: Risk = noRisk();
  #added: readonly number[] = [];
  readonly #arena: ArenaContext;

  constructor(arena: ArenaContext) {
    this.#arena = arena;
  }

  save(): SavedCreatures {
    return { risk: this.risk, added: this.#added };
  }

  restore({ risk, added }: SavedCreatures): void {
    this.risk = risk;
    this.#added = added;
  }

  /** Takes every adopted prey back, and the game's own predators out. */
  clear(): void {
    const { members, simulation } = this.#arena;
    for (const id of this.#added) simulation.remove("predator", id);
    this.#added = [];
    for (const member of members.values()) {
      if (member.standing.prey !== undefined) members.amend(member, { prey: undefined });
    }
  }

  /** Gives out the parts for a round. In Survive, the players take turns at being predators. */
  cast(mode: SteeredMode, round: number): void {
    const { members, settings } = this.#arena;
    const people = [...members.values()].filter(({ online, bot }) => online && !bot)
      .sort((a, b) => a.id - b.id);
    const count = Math.min(settings.hunters, people.length);
    const hunters = people.filter((_, at) =>
      (at + (round - 1) * (people.length - count)) % people.length < count
    );
    for (const member of members.values()) {
      const role = mode === "chase" || hunters.includes(member) ? "predator" : "prey";
      members.amend(member, { role, caught: undefined, lifeFrom: undefined });
    }
    this.risk = noRisk();
  }

  /**
   * Call at each tick of a countdown or a round.
   *
   * @param startsAt The tick at which play begins or began.
   */
  tend(mode: SteeredMode, startsAt: number): void {
    const { members, tick } = this.#arena;
    for (const member of members.values()) {
      if ((tick + member.id) % VISIT_TICKS !== 0) continue;
      const { role = mode === "chase" ? "predator" : "prey" } = member.standing;
      if (role !== member.standing.role) members.amend(member, { role });
      if (role === "predator") this.#tendPredator(member, startsAt);
      else if (member.online) this.#tendPrey(member, startsAt);
    }
    if (mode === "survive" && tick >= startsAt && tick % TICKS_PER_SECOND === 0) {
      this.#addPredators();
    }
  }

  /** Counts the catch of a player's prey, and leaves them out for a moment. */
  lose(member: Member, company: Company): void {
    const { caught, ...rest } = this.risk[company.place];
    this.risk = { ...this.risk, [company.place]: { ...rest, caught: caught + 1 } };
    this.#arena.members.amend(member, { prey: undefined, lifeFrom: undefined });
  }

  /** A predator flies only for a player who is here, and one that has died is replaced. */
  #tendPredator(member: Member, startsAt: number): void {
    const { pieces, tick } = this.#arena;
    const own = pieces.values().find(({ owner }) => owner === member.id);
    if (own !== undefined && !member.online) pieces.withdraw(own.id);
    if (own !== undefined || !member.online) return;
    const id = this.#arena.simulation.claimId();
    const activeAt = Math.max(startsAt, tick + TUNING.hatch.chase);
    const piece = { id, kind: "predator", owner: member.id, activeAt, born: false } as const;
    pieces.place({ ...piece, ...this.#start(id) }, tick);
  }

  #tendPrey(member: Member, startsAt: number): void {
    const { members, simulation: { prey }, tick } = this.#arena;
    const { comeback } = TUNING.survival;
    const { caught, roundScore = 0, lifeFrom = tick } = member.standing;
    const row = member.standing.prey === undefined ? -1 : rowOf(prey, member.standing.prey);
    if (row < 0) {
      if (caught !== undefined && tick >= startsAt && tick < caught.tick + comeback) return;
      if (assignPrey(this.#arena, member) === null) return;
      return members.amend(member, { lifeFrom: Math.max(tick, startsAt) });
    }
    if (tick < startsAt) return;
    const at = new Vector().set(prey.x[row], prey.y[row], prey.z?.[row]);
    const { place } = companyAt(this.#arena, prey.id[row], at);
    const { seconds, ...rest } = this.risk[place];
    this.risk = {
      ...this.risk,
      [place]: { ...rest, seconds: seconds + VISIT_TICKS / TICKS_PER_SECOND },
    };
    const points = survivalPoints(place, tick - lifeFrom);
    member.standing = { ...member.standing, roundScore: roundScore + points };
    // Everyone is told of each change, so in a large room a player's points are announced less often.
    const visits = Math.floor((tick + member.id) / VISIT_TICKS) + member.id;
    if (visits % Math.ceil(members.size / ANNOUNCED) === 0) members.put(member);
  }

  /** Makes up the number of predators that Survive wants, with wild ones. */
  #addPredators(): void {
    const { simulation, pieces, model } = this.#arena;
    const { predators } = simulation;
    this.#added = this.#added.filter((id) => rowOf(predators, id) >= 0);
    const wanted = model.info.games?.predators ?? PREDATORS;
    for (let count = predators.count + pieces.eggs.length; count < wanted; count++) {
      const id = simulation.claimId();
      const { x, y } = this.#start(id);
      simulation.place("predator", id, x, y);
      this.#added = [...this.#added, id];
    }
  }

  /** A point away from the other predators, chosen with no random number of the model's. */
  #start(id: number): { x: number; y: number } {
    const { model, params, seed, simulation: { predators }, pieces } = this.#arena;
    const space = model.space(params);
    const level = { ...space, depth: 0 };
    const [at, offset] = [new Vector(), new Vector()];
    const others = { ...predators, z: undefined };
    let best = { x: 0, y: 0, room: -1 };
    for (let attempt = 0; attempt < START_TRIES; attempt++) {
      const share = (axis: number) =>
        START_MARGIN +
        (1 - 2 * START_MARGIN) * keyedUniform(extendKey(extendKey(seed, id), 2 * attempt + axis));
      at.set(share(0) * space.width, share(1) * space.height);
      let room = Infinity;
      for (let row = 0; row < predators.count; row++) {
        room = Math.min(room, offsetTo(offset, level, at, others, row).length);
      }
      for (const { x, y } of pieces.eggs) {
        room = Math.min(room, offset.set(x - at.x, y - at.y).length);
      }
      if (room > best.room) best = { x: at.x, y: at.y, room };
    }
    return { x: best.x, y: best.y };
  }
}
