import type { ResultsUpdate } from "../arena/results.ts";
import { followEdit, type Named } from "../cup/host_edits.ts";
import { drawOptions, suits } from "../cup/offers.ts";
import type { CupPlaces } from "../cup/places.ts";
import { changesOf, CUP_VERSION, type CupProgress, CupRecords } from "../cup/records.ts";
import type { StoredBallot } from "../cup/records.ts";
import { addRound, followNames, followResults, forgetUnseatedNames } from "../cup/table.ts";
import { CUP_SETTINGS, type CupSettings, needsReset } from "../cup/twist.ts";
import { withChanges, withoutChanges, type World } from "../cup/twist.ts";
import { leadersOf, viewOf, winnerOf } from "../cup/view.ts";
import { TICKS_PER_SECOND } from "../engine/clock.ts";
import { InputError } from "../engine/errors.ts";
import { modelOf } from "../models/registry.ts";
import { type CupReport, DEFAULT_CUP } from "../protocol/cup.ts";
import type { ArenaInfo } from "../protocol/messages.ts";
import type { GameInfo } from "../rules/game_info.ts";
import { sameNameRules } from "../rules/name_review.ts";
import { changeSettings, DEFAULT_SETTINGS } from "../rules/settings.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { type LinkHost, LinkRunner } from "./link_runner.ts";
import { ArenaClosed, type CupListener, type RunningArena } from "./running_arena.ts";
import type { Packet } from "./stream/packet.ts";

/** The tally goes to everyone, so it changes this seldom. */
const TALLY_MS = 500;
/** A ballot closes this long before its break ends, or a third of a short break. */
const RESULT_TICKS = 5 * TICKS_PER_SECOND;
/** It is decided this long after it closes, when the relays' last totals have come. */
const COUNT_SECONDS = 0.8;
/** After a reset, a round waits for this share of the players, but no longer than this. */
const GATHERING = { share: 0.9, ticks: 20 * TICKS_PER_SECOND };
const RETRY_MS = 5000;
/** The places in a report. */
const REPORTED = 100;

export interface CupHost extends LinkHost {
  /** Throws an `InputError` if the server has no room for the arena to have so many agents. */
  checkRoom(agents: number): void;
  warn(message: string): void;
}

export interface CupOrder {
  readonly rounds: number;
  /** By default the host's own, or more if that is too short for a vote. */
  readonly breakSeconds?: number;
}

/**
 * Runs one arena's cups. The game keeps its own time, and this follows it: a round's end opens a
 * ballot, and the end of the break brings the twist. So a pause or a restart needs no care here.
 * A change of the world is stored before it is carried out, and is finished after a crash.
 */
export class CupRunner extends LinkRunner<CupRecords, CupHost> implements CupListener {
  #arena: RunningArena | null = null;
  #places: CupPlaces;
  #tally: readonly number[] = [];
  /** What has yet to go out: nothing, the view, or the whole table too. */
  #news: "view" | "table" | null = null;
  #tallyAt = 0;
  #busy = false;
  #retryAt = 0;

  constructor(host: CupHost, stored?: Map<string, string>) {
    super(host, new CupRecords(stored));
    this.#places = this.records.places();
  }

