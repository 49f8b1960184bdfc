import { csvRow } from "../../csv/write.ts";
import { CellGrid } from "../../engine/cell_grid.ts";
import { BIRTH, CAPTURE, DEATH, EventLog, MISS } from "../../engine/events.ts";
import { Places } from "../../engine/jumps.ts";
import type { ModelInfo } from "../../engine/model.ts";
import type { RunningWorld } from "../../engine/velocity.ts";
import { lengthUnit } from "../units.ts";
import { axesOf, type Column, columnsIn, type Sink, type TableWriter } from "./table.ts";

const OUTCOMES: Readonly<Record<number, string>> = { [CAPTURE]: "caught", [MISS]: "missed" };

export function eventColumns(info: ModelInfo): Column[] {
  const length = lengthUnit(info);
  return [
    ...columnsIn("", "event", "predator", "victim", "outcome"),
    ...columnsIn(length, ...axesOf(info.dimensions)),
    ["neighbours", ""],
    ...columnsIn(length, "neighbourRadius", "nearestNeighbour"),
    ["child", ""],
  ];
}

/**
 * A row for each attack, and for each birth and death of a predator. A victim's neighbours are
 * counted in the world that the step began with, since within a step some prey have moved and
 * others have not.
 */
export class EventWriter implements TableWriter {
  readonly #misses = new EventLog();
  readonly #before = new Places();
  readonly #grid = new CellGrid();

  constructor(private readonly sink: Sink, private radius?: number) {}

  start({ simulation }: RunningWorld): void {
    this.radius ??= simulation.handling().prey.company;
    simulation.events.misses = this.#misses;
    this.#before.copy(simulation.prey);
  }

  step({ model, params, simulation }: RunningWorld, lead: string): void {
    const logs = [this.#misses, simulation.events];
    if (logs.some((log) => log.countOf(CAPTURE) + log.countOf(MISS) > 0)) {
      this.#grid.rebuild(this.#before, model.space(params), 0);
    }
    for (const log of logs) {
      for (let at = 0; at < log.count; at++) {
        const [kind, actor, subject] = [log.kind[at], log.actor[at], log.subject[at]];
        const place = axesOf(model.info.dimensions).map((axis) => log[axis][at]);
        const cells = kind === BIRTH || kind === DEATH
          ? [kind === BIRTH ? "birth" : "death", actor, null, null, ...place, null, null, null]
          : ["attack", actor, subject, OUTCOMES[kind], ...place, ...this.#around(log, at)];
        this.sink(`${lead},${csvRow([...cells, kind === BIRTH ? subject : null])}`);
      }
    }
    this.#misses.count = 0;
    this.#before.copy(simulation.prey);
  }

  /** The cells on a victim's neighbours. One born in this very step is taken where it was struck. */
  #around(log: EventLog, at: number): (number | null)[] {
    const [before, grid, radius] = [this.#before, this.#grid, this.radius!];
    const row = before.rows.get(log.subject[at]);
    const [x, y, z] = row < 0
      ? [log.x[at], log.y[at], log.z[at]]
      : [before.x[row], before.y[row], before.z?.[row] ?? 0];
    const nearest = grid.nearest(x, y, z, 1, row) > 0 ? Math.sqrt(grid.squares[0]) : null;
    const found = grid.within(x, y, z, radius);
    return [found - +grid.found.subarray(0, found).includes(row), radius, nearest];
  }
}
