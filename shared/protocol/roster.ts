import type { ModelFile } from "../engine/model.ts";
import { Holdings } from "../rules/holdings.ts";
import type { Piece } from "../rules/placement.ts";
import type { CupView } from "./cup.ts";
import type { LessonView } from "./lesson.ts";
import type { ArenaInfo, Player, Standing, Update } from "./messages.ts";

/** A copy of an arena's standing, kept current by its updates. */
export class Roster {
  arena: ArenaInfo;
  /** The arena's model, unless that is built in. */
  file: ModelFile | undefined;
  lesson: LessonView | null;
  cup: CupView | null;
  spectators: number;
  pace: number;
  readonly players: Map<number, Player>;
  readonly pieces: Map<number, Piece>;
  readonly holdings: Holdings<Piece>;

  constructor(standing: Standing) {
    this.arena = standing.arena;
    this.file = standing.file;
    this.lesson = standing.lesson ?? null;
    this.cup = standing.cup ?? null;
    this.spectators = standing.spectators;
    this.pace = standing.pace;
    this.players = new Map(standing.players.map((player) => [player.id, player]));
    this.pieces = new Map(standing.pieces.map((piece) => [piece.id, piece]));
    this.holdings = new Holdings(standing.pieces);
  }

  apply(update: Update): void {
    this.arena = update.arena ?? this.arena;
    this.file = update.file ?? this.file;
    if (update.lesson !== undefined) this.lesson = update.lesson;
    if (update.cup !== undefined) this.cup = update.cup;
    this.spectators = update.spectators ?? this.spectators;
    this.pace = update.pace ?? this.pace;
    for (const player of update.players ?? []) this.players.set(player.id, player);
    for (const piece of update.pieces ?? []) {
      this.pieces.set(piece.id, piece);
      this.holdings.add(piece);
    }
    for (const id of update.removedPlayers ?? []) this.players.delete(id);
    for (const id of update.removedPieces ?? []) {
      if (this.pieces.has(id)) this.holdings.remove(this.pieces.get(id)!);
      this.pieces.delete(id);
    }
  }

  standing(
    tick: number,
    players: readonly Player[] = [...this.players.values()],
    pieces: readonly Piece[] = [...this.pieces.values()],
  ): Standing {
    const { arena, file, lesson, spectators, pace } = this;
    return {
      arena,
      ...file && { file },
      ...lesson && { lesson },
      ...this.cup && { cup: this.cup },
      tick,
      players,
      pieces,
      spectators,
      pace,
    };
  }
}
