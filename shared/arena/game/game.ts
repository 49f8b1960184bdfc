import { TICKS_PER_SECOND } from "../../engine/clock.ts";
import type { Model, PieceKind, Tempo } from "../../engine/model.ts";
import type { Failure, Player } from "../../protocol/messages.ts";
import { afterPaying } from "../../rules/energy.ts";
import { isSteered } from "../../rules/game_info.ts";
import type {
  Company,
  GameInfo,
  GameStanding,
  Match,
  Phase,
  RoundResult,
  Team,
} from "../../rules/game_info.ts";
import type { Mode } from "../../rules/settings.ts";
import { otherTeam, stadiumSideOf } from "../../rules/sides.ts";
import { boosts, newcomer, teamSizes, transfers } from "../../rules/teams.ts";
import { TUNING } from "../../rules/tuning.ts";
import type { ArenaContext } from "../context.ts";
import type { Member } from "../member.ts";
import { Creatures, type SavedCreatures } from "./creatures.ts";
import { patienceOf, reachOf, StarvationTimer, stops } from "./departures.ts";
import { judgeHalf, judgeHunt, judgeStadium, judgeSurvival } from "./results.ts";

const KEPT_RESULTS = 10;
/** A match whose second half has waited this long for players is given up. */
const HALF_TIME_LIMIT = 60 * TICKS_PER_SECOND;

interface GameState {
  mode: Mode;
  phase: Phase;
  round: number;
  since: number;
  until: number | null;
  hunters: Team;
  /** The teams' strength, summed over the ticks played in this round. */
  effort: number;
  /** In a second half and its results, how the first went. */
  firstHalf: { readonly caught: number; readonly effort: number; readonly ticks: number } | null;
  results: readonly RoundResult[];
  /** The model's tempo when the world was made, so that its past replays as it went. */
  tempo?: Tempo;
}

/** A game in a checkpoint. The players' parts are saved with the players. */
export interface SavedGame extends Readonly<GameState> {
  readonly fed: readonly (readonly [id: number, tick: number])[];
  readonly creatures?: SavedCreatures;
}

/**
 * Runs rounds in an arena. It acts on the world only as a player could, by putting pieces in and
 * taking them out, and in a sandbox it does nothing.
 */
