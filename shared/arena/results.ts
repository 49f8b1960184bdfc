/** What is kept of an arena's players and rounds, apart from its seats and its world. */
import { changedParams } from "../engine/params.ts";
import type { RoundReport } from "../protocol/api.ts";
import type { RoundResult } from "../rules/game_info.ts";
import { NAME_RULES, type Screen, withheldOf } from "../rules/name_review.ts";
import { generatedName } from "../rules/names.ts";
import type { Arena } from "./arena.ts";
import type { Command } from "./commands.ts";
import { type Identity, type Member, sumOf } from "./member.ts";

/** Past this many players, one who leaves without a point is not kept. */
export const MAX_PLAYER_RECORDS = 10_000;
/** For this long, in milliseconds, a newcomer cannot take the seat of an early player who left. */
const HOLD_MS = 120_000;

/** Someone who has had a seat. */
export interface PlayerRecord extends Omit<Identity, "key"> {
  /** Null once the host has sent them out, so that they can come back only as someone new. */
  readonly key: string | null;
  /** In milliseconds since 1970, or null if that is not known. */
  readonly joinedAt: number | null;
}

/** A finished round. Its `number` is the game's own, which starts again in each world. */
export interface RoundRecord extends Omit<RoundReport, "players"> {
  /** Only a bot's name is here. A person's is in their record, where the host may change it. */
  readonly players: readonly (Omit<RoundReport["players"][number], "name"> & { name?: string })[];
}

/** Changes to an arena's stored results, to be made in the order of these fields. */
export interface ResultsUpdate {
  /** Whether all earlier results are deleted. */
  readonly erased: boolean;
  /** A player's record by their id, or null to delete it. */
  readonly players: Map<number, PlayerRecord | null>;
  readonly rounds: RoundRecord[];
}

export function mergeUpdates(
  earlier?: ResultsUpdate,
  later?: ResultsUpdate,
): ResultsUpdate | undefined {
  if (earlier === undefined || later?.erased) return later;
  for (const [id, record] of later?.players ?? []) earlier.players.set(id, record);
  earlier.rounds.push(...later?.rounds ?? []);
  return earlier;
}

/** A record as a new world takes it over: all that it counts was scored in earlier ones. */
export function carriedOver(record: PlayerRecord): PlayerRecord {
  return { ...record, earlier: record.total };
}

/**
 * Follows a running arena, and remembers its players when their seats are gone. It is no part of
 * the arena's state: what it knows reaches the arena only inside commands, so a replay needs none
 * of it, and a recording holds nobody who was not there.
 */
export class ResultsTracker {
  readonly #arena: Arena;
  readonly #now: () => number;
  readonly #records = new Map<number, PlayerRecord>();
  readonly #idsByKey = new Map<string, number>();
  /** When each seated player last left. */
  readonly leftAt: Map<number, number> = new Map();
  #update: ResultsUpdate | undefined;

  /**
   * @param stored Those that are in the store already.
   * @param now The time, in milliseconds since 1970.
   */
  constructor(arena: Arena, stored: readonly PlayerRecord[], now: () => number) {
    this.#arena = arena;
    this.#now = now;
    for (const record of stored) this.#set(record.id, record);
    this.#update = undefined;
    arena.members.reserveIds(stored);
    arena.observer = {
      onUnseat: (member) => this.#unseat(member),
      onRound: (result) => this.addRound(result),
    };
    this.refresh();
  }

