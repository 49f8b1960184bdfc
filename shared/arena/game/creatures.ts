/** The part of Chase and Survive that gives each player a creature, and scores a prey's life. */
import { rowOf } from "../../engine/agents.ts";
import { TICKS_PER_SECOND } from "../../engine/clock.ts";
import { Vector } from "../../engine/vector.ts";
import { type Company, PLACES, type Risk, type SteeredMode } from "../../rules/game_info.ts";
import { survivalPoints } from "../../rules/survival.ts";
import { TUNING } from "../../rules/tuning.ts";
import { assignPrey, companyAt } from "../adoption.ts";
import type { ArenaContext } from "../context.ts";
import type { Member } from "../member.ts";
import { Stalkers } from "./stalkers.ts";
import { startingPoint } from "./starting_point.ts";

/** Each player is seen to this often, at ticks of their own, so that no tick pays for everyone. */
const VISIT_TICKS = TICKS_PER_SECOND / 2;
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
  readonly #stalkers: Stalkers;
  readonly #arena: ArenaContext;

  constructor(arena: ArenaContext) {
    this.#arena = arena;
    this.#stalkers = new Stalkers(arena);
  }

  save(): SavedCreatures {
    return { risk: this.risk, added: this.#stalkers.ids };
  }

  restore({ risk, added }: SavedCreatures): void {
    this.risk = risk;
    this.#stalkers.ids = added;
  }

  /** Takes every adopted prey back, and the game's own predators out. */
  clear(): void {
    const { members } = this.#arena;
    this.#stalkers.clear();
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
    if (mode === "survive" && tick >= startsAt) this.#stalkers.steer();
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
    const own = pieces.holdings.of(member.id).at(0);
    if (own !== undefined && !member.online) pieces.withdraw(own.id);
    if (own !== undefined || !member.online) return;
    const id = this.#arena.simulation.claimId();
    const activeAt = Math.max(startsAt, tick + TUNING.hatch.chase);
    const piece = { id, kind: "predator", owner: member.id, activeAt, born: false } as const;
    pieces.place({ ...piece, ...startingPoint(this.#arena, id) }, tick);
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
    // Left to itself a prey flocks as well as any, so it earns nothing for a player who only watches.
    const steered = this.#arena.controls.isSteered("prey", prey.id[row]);
    const points = steered ? survivalPoints(place, tick - lifeFrom) : 0;
    member.standing = { ...member.standing, roundScore: roundScore + points };
    // Everyone is told of each change, so in a large room a player's points are announced less often.
    const visits = Math.floor((tick + member.id) / VISIT_TICKS) + member.id;
    if (visits % Math.ceil(members.size / ANNOUNCED) === 0) members.put(member);
  }
}