export class Game {
  /** Replaced at each change. Undefined in a sandbox. */
  info: GameInfo | undefined;
  readonly #arena: ArenaContext;
  #hunger = new StarvationTimer();
  readonly #creatures: Creatures;
  /**
   * How many players' energy each team has: the size of the larger one, and at least 1. In a second
   * half it is no less than it was in the first, so those who stay make up for those who left.
   */
  #strength = 1;
  #state: GameState = {
    mode: "sandbox",
    phase: "waiting",
    round: 1,
    since: 0,
    until: null,
    hunters: 0,
    effort: 0,
    firstHalf: null,
    results: [],
  };

  constructor(arena: ArenaContext, model: Model) {
    this.#arena = arena;
    const tempo = model.info.games?.tempo;
    if (tempo !== undefined) this.#state.tempo = tempo;
    this.#creatures = new Creatures(arena);
  }

  get playing(): boolean {
    return this.#state.phase === "playing";
  }

  save(): SavedGame {
    return { ...this.#state, fed: this.#hunger.save(), creatures: this.#creatures.save() };
  }

  restore({ fed, creatures, ...state }: SavedGame): void {
    this.#state = state;
    this.#hunger = new StarvationTimer(fed);
    if (creatures) this.#creatures.restore(creatures);
  }

  /** Takes in a change of the settings, of the parameters or of who is there. */
  sync(): void {
    const { settings, members, tick } = this.#arena;
    const switched = settings.mode !== this.#state.mode;
    const arrivals = members.takeArrivals();
    if (switched) this.#switchTo(settings.mode);
    this.#publish();
    if (this.info === undefined) return;
    for (const member of switched ? members.values() : arrivals) {
      if (this.playing && member.connection !== null) this.#markSatOut(member, false);
      if (member.standing.fullAt !== undefined) continue;
      const { phase, firstHalf } = this.#state;
      this.#markSatOut(member, phase === "results" || (firstHalf !== null && !this.playing));
      this.#amend(member, { saves: 0, wins: 0, ...member.standing });
      const side = settings.mode === "stadium" ? stadiumSideOf(member.id) : undefined;
      this.#amend(member, { ...newcomer(this.info, this.#teammates(), tick), side });
    }
    this.#publish();
  }

  /** Counts down to a round now, however few are there. One in progress starts over. */
  start(): Failure | null {
    if (this.info === undefined) {
      const message = 'A sandbox has no rounds. Set "mode" to a game first.';
      return { type: "error", reason: "no_game", message };
    }
    if (this.#state.phase === "results") this.#turnOver();
    this.#countDown();
    return null;
  }

  /** Charges a player for a piece. */
  charge(member: Member, kind: PieceKind): void {
    if (!this.playing) return;
    const { energy } = this.info!;
    const fullAt = afterPaying(energy, member.standing, energy.cost[kind], this.#arena.tick);
    this.#amend(member, { fullAt });
  }

  /** Counts a capture by a player's predator. The arena announces it with their score. */
  credit(member: Member, predator: number): void {
    if (!this.playing) return;
    member.standing = { ...member.standing, roundScore: member.standing.roundScore! + 1 };
    if (this.#state.mode !== "stadium") this.#hunger.feed(predator, this.#arena.tick);
  }

  /** Counts the catch of a player's prey. */
  lose(member: Member, company: Company): void {
    if (this.playing && this.#state.mode === "survive") this.#creatures.lose(member, company);
  }

  /** Call in each tick before the model steps, so that a predator can be stopped as it hatches. */
  beforeSteps(): void {
    const { mode, phase, since, until } = this.#state;
    if (isSteered(mode) && phase === "countdown") return this.#creatures.tend(mode, until!);
    if (!this.playing || mode === "stadium") return;
    if (isSteered(mode)) return this.#creatures.tend(mode, since);
    const { model, params, simulation, members, pieces, tick } = this.#arena;
    const { match, patience } = this.info!;
    for (const id of this.#hunger.starved(pieces, tick, patience)) pieces.withdraw(id);
    if (match === undefined) return;
    for (const stop of stops(simulation.predators, pieces, model.space(params), match.reach)) {
      pieces.withdraw(stop.predator);
      pieces.withdraw(stop.obstacle.id);
      const keeper = members.get(stop.obstacle.owner)!;
      const { roundScore, saves } = keeper.standing;
      this.#amend(keeper, { roundScore: roundScore! + 1, saves: saves! + 1 });
    }
  }

  /** Call at the end of each tick. */
  afterSteps(): void {
    if (this.info === undefined) return;
    const { phase, until } = this.#state;
    if (phase === "playing") this.#state.effort += this.#strength;
    if (until !== null && this.#arena.tick < until) return;
    if (phase === "countdown") return this.#play();
    if (phase === "playing") return this.#finish();
    if (phase === "results") this.#turnOver();
    const { settings, members } = this.#arena;
    if (!settings.held && members.size - members.away.size >= this.info.needs) this.#countDown();
  }

  /** A round in progress is dropped. Earlier results, wins and saves are kept. */
  #switchTo(mode: Mode): void {
    if (this.#state.phase === "results") this.#state.round++;
    if (isSteered(this.#state.mode)) this.#creatures.clear();
    Object.assign(this.#state, { mode, hunters: 0, firstHalf: null });
    for (const member of this.#arena.members.values()) {
      const { saves, wins } = member.standing;
      this.#arena.members.replaceStanding(member, { ...saves && { saves }, ...wins && { wins } });
    }
    this.#enter("waiting", null);
  }

  #countDown(): void {
    const { members, tick, settings } = this.#arena;
    const state = this.#state;
    const stale = state.phase === "waiting" && !settings.held &&
      tick - state.since > HALF_TIME_LIMIT;
    if (stale || teamSizes(this.#teammates()).includes(0)) state.firstHalf = null;
    const moving = state.firstHalf === null ? transfers(this.#teammates()) : [];
    for (const member of members.values()) {
      const team = moving.includes(member.id) && { team: otherTeam(member.standing.team!) };
      this.#amend(member, { roundScore: 0, fullAt: 0, ...team });
    }
    this.#clearField();
    if (isSteered(state.mode)) this.#creatures.cast(state.mode, state.round);
    this.#enter("countdown", TUNING.countdown);
  }

  #play(): void {
    const { rounds, settings, members } = this.#arena;
    for (const member of members.values()) {
      const playedFirstHalf = this.#state.firstHalf !== null && !member.standing.satOut;
      this.#markSatOut(member, member.connection === null && !playedFirstHalf);
    }
    rounds.restart();
    this.#state.effort = 0;
    const ticks = this.#state.firstHalf?.ticks ?? settings.roundSeconds * TICKS_PER_SECOND;
    this.#enter("playing", ticks);
  }

  #finish(): void {
    const { members, tick } = this.#arena;
    const { mode, round: number, since: from, match, results } = this.info!;
    const players = this.#players().filter(({ satOut }) => !satOut);
    const judged = match
      ? judgeHalf(players, match, this.#state.firstHalf?.caught)
      : mode === "survive"
      ? judgeSurvival(players, this.#creatures.risk)
      : mode === "stadium"
      ? judgeStadium(players)
      : judgeHunt(players);
    const result = { number, mode, from, to: tick, ...judged };
    this.#state.results = [...results, result].slice(-KEPT_RESULTS);
    const winners = new Set(result.winners);
    for (const member of members.values()) {
      this.#amend(member, { wins: member.standing.wins! + +winners.has(member.id) });
    }
    this.#clearField();
    this.#enter("results", this.#arena.settings.breakSeconds * TICKS_PER_SECOND);
  }

  /** In `stadium` the predators fly on between rounds. */
  #clearField(): void {
    if (this.#state.mode !== "stadium") this.#arena.pieces.withdrawAll();
    this.#creatures.clear();
  }

  /** Leaves a round's results for the next round, in which the sides are swapped. */
  #turnOver(): void {
    const state = this.#state;
    const { match, caught, from, to } = state.results.at(-1)!;
    state.firstHalf = match?.half === 1 ? { caught, effort: state.effort, ticks: to - from } : null;
    state.hunters = otherTeam(state.hunters);
    state.round++;
    this.#enter("waiting", null);
  }

  #enter(phase: Phase, ticks: number | null): void {
    const since = this.#arena.tick;
    Object.assign(this.#state, { phase, since, until: ticks === null ? null : since + ticks });
    this.#publish();
  }

  #amend(member: Member, changes: GameStanding): void {
    this.#arena.members.amend(member, changes);
  }

  #markSatOut(member: Member, satOut: boolean): void {
    if (satOut !== (member.standing.satOut ?? false)) {
      this.#amend(member, { satOut: satOut || undefined });
    }
  }

  #players(): Player[] {
    return [...this.#arena.members.values()].map((member) => member.describe());
  }

  /** Everyone who may be on a team. */
  #teammates(): Player[] {
    return this.#state.mode === "teams" ? this.#players() : [];
  }

  #publish(): void {
    const { firstHalf } = this.#state;
    const least = firstHalf === null ? 1 : firstHalf.effort / firstHalf.ticks;
    this.#strength = Math.max(least, ...teamSizes(this.#teammates()));
    const info = this.#describe();
    if (JSON.stringify(info) !== JSON.stringify(this.info)) this.info = info;
  }

  #describe(): GameInfo | undefined {
    const { mode, phase, round, since, until, hunters, firstHalf, results } = this.#state;
    if (mode === "sandbox") return undefined;
    const { model, params } = this.#arena;
    const tempo = isSteered(mode) ? undefined : this.#state.tempo;
    const energy = { ...TUNING.energy, refill: TUNING.energy.refill * (tempo?.refill ?? 1) };
    const patience = Math.round(patienceOf(model, params) * (tempo?.patience ?? 1));
    const info = { mode, phase, round, since, until, needs: 1, energy, patience, results };
    if (mode !== "teams") return info;
    const sizes = teamSizes(this.#teammates());
    const boost = boosts(sizes, hunters);
    const discount = boosts(sizes, hunters, this.#strength);
    const price = (kind: PieceKind) => Math.round(energy.cost[kind] / discount[kind]);
    const cost = { predator: price("predator"), obstacle: price("obstacle") };
    const reach = reachOf(model, params);
    const match: Match = { half: firstHalf ? 2 : 1, hunters, target: this.#target(), reach, boost };
    return { ...info, needs: 2, energy: { ...energy, cost }, match };
  }

  /** The first half's catch, raised in proportion if more play in the second, and for as long. */
  #target(): number | null {
    const { phase, until, effort, firstHalf, results } = this.#state;
    if (firstHalf === null) return null;
    if (phase === "results") return results.at(-1)!.match!.target;
    const expected = phase === "playing"
      ? effort + this.#strength * Math.max(0, until! - this.#arena.tick)
      : this.#strength * firstHalf.ticks;
    return Math.round(firstHalf.caught * Math.max(1, expected / firstHalf.effort));
  }
}
