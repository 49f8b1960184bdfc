import { rowOf } from "../engine/agents.ts";
import type { Simulation } from "../engine/model.ts";
import { Holdings } from "../rules/holdings.ts";
import type { Piece } from "../rules/placement.ts";
import { ChangeMap } from "./change_map.ts";

/** What players own in a world, kept in step with the world itself. */
export class Pieces extends ChangeMap<Piece> {
  /** Placed predators that have yet to enter the model, the earliest first. */
  eggs: readonly Piece[] = [];
  readonly holdings: Holdings<Piece> = new Holdings();
  #simulation: Simulation;

  constructor(simulation: Simulation) {
    super();
    this.#simulation = simulation;
  }

  override set(id: number, piece: Piece): this {
    this.holdings.add(piece);
    return super.set(id, piece);
  }

  override delete(id: number): boolean {
    if (this.has(id)) this.holdings.remove(this.get(id)!);
    return super.delete(id);
  }

  /** Takes over pieces that the world holds already, but for those that are still eggs. */
  restore(pieces: readonly Piece[], eggs: readonly number[]): void {
    for (const piece of pieces) this.set(piece.id, piece);
    this.eggs = eggs.flatMap((id) => this.get(id) ?? []);
  }

  /**
   * Goes over to a world that has carried on from the last. A piece that it lacks is dropped.
   *
   * @param move Gives a piece its place in that world.
   */
  moveTo(simulation: Simulation, move: (piece: Piece) => Piece): void {
    this.#simulation = simulation;
    const eggs = new Set(this.eggs.map(({ id }) => id));
    for (const piece of this.values()) {
      const table = piece.kind === "predator" ? simulation.predators : simulation.obstacles;
      const moved = move(piece);
      if (!eggs.has(piece.id) && rowOf(table, piece.id) < 0) this.delete(piece.id);
      else if (moved !== piece) this.put(moved);
    }
    this.eggs = [...eggs].map((id) => this.get(id)!);
  }

  /** Adds a piece that was placed at a tick. */
  place(piece: Piece, tick: number): void {
    this.put(piece);
    if (piece.activeAt <= tick) return this.#enter(piece);
    const before = this.eggs.findLastIndex(({ activeAt }) => activeAt <= piece.activeAt);
    this.eggs = this.eggs.toSpliced(before + 1, 0, piece);
  }

  hatch(tick: number): void {
    let due = 0;
    for (; this.eggs[due]?.activeAt <= tick; due++) this.#enter(this.eggs[due]);
    if (due > 0) this.eggs = this.eggs.slice(due);
  }

  withdraw(id: number): void {
    this.#simulation.remove(this.get(id)!.kind, id);
    const egg = this.eggs.indexOf(this.get(id)!);
    if (egg >= 0) this.eggs = this.eggs.toSpliced(egg, 1);
    this.delete(id);
  }

  withdrawAll(): void {
    for (const id of this.keys()) this.withdraw(id);
  }

  /** Takes out what a player placed. Offspring live on as wild predators. */
  disown(player: number): void {
    for (const { id, born } of this.holdings.of(player)) {
      if (born) this.delete(id);
      else this.withdraw(id);
    }
  }

  #enter({ kind, id, x, y, option }: Piece): void {
    this.#simulation.place(kind, id, x, y, option);
  }
}
