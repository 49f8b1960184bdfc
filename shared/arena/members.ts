import type { Failure } from "../protocol/messages.ts";
import type { GameStanding } from "../rules/game_info.ts";
import { WHOLE_ROSTER_PLAYERS } from "../rules/limits.ts";
import { shownName, withheldOf } from "../rules/name_review.ts";
import { generatedName } from "../rules/names.ts";
import type { Settings } from "../rules/settings.ts";
import { ChangeMap } from "./change_map.ts";
import type { Admission, CommandOf } from "./commands.ts";
import { distinctName, skeletonOf } from "./distinct_names.ts";
import { Member, type SavedMember } from "./member.ts";

/** A player who may not come back. */
export interface Ban {
  readonly id: number;
  readonly name: string;
  readonly key: string;
}

/** The members in a checkpoint. */
export interface SavedMembers {
  readonly nextPlayerId: number;
  readonly members: readonly SavedMember[];
  readonly bans: readonly Ban[];
}

/** Past this many bans, the oldest is forgotten. */
export const MAX_BANS = 1000;

/** What the members need to know of their arena. */
interface MembersContext {
  readonly seed: number;
  readonly tick: number;
  readonly settings: Settings;
}

function failure(reason: string, message: string): Failure {
  return { type: "error", reason, message };
}

const NO_SUCH_PLAYER = failure("no_such_player", "There is no such player.");

/** Who plays in an arena, and who may not. They are in the order in which they got their seats. */
export class Members extends ChangeMap<Member> {
  bans: readonly Ban[] = [];
  /** The members who have a prey, by its id. */
  readonly adopters: Map<number, Member> = new Map();
  readonly #byKey = new Map<string, Member>();
  readonly #away = new Set<Member>();
  readonly #skeletons = new Set<string>();
  readonly #colours = new Set<number>();
  /** No colour below this is free. */
  #freeColour = 0;
  #arrivals = new Set<Member>();
  #nextId = 1;
  readonly #arena: MembersContext;
  readonly #onForget: (member: Member) => void;

  /** @param onForget Called before a member is forgotten. */
  constructor(arena: MembersContext, onForget: (member: Member) => void) {
    super();
    this.#arena = arena;
    this.#onForget = onForget;
  }

