/** The roster of a scoped arena in the form that all its readers' scopes share. */
import type { Player, Update } from "../../protocol/messages.ts";
import { pack } from "../../protocol/pack.ts";
import type { Roster } from "../../protocol/roster.ts";
import type { Piece } from "../../rules/placement.ts";

export interface Identified {
  readonly id: number;
}

/** One entry. Scopes point to it and mark it, so that comparing two views needs no lookup. */
export class Listed<Entry extends Identified> {
  gone = false;
  /** The latest pass of any scope that had it before, and the latest that kept it. */
  heldIn = -1;
  keptIn = -1;
  packed: Uint8Array | null = null;

  /** @param changedAt The latest pass before it last changed in a way that is news. */
  constructor(public entry: Entry, public changedAt: number) {}
}

/** The players or the pieces. */
export class Listing<Entry extends Identified> {
  /** How many passes scopes have made over it. */
  passes = 0;
  readonly #byId = new Map<number, Listed<Entry>>();
  readonly #alike: (a: Entry, b: Entry) => boolean;

  /**
   * @param describe What others are sent of an entry.
   * @param alike Whether a reader who has the one can do without the other.
   */
  constructor(
    entries: Iterable<Entry>,
    readonly describe: (entry: Entry) => Entry = (entry) => entry,
    alike: (a: Entry, b: Entry) => boolean = Object.is,
  ) {
    this.#alike = alike;
    this.apply(entries);
  }

  get(id: number): Listed<Entry> | undefined {
    return this.#byId.get(id);
  }

  apply(changed: Iterable<Entry> = [], removed: readonly number[] = []): void {
    for (const entry of changed) {
      const listed = this.#byId.get(entry.id);
      if (listed === undefined) this.#byId.set(entry.id, new Listed(entry, this.passes));
      else {
        if (!this.#alike(listed.entry, entry)) listed.changedAt = this.passes;
        listed.entry = entry;
        listed.packed = null;
      }
    }
    for (const id of removed) {
      const listed = this.#byId.get(id);
      if (listed !== undefined) listed.gone = true;
      this.#byId.delete(id);
    }
  }

  /** Its description as MessagePack, made once for all who see it. */
  packed(listed: Listed<Entry>): Uint8Array {
    return listed.packed ??= pack(this.describe(listed.entry));
  }
}

/** What is shown with another player's pieces. A change of their score or energy is no news. */
function label({ id, name, colour, online, score, bot, team, side, role, prey }: Player): Player {
  return { id, name, colour, online, score, bot, team, side, role, prey };
}

function sameLabel(a: Player, b: Player): boolean {
  return a.name === b.name && a.online === b.online && a.team === b.team && a.side === b.side &&
    a.role === b.role && a.prey === b.prey;
}

/** A roster's players and pieces. It must be given every update that the roster gets. */
export class Listings {
  readonly players: Listing<Player>;
  readonly pieces: Listing<Piece>;

  constructor({ players, pieces }: Roster) {
    this.players = new Listing(players.values(), label, sameLabel);
    this.pieces = new Listing(pieces.values());
  }

  /** Whether an update that has yet to be applied renames or removes a player. */
  dropsName({ players = [], removedPlayers = [] }: Update): boolean {
    return removedPlayers.length > 0 ||
      players.some(({ id, name }) => (this.players.get(id)?.entry.name ?? name) !== name);
  }

  apply(update: Update): void {
    this.players.apply(update.players, update.removedPlayers);
    this.pieces.apply(update.pieces, update.removedPieces);
  }
}