  /** The latest cup, over or not. */
  get report(): CupReport | null {
    const { records, records: { progress } } = this;
    if (progress === undefined) return null;
    const { number, rounds, played, phase, sides } = progress;
    const leaders = leadersOf(records, this.#places, REPORTED);
    const { twist = null, ballot = null } = this.#view() ?? {};
    const entrants = this.#places.size;
    return { number, rounds, played, phase, twist, ballot, entrants, leaders, sides };
  }

  attach(arena: RunningArena): void {
    const { mirror } = this.#arena = arena;
    followNames(this.records, mirror.roster.players.values());
    this.#tally = [];
    mirror.roster.cup = this.#view();
    mirror.cupPlaces = this.#places;
  }

  detach(arena: RunningArena): void {
    if (arena === this.#arena) this.#arena = null;
  }

  /** Starts one cup, in place of any other. Throws an `InputError` if it cannot be played. */
  start({ rounds, breakSeconds: asked }: CupOrder): Promise<void> {
    return this.inTurn(async () => {
      if (asked !== undefined) changeSettings(DEFAULT_SETTINGS, { breakSeconds: asked });
      if (this.#live.mirror.roster.lesson !== null) {
        throw new InputError("A lesson is under way here. End it first.", "in_lesson");
      }
      const home = await this.#home();
      const { mode, bots } = home.settings;
      const breakSeconds = asked ?? Math.max(home.settings.breakSeconds, DEFAULT_CUP.breakSeconds);
      const game = mode !== "sandbox" ? {} : {
        mode: suits(modelOf(home), "hunt") ? "hunt" as const : "survive" as const,
        bots,
      };
      await this.#begin(home, rounds, false, { ...game, breakSeconds });
      if (this.#live.mirror.info.game?.phase === "playing") {
        await this.#live.command({ type: "round" });
      }
    });
  }

  /** Ends the cup, brings the host's own world back, and lets no other cup follow by itself. */
  stop(): Promise<void> {
    return this.inTurn(async () => {
      if (this.#live.mirror.info.settings.cupRounds > 0) {
        await this.#live.command({ type: "configure", settings: { cupRounds: 0 } });
      }
      await this.#end();
    });
  }

  /**
   * Has `apply` make a host's change to the arena, between the cup's own changes. The cup then leaves
   * it as it is.
   */
  edit(named: Named, apply: () => Promise<unknown>): Promise<void> {
    return this.inTurn(async () => {
      const before = this.#world;
      await apply();
      const [after, { current, progress }] = [this.#world, this.records];
      if (!before || !after || (current === undefined && progress?.staged !== false)) return;
      followEdit(this.records, before, after, named);
      if (progress!.awaited !== this.records.progress!.awaited) this.#news ??= "view";
      // The edit stands. If this cannot be saved now, it goes with the next change.
      await this.save().catch(() => {});
    });
  }

  /** Ends the cup and forgets it, while `wipe` deletes what is stored. */
  erase(wipe: () => Promise<void>): Promise<void> {
    return this.inTurn(async () => {
      await this.#end();
      const empty = new CupRecords();
      this.#places = empty.places();
      await this.startOver(empty, wipe).finally(() => this.#rank());
    });
  }

  pass(arena: RunningArena, packet: Packet, results?: ResultsUpdate): Packet {
    if (arena !== this.#arena) return packet;
    const info = packet.update?.arena ?? arena.mirror.info;
    if (this.records.progress !== undefined) {
      if (results) this.#score(info, results);
      this.#followNames(packet, info);
      this.#count(packet.tick, info.game);
      // If it cannot be saved now, it goes with the next change.
      if (this.#news !== null && this.records.changes.size > 0) this.save().catch(() => {});
    }
    if (!this.#busy && this.#due(packet.tick, info) !== null) this.#act();
    const news = this.#news;
    if (news === null) return packet;
    this.#news = null;
    return {
      ...packet,
      update: { ...packet.update, type: "update", cup: this.#view() },
      ...news === "table" && { cupTable: this.#places.columns },
    };
  }

  get #live(): RunningArena {
    if (this.#arena === null) throw new ArenaClosed("The arena has closed.");
    return this.#arena;
  }

  /** The arena as it is, with any changes of the cup's. */
  get #world(): World | undefined {
    const mirror = this.#arena?.mirror;
    return mirror && { ...mirror.setup, settings: mirror.info.settings };
  }

  #view(): ReturnType<typeof viewOf> {
    return viewOf(this.records, this.#places, this.#tally);
  }

  #amend(changes: Partial<CupProgress>): void {
    this.records.amend(changes);
    this.#news ??= "view";
  }

  #rank(): void {
    this.#places = this.records.places();
    this.#news = "table";
  }

  #score({ game }: ArenaInfo, results: ResultsUpdate): void {
    const { records } = this;
    const round = records.current?.phase === "round" ? results.rounds.at(-1) : undefined;
    const ended = round !== undefined && addRound(records, round, this.#live.mirror.roster.players);
    if (followResults(records, results) || round) this.#rank();
    if (!ended) return;
    const { played, rounds } = records.current!;
    this.#tally = [];
    if (played === rounds) this.#amend({ phase: "podium" });
    else this.#amend({ phase: "ballot", ballot: game ? this.#drawBallot(game) : null });
  }

  #drawBallot({ since, until }: GameInfo): StoredBallot | null {
    const { audience } = this.#live;
    const progress = this.records.current!;
    const own = withoutChanges<World>(this.#world!, changesOf(progress), this.records.home);
    const world = withChanges(own, { settings: progress.settings });
    const id = this.host.randomSeed();
    const occasion = { world, crowd: audience.players, checkRoom: this.host.checkRoom };
    const options = drawOptions(occasion, id, progress.twist);
    if (options.length === 0 || until === null) return null;
    const closes = until - Math.min(RESULT_TICKS, Math.round((until - since) / 3));
    return { id, closes, model: own.model, options, votes: null };
  }

  #followNames({ update }: Packet, { settings }: ArenaInfo): void {
    const { roster, info } = this.#live.mirror;
    if (this.records.entrants.size === 0 || update === undefined) return;
    if (!sameNameRules(settings, info.settings)) {
      forgetUnseatedNames(this.records, roster.players);
      this.#news ??= "view";
    }
    if (!followNames(this.records, update.players ?? [])) return;
    const { leaders = [] } = roster.cup ?? {};
    const shown = leaders.some(({ player, name }) =>
      this.records.entrants.get(player)?.name !== name
    );
    if (shown) this.#news ??= "view";
    else this.save().catch(() => {});
  }

  /** Keeps the tally current, and decides the ballot once its time is up or its break is cut short. */
  #count(tick: number, game: GameInfo | undefined): void {
    const ballot = this.records.current?.ballot;
    if (ballot?.votes !== null) return;
    const { mirror, ballotBox } = this.#live;
    const over = game?.phase !== "results" ||
      tick >= ballot.closes + mirror.packetsIn(COUNT_SECONDS);
    const now = this.host.clock.now();
    if (!over && now < this.#tallyAt) return;
    this.#tallyAt = now + TALLY_MS;
    const votes = ballotBox.count(ballot.id, ballot.options.length);
    if (over) this.#amend({ ballot: { ...ballot, votes } });
    else if (votes.some((count, option) => count !== (this.#tally[option] ?? 0))) {
      this.#tally = votes;
      this.#news ??= "view";
    }
  }

  /** What has to be done to the arena next, if anything. */
  #due(tick: number, { game, settings }: ArenaInfo): (() => Promise<void>) | null {
    const { progress, current } = this.records;
    const arena = this.#live;
    const { cupRounds } = settings;
    if (arena.mirror.roster.lesson !== null) {
      // The world is the lesson's now, so it stays as it is.
      return current === undefined ? null : () => {
        this.#amend({ phase: "over", staged: true, ballot: null });
        return this.save();
      };
    }
    if (progress?.staged === false) return () => this.#stage();
    const next = async () => await this.#begin(await this.#home(), cupRounds, true, {});
    if (current === undefined) return cupRounds > 0 && game !== undefined ? next : null;
    if (game === undefined || (current.automatic && cupRounds !== current.rounds)) {
      return () => this.#end();
    }
    if (current.awaited > 0) {
      const back = arena.audience.players >= current.awaited || tick >= GATHERING.ticks;
      return back || game.phase !== "waiting" ? () => this.#turn({ awaited: 0 }) : null;
    }
    if (current.phase === "round" || game.phase === "results") return null;
    if (current.phase === "podium") return current.automatic ? next : () => this.#end();
    return () => this.#twist();
  }

  #act(): void {
    const { clock, warn } = this.host;
    if (clock.now() < this.#retryAt) return;
    this.#busy = true;
    this.inTurn(() => {
      const { tick, info } = this.#live.mirror;
      return this.#due(tick, info)?.();
    }).catch((error) => {
      this.#retryAt = clock.now() + RETRY_MS;
      if (!(error instanceof ArenaClosed)) warn(error.message);
    }).finally(() => this.#busy = false);
  }

  /** The host's own world as it is now, with nothing of the cup's. */
  async #home(): Promise<Scenario> {
    const origin = await this.#live.ask({ type: "origin" });
    const { progress, current, home } = this.records;
    if (progress?.staged === false) {
      const own = CUP_SETTINGS.map((name) => [name, home.settings[name]]);
      return { ...home, settings: { ...origin.settings, ...Object.fromEntries(own) } };
    }
    return current ? withoutChanges(origin, changesOf(current), home) : origin;
  }

  #begin(home: Scenario, rounds: number, automatic: boolean, settings: CupSettings): Promise<void> {
    const { number = 0, revision = 0 } = this.records.progress ?? {};
    this.records.entrants.deleteWhere(() => true);
    this.#rank();
    return this.#stageFrom(home, {
      ...{ version: CUP_VERSION, number: number + 1, rounds, played: 0, automatic, settings },
      ...{ phase: "round", halfway: false, twist: null, awaited: 0, ballot: null, sides: null },
      revision: revision + 1,
    });
  }

  async #twist(): Promise<void> {
    const home = await this.#home();
    const { ballot } = this.records.current!;
    // The host may have chosen another model since the options were drawn.
    const twist = ballot?.votes && ballot.model === home.model
      ? ballot.options[winnerOf(ballot.votes)]
      : null;
    await this.#stageFrom(home, { phase: "round", ballot: null, twist });
  }

  async #end(): Promise<void> {
    if (this.records.current === undefined) return;
    await this.#turn({ phase: "over", settings: {}, twist: null, awaited: 0, ballot: null });
  }

  async #turn(changes: Partial<CupProgress>): Promise<void> {
    await this.#stageFrom(await this.#home(), changes);
  }

