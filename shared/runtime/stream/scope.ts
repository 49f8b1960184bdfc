import type { Player, Standing } from "../../protocol/messages.ts";
import { pack, packWithLists } from "../../protocol/pack.ts";
import type { Rect } from "../../protocol/tiling.ts";
import type { Piece } from "../../rules/placement.ts";
import type { Identified, Listed, Listing, Listings } from "./listing.ts";

/** The part of a listing that one reader holds. */
class Held<Entry extends Identified> {
  readonly listed: Listed<Entry>[] = [];
  /** The pass that last brought it up to date. */
  pass = -1;
}

/** Brings what one reader holds of a listing in step with what they should have. */
class Pass<Entry extends Identified> {
  /** What the reader lacks, or has an outdated form of. */
  readonly changed: Listed<Entry>[] = [];
  readonly #kept: Listed<Entry>[] = [];
  readonly #listing: Listing<Entry>;
  readonly #held: Held<Entry>;
  readonly #number: number;

  constructor(listing: Listing<Entry>, held: Held<Entry>) {
    this.#listing = listing;
    this.#held = held;
    this.#number = ++listing.passes;
    for (const listed of held.listed) listed.heldIn = this.#number;
  }

  /**
   * Says that the reader should have an entry. Of two calls for one, the first counts.
   *
   * @param sent Whether the caller sees to sending it.
   */
  keep(listed: Listed<Entry> | undefined, sent = false): void {
    if (listed === undefined || listed.gone || listed.keptIn === this.#number) return;
    listed.keptIn = this.#number;
    this.#kept.push(listed);
    const current = listed.heldIn === this.#number && listed.changedAt < this.#held.pass;
    if (!current && !sent) this.changed.push(listed);
  }

  /** Ends it. Returns the ids of what the reader held and is to forget, if any. */
  finish(): number[] | undefined {
    const { listed: held } = this.#held;
    let removed: number[] | undefined;
    for (const listed of held) {
      // One that has gone may be back under the same id.
      const now = listed.gone ? this.#listing.get(listed.entry.id) : listed;
      if (now?.keptIn !== this.#number) (removed ??= []).push(listed.entry.id);
    }
    // In place, since a new list would live just long enough to burden the collector.
    const kept = this.#kept;
    for (let at = 0; at < kept.length; at++) held[at] = kept[at];
    if (held.length > kept.length) held.length = kept.length;
    this.#held.pass = this.#number;
    return removed;
  }
}

/** Where a survey of one reader's view says what they should have. */
export interface Survey {
  readonly players: Pick<Pass<Player>, "keep">;
  readonly pieces: Pick<Pass<Piece>, "keep">;
}

/** The part of a scoped arena's roster that one reader holds. */
export class Scope {
  /** The ranking that they were last sent. */
  ranked = -1;
  readonly #listings: Listings;
  readonly #players = new Held<Player>();
  readonly #pieces = new Held<Piece>();
  /** What the latest survey depended on. */
  #round = -1;
  #view: Rect | null = null;
  #self: Player | undefined;
  #own: readonly Piece[] | undefined;

  constructor(listings: Listings) {
    this.#listings = listings;
  }

  /** All that they hold. */
  get roster(): Pick<Standing, "players" | "pieces"> {
    const { describe } = this.#listings.players;
    const self = this.#self;
    return {
      players: this.#players.listed.map(({ entry }) => entry === self ? self : describe(entry)),
      pieces: this.#pieces.listed.map(({ entry }) => entry),
    };
  }

  /** Whether a survey would depend on nothing but what the latest one did. */
  isCurrent(round: number, view: Rect | null, self?: Player, own?: readonly Piece[]): boolean {
    return round === this.#round && view === this.#view && self === this.#self && own === this.#own;
  }

  /**
   * Leaves the reader with themselves, their own pieces, and whatever `look` keeps. Returns the
   * update that does so as `packInPlace` would, if they need one.
   */
  survey(
    round: number,
    view: Rect | null,
    self: Player | undefined,
    own: readonly Piece[],
    look: (survey: Survey) => void,
  ): Uint8Array | undefined {
    const listings = this.#listings;
    const players = new Pass(listings.players, this.#players);
    const pieces = new Pass(listings.pieces, this.#pieces);
    if (self !== undefined) players.keep(listings.players.get(self.id), true);
    for (const { id } of own) pieces.keep(listings.pieces.get(id));
    look({ players, pieces });

    const lists = {
      players: players.changed.map((listed) => listings.players.packed(listed)),
      pieces: pieces.changed.map((listed) => listings.pieces.packed(listed)),
    };
    if (self !== undefined && self !== this.#self) lists.players.unshift(pack(self));
    this.#round = round;
    this.#view = view;
    this.#self = self;
    this.#own = own;
    const [removedPlayers, removedPieces] = [players.finish(), pieces.finish()];
    if (!(lists.players.length || lists.pieces.length || removedPlayers || removedPieces)) return;
    return packWithLists({ type: "update", removedPlayers, removedPieces }, lists);
  }
}
