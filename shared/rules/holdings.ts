import type { PieceKind } from "../engine/model.ts";

interface Owned {
  readonly id: number;
  readonly kind: PieceKind;
  readonly owner: number;
  readonly born: boolean;
}

const NONE: readonly never[] = [];

/** Pieces by their owner, so that one player's are found without a look at everyone's. */
export class Holdings<Piece extends Owned> {
  /** How many there are of each kind, offspring aside. */
  readonly placed: Record<PieceKind, number> = { predator: 0, obstacle: 0 };
  readonly #byOwner = new Map<number, readonly Piece[]>();

  constructor(pieces: Iterable<Piece> = []) {
    for (const piece of pieces) this.add(piece);
  }

  /** A player's pieces, in the order in which they came. Later changes leave the list as it is. */
  of(owner: number): readonly Piece[] {
    return this.#byOwner.get(owner) ?? NONE;
  }

  /** The players who have a piece. */
  owners(): Iterable<number> {
    return this.#byOwner.keys();
  }

  /** Adds a piece, or replaces its namesake. */
  add(piece: Piece): void {
    const own = this.of(piece.owner);
    const at = own.findIndex(({ id }) => id === piece.id);
    if (at < 0 && !piece.born) this.placed[piece.kind]++;
    this.#byOwner.set(piece.owner, at < 0 ? [...own, piece] : own.with(at, piece));
  }

  remove({ id, kind, owner, born }: Piece): void {
    if (!born) this.placed[kind]--;
    const rest = this.of(owner).filter((piece) => piece.id !== id);
    if (rest.length > 0) this.#byOwner.set(owner, rest);
    else this.#byOwner.delete(owner);
  }
}