  async #stageFrom(home: Scenario, changes: Partial<CupProgress>): Promise<void> {
    this.records.home = home;
    this.#amend({ ...changes, staged: false });
    await this.#stage();
  }

  /** Gives the arena the host's world with the cup's changes. A twist that is refused is left out. */
  async #stage(): Promise<void> {
    try {
      await this.#carryOut();
    } catch (error) {
      if (!(error instanceof InputError) || error.reason === "storage") throw error;
      const { twist } = this.records.progress!;
      this.host.warn(`${twist ? "The twist" : "The host's world"} was refused. ${error.message}`);
      this.#amend({ twist: null, awaited: 0 });
      if (twist !== null) return await this.#stage();
    }
    this.records.amend({ staged: true });
    await this.save();
  }

  async #carryOut(): Promise<void> {
    const { records } = this;
    await this.save();
    const home = await this.#home();
    const { mirror, audience } = this.#live;
    const wanted = () => withChanges(home, changesOf(records.progress!));
    if (needsReset(mirror.setup, wanted())) {
      const waits = records.current !== undefined && !home.settings.held;
      this.#amend({ awaited: waits ? Math.ceil(GATHERING.share * audience.players) : 0 });
      await this.save();
      const pieces = records.progress!.twist?.model === undefined ? home.pieces : [];
      return void await this.host.reset({ ...wanted(), pieces });
    }
    const { params, settings } = wanted();
    const { info } = mirror;
    const retuned = Object.keys(params).some((name) => params[name] !== info.params[name]);
    if (!retuned && CUP_SETTINGS.every((name) => settings[name] === info.settings[name])) return;
    await this.#live.command({
      type: "configure",
      ...retuned && { params },
      settings: Object.fromEntries(CUP_SETTINGS.map((name) => [name, settings[name]])),
    });
  }
}