  /** Everyone, as they stand now, in the order of joining. */
  list(): PlayerRecord[] {
    this.refresh();
    return [...this.#records.values()].sort((a, b) => a.id - b.id);
  }

  /** Notes the present totals of those who are seated. */
  refresh(): void {
    for (const member of this.#arena.members.values()) this.#note(member);
  }

  /**
   * Gives a generated name to each who has no seat, and whose own is withheld by the present rules.
   *
   * @param screen Judges the names that have no verdict.
   */
  hideNames(screen?: Screen): void {
    const { members, settings, seed } = this.#arena;
    for (const record of this.#records.values()) {
      if (members.has(record.id) || record.namedByHost || record.chosen === "") continue;
      const review = record.review ?? screen?.(record.chosen);
      const judged = { ...record, ...review && { review } };
      const name = withheldOf(judged, settings) ? generatedName(seed + record.id) : record.name;
      if (review !== record.review || name !== record.name) {
        this.#set(record.id, { ...judged, name });
      }
    }
  }

  /** Has these records stored again, with those of a new world. */
  adopt(records: readonly PlayerRecord[]): void {
    for (const { id } of records) this.#set(id, this.#records.get(id)!);
  }

  /** The command with what the arena must be told of the past in order to carry it out. */
  complete(command: Command): Command {
    const { members, limits } = this.#arena;
    if (command.type === "expel") {
      const former = this.#former(command.player);
      return former ? { ...command, former: { name: former.name, key: former.key } } : command;
    }
    if (command.type !== "join") return command;
    const former = this.#former(this.#idsByKey.get(command.returning ?? ""));
    const displaces = members.size >= limits.players && !command.seatedOnly &&
      members.withKey(command.returning) === undefined;
    const held = displaces ? this.#heldSeats() : [];
    const { former: _, held: __, ...asked } = command;
    return { ...asked, ...former && { former }, ...held.length > 0 && { held } };
  }

  /** Takes in a command that changed the arena. */
  applied(command: Command, given: number | undefined): void {
    switch (command.type) {
      case "join":
        return this.#note(this.#arena.members.get(given!)!, this.#now());
      case "configure":
        return NAME_RULES.some((rule) => command.settings?.[rule] !== undefined)
          ? this.hideNames()
          : undefined;
      case "rename":
      case "review":
      case "mute":
        return this.#note(this.#arena.members.get(command.player)!);
      case "leave":
        if (this.#arena.members.has(command.player)) this.leftAt.set(command.player, this.#now());
        return;
      case "expel": {
        const record = this.#records.get(command.player);
        return record && this.#set(record.id, { ...record, key: null });
      }
      case "purge":
        for (const id of this.#records.keys()) if (id >= command.from) this.#set(id, null);
        return;
      case "eraseResults":
        for (const id of this.#records.keys()) {
          if (!this.#arena.members.has(id)) this.#set(id, null);
        }
        this.refresh();
        this.#update = { erased: true, players: new Map(this.#records), rounds: [] };
    }
  }

  /** Keeps a round that has just ended, with everyone who was there for any of it. */
  addRound(result: RoundResult): void {
    const present = [...this.#arena.members.values()].filter(({ standing }) => !standing.satOut);
    const players = present.map(({ id, name, bot, standing }) => {
      const { roundScore: score = 0, team, side, role } = standing;
      return {
        ...{ id, score, ...team !== undefined && { team }, ...side !== undefined && { side } },
        ...{ ...role && { role }, ...bot && { bot, name } },
      };
    });
    this.#addRound(result, players, this.#now());
    this.refresh();
  }

  /** Keeps the rounds that the game still lists, of which it knows only the best places. */
  addListedRounds(): void {
    for (const result of this.#arena.game.save().results) {
      const players = result.places.map(({ player: id, ...rest }) => ({ id, ...rest }));
      this.#addRound(result, players, null);
    }
  }

  /** What has changed since this was last called. */
  take(): ResultsUpdate | undefined {
    const update = this.#update;
    this.#update = undefined;
    return update;
  }

  get changed(): boolean {
    return this.#update !== undefined;
  }

  get #pending(): ResultsUpdate {
    return this.#update ??= { erased: false, players: new Map(), rounds: [] };
  }

  #addRound(result: RoundResult, players: RoundRecord["players"], endedAt: number | null): void {
    const { places: _, ...outcome } = result;
    const { model: { info }, params, seed } = this.#arena;
    const condition = endedAt !== null && { seed, params: changedParams(info.params, params) };
    this.#pending.rounds.push({ ...outcome, model: info.id, ...condition, endedAt, players });
  }

  /** Whoever had an id, if they have no seat now and may return. */
  #former(id: number | undefined): Identity | undefined {
    const record = id === undefined || this.#arena.members.has(id) ? null : this.#records.get(id);
    if (!record?.key) return undefined;
    const { joinedAt: _, key, ...rest } = record;
    return { ...rest, key };
  }

  /** Only the earlier half of the seats is held, or joining and leaving could hold them all. */
  #heldSeats(): number[] {
    const { members, limits } = this.#arena;
    if (members.away.size === 0) return [];
    const since = this.#now() - HOLD_MS;
    return [...members.keys()].sort((a, b) => a - b).slice(0, limits.players >> 1)
      .filter((id) => !members.get(id)!.online && (this.leftAt.get(id) ?? -Infinity) > since);
  }

  #note(member: Member, now: number | null = null): void {
    if (member.bot) return;
    const last = this.#records.get(member.id);
    const record = Object.assign(member.identity(), { joinedAt: last ? last.joinedAt : now });
    // Most who play have asked for something since, which spares writing both out.
    const same = record.lastSeq === last?.lastSeq &&
      JSON.stringify(record) === JSON.stringify(last);
    if (!same) this.#set(member.id, record);
  }

  #unseat(member: Member): void {
    this.leftAt.delete(member.id);
    const spare = this.#records.size > MAX_PLAYER_RECORDS && sumOf(member.identity().total) === 0;
    if (spare && !member.muted) this.#set(member.id, null);
    else this.#note(member);
  }

  #set(id: number, record: PlayerRecord | null): void {
    this.#idsByKey.delete(this.#records.get(id)?.key ?? "");
    if (record === null) this.#records.delete(id);
    else this.#records.set(id, record);
    if (record?.key) this.#idsByKey.set(record.key, id);
    this.#pending.players.set(id, record);
  }
}
