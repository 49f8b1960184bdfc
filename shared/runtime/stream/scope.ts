import type { Player, Update } from "../../protocol/messages.ts";
import type { Piece } from "../../rules/placement.ts";

/** What one reader has been sent of a collection, brought in step with what they should have. */
class Known<Entry extends { readonly id: number }> {
  readonly #sent = new Map<number, { entry: Entry; pass: number }>();
  #pass = 0;
  #kept = 0;
  #changed: Entry[] | undefined;

  /**
   * Says that the reader should have an entry. Of two calls for one id in a pass, the first counts.
   *
   * @param alike Whether the one that they have will do in place of a newer.
   * @param describe What to send of it.
   */
  keep(
    entry: Entry,
    alike?: (a: Entry, b: Entry) => boolean,
    describe?: (a: Entry) => Entry,
  ): void {
    const known = this.#sent.get(entry.id);
    if (known?.pass === this.#pass) return;
    this.#kept++;
    if (known === undefined || (known.entry !== entry && !alike?.(known.entry, entry))) {
      (this.#changed ??= []).push(describe?.(entry) ?? entry);
    }
    if (known === undefined) this.#sent.set(entry.id, { entry, pass: this.#pass });
    else {
      known.entry = entry;
      known.pass = this.#pass;
    }
  }

  /** Ends a pass, and forgets whatever was not kept in it. */
  finish(): { changed?: Entry[]; removed?: number[] } {
    const changed = this.#changed;
    let removed: number[] | undefined;
    if (this.#kept < this.#sent.size) {
      for (const [id, { pass }] of this.#sent) {
        if (pass === this.#pass) continue;
        this.#sent.delete(id);
        (removed ??= []).push(id);
      }
    }
    this.#changed = undefined;
    this.#kept = 0;
    this.#pass++;
    return { changed, removed };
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

/** The part of a scoped arena's roster that one reader holds. */
export class Scope {
  /** The ranking that they were last sent. */
  ranked = -1;
  #basis: readonly unknown[] = [];
  readonly #players = new Known<Player>();
  readonly #pieces = new Known<Piece>();

  /** Notes what a pass would depend on, and returns whether that differs from the last one's. */
  rebase(...basis: readonly unknown[]): boolean {
    if (basis.every((part, at) => part === this.#basis[at])) return false;
    this.#basis = basis;
    return true;
  }

  /** Comes before any other player of a pass. */
  keepSelf(player: Player): void {
    this.#players.keep(player);
  }

  keepPlayer(player: Player): void {
    this.#players.keep(player, sameLabel, label);
  }

  keepPiece(piece: Piece): void {
    this.#pieces.keep(piece);
  }

  /** The update that leaves the reader with just what was kept since the last, if they need one. */
  takeUpdate(): Update | undefined {
    const { changed: players, removed: removedPlayers } = this.#players.finish();
    const { changed: pieces, removed: removedPieces } = this.#pieces.finish();
    if (!(players || pieces || removedPlayers || removedPieces)) return undefined;
    return { type: "update", players, pieces, removedPlayers, removedPieces };
  }
}