  /** Whether there are, or may be, too many for each to be told of all the others. */
  get crowd(): boolean {
    return Math.max(this.size, this.#arena.settings.limits.players) > WHOLE_ROSTER_PLAYERS;
  }

  /** Those who keep a seat without a connection. */
  get away(): ReadonlySet<Member> {
    return this.#away;
  }

  withKey(key: string | undefined): Member | undefined {
    return key === undefined ? undefined : this.#byKey.get(key);
  }

  /** Those who have joined or come back since this was last called. */
  takeArrivals(): Iterable<Member> {
    const arrivals = this.#arrivals;
    this.#arrivals = new Set();
    return arrivals;
  }

  save(): SavedMembers {
    const members = [...this.values()].map((member) => member.save());
    return { members, bans: this.bans, nextPlayerId: this.#nextId };
  }

  restore({ members, bans, nextPlayerId }: SavedMembers): void {
    for (const member of members.map(Member.restore)) {
      // In a checkpoint of version 1, two may be alike.
      member.name = this.#claimName(member, member.name);
      member.withheld = withheldOf(member, this.#arena.settings);
      this.#seat(member);
      this.#arrivals.add(member);
      if (!member.online) this.#away.add(member);
      if (member.standing.prey !== undefined) this.adopters.set(member.standing.prey, member);
    }
    this.bans = bans;
    this.#nextId = nextPlayerId;
  }

  /** Sees that no new player gets the id of one of these, or of someone who is banned. */
  reserveIds(players: readonly { readonly id: number }[]): void {
    for (const { id } of [...players, ...this.bans]) this.#nextId = Math.max(this.#nextId, id + 1);
  }

  join(command: CommandOf<"join">): Admission | Failure {
    const { connection, returning, former, held = [] } = command;
    const { doorClosed, limits } = this.#arena.settings;
    if (this.bans.some((ban) => ban.key === returning)) {
      return failure("banned", "The host has banned you from playing here. You can still watch.");
    }
    const known = this.withKey(returning);
    const returned = known !== undefined || former !== undefined;
    if (!returned && doorClosed && !command.bot) {
      return failure("door_closed", "The host lets in no new players now. You can still watch.");
    }
    if (known === undefined && (command.seatedOnly || !this.#freeSeat(held))) {
      const message = `This arena has its ${limits.players} players. You can still watch.`;
      return failure("players_full", message);
    }
    const member = known ?? this.#create(this.#nextId, command);
    this.#connect(member, connection);
    const { id, lastSeq, readyAt } = member;
    const seat = { id, name: member.name, lastSeq, readyAt };
    return { type: "admitted", returned, seat };
  }

  /** Lets in whoever another engine version admitted under an id, whatever the rules say now. */
  admit(command: CommandOf<"join">, id: number): void {
    this.#connect(this.get(id) ?? this.#create(id, command), command.connection);
  }

  /** Changes a member's standing, and announces it. A field that is undefined is taken out. */
  amend(member: Member, changes: GameStanding): void {
    const standing: Record<string, unknown> = {};
    const merged: Record<string, unknown> = { ...member.standing, ...changes };
    for (const name in merged) if (merged[name] !== undefined) standing[name] = merged[name];
    this.replaceStanding(member, standing);
  }

  replaceStanding(member: Member, standing: GameStanding): void {
    if (member.standing.prey !== undefined) this.adopters.delete(member.standing.prey);
    member.standing = standing;
    if (standing.prey !== undefined) this.adopters.set(standing.prey, member);
    this.put(member);
  }

  leave({ player, connection }: CommandOf<"leave">): null {
    const member = this.get(player);
    if (member?.connection === connection) this.#markAway(member);
    return null;
  }

  disconnect(): null {
    for (const member of this.values()) if (member.online) this.#markAway(member);
    return null;
  }

  rename({ player, name, byHost = false, review }: CommandOf<"rename">): Failure | null {
    const member = this.get(player);
    if (member === undefined) return NO_SUCH_PLAYER;
    if (!byHost && member.muted) {
      return failure("muted", "You have been muted, so you cannot change your name.");
    }
    if (!byHost && (member.namedByHost || this.#arena.settings.generatedNames)) {
      return failure("names_locked", "The host chooses the names here.");
    }
    // Asking again for the same name undoes neither an approval nor a refusal.
    if (byHost || name !== member.chosen) member.review = review;
    member.namedByHost = byHost;
    member.chosen = name;
    this.#name([member]);
    return null;
  }

  review({ player, name, review }: CommandOf<"review">): Failure | null {
    const member = this.get(player);
    if (member === undefined) return NO_SUCH_PLAYER;
    if (name !== undefined && name !== member.chosen) {
      return failure("changed", "That player has asked for another name since. Read it first.");
    }
    member.review = review;
    this.#name([member]);
    return null;
  }

  mute({ player, muted }: CommandOf<"mute">): Failure | null {
    const member = this.get(player);
    if (member === undefined) return NO_SUCH_PLAYER;
    member.muted = muted;
    this.#name([member]);
    return null;
  }

  /** Hides or shows the players' own names, after a setting for that has changed. */
  applyNameRule(): void {
    this.#name([...this.values()].filter(({ chosen, namedByHost }) => chosen && !namedByHost));
  }

  expel({ player: id, ban, former }: CommandOf<"expel">): Failure | null {
    const member = this.get(id);
    const { name, key } = member ?? former ?? {};
    if (name === undefined || key === undefined) return NO_SUCH_PLAYER;
    if (ban) this.bans = [...this.bans, { id, name, key }].slice(-MAX_BANS);
    if (member !== undefined) this.#forget(member);
    return null;
  }

  /** Frees seats for those who wait. Unlike the expelled, their holders may return. */
  unseat({ players }: CommandOf<"unseat">): null {
    for (const id of players) if (this.has(id)) this.#forget(this.get(id)!);
    return null;
  }

  /** Takes out a player and all who joined after them. */
  purge(from: number): void {
    for (const member of this.values()) if (member.id >= from) this.#forget(member);
  }

  eraseResults(): null {
    for (const member of this.values()) {
      member.erasePoints();
      if (member.online) this.put(member);
      else this.#forget(member);
    }
    return null;
  }

  pardon({ player }: CommandOf<"pardon">): Failure | null {
    if (!this.bans.some(({ id }) => id === player)) return NO_SUCH_PLAYER;
    this.bans = this.bans.filter(({ id }) => id !== player);
    return null;
  }

  /** Forgets those who have been away too long. Behind a closed door they could not return. */
  expireAbsent(): void {
    const { tick, settings: { limits, doorClosed } } = this.#arena;
    const due = (member: Member) => !member.online && tick >= member.leftAt + limits.expiry;
    if (doorClosed || !this.#away.values().some(due)) return;
    for (const member of this.values()) if (due(member)) this.#forget(member);
  }

  /**
   * Returns whether there is a seat. In a full arena someone who is away gives way: first those who
   * never placed anything, and among equals whoever has been away the longest.
   */
  #freeSeat(held: readonly number[]): boolean {
    const surplus = this.size + 1 - this.#arena.settings.limits.players;
    if (surplus <= 0) return true;
    if (this.#away.size < surplus) return false;
    const away = [...this.values()].filter(({ id, online }) => !online && !held.includes(id))
      .sort((a, b) => +a.hasPlayed - +b.hasPlayed || a.leftAt - b.leftAt);
    if (away.length < surplus) return false;
    for (const member of away.slice(0, surplus)) this.#forget(member);
    return true;
  }

  #create(id: number, { key, name, review, former, bot = false }: CommandOf<"join">): Member {
    while (this.#colours.has(this.#freeColour)) this.#freeColour++;
    const colour = this.#freeColour;
    const member = former
      ? Member.returning(former, colour)
      : Object.assign(new Member(id, key, colour), { chosen: name, review, bot });
    this.reserveIds([member]);
    this.#seat(member);
    this.#name([member]);
    return member;
  }

  #seat(member: Member): void {
    this.set(member.id, member);
    this.#byKey.set(member.key, member);
    this.#colours.add(member.colour);
  }

  #connect(member: Member, connection: number): void {
    member.connection = connection;
    this.#away.delete(member);
    this.#arrivals.add(member);
    this.put(member);
  }

  /** Gives each the name that the rules allow, made distinct from everyone else's. */
  #name(members: readonly Member[]): void {
    const { seed, settings } = this.#arena;
    for (const { name } of members) this.#skeletons.delete(skeletonOf(name));
    for (const member of members) {
      const own = shownName(member, settings);
      const name = this.#claimName(member, own || generatedName(seed + member.id));
      const withheld = withheldOf(member, settings);
      if (name === member.name && withheld === member.withheld) continue;
      member.name = name;
      member.withheld = withheld;
      this.put(member);
    }
  }

  /** In a crowd a namesake's number is their id, since thousands may have asked for one name. */
  #claimName({ id }: Member, wanted: string): string {
    const name = distinctName(wanted, this.#skeletons, this.crowd ? id : undefined);
    this.#skeletons.add(skeletonOf(name));
    return name;
  }

  #markAway(member: Member): void {
    this.#away.add(member);
    member.connection = null;
    member.leftAt = this.#arena.tick;
    this.put(member);
  }

  #forget(member: Member): void {
    this.#onForget(member);
    this.delete(member.id);
    this.#byKey.delete(member.key);
    this.#away.delete(member);
    this.#arrivals.delete(member);
    this.#skeletons.delete(skeletonOf(member.name));
    this.#colours.delete(member.colour);
    this.#freeColour = Math.min(this.#freeColour, member.colour);
    if (member.standing.prey !== undefined) this.adopters.delete(member.standing.prey);
  }
}
