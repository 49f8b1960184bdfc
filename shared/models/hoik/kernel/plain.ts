import { AgentTable } from "../../../engine/agents.ts";
import { clampCell, type PlanePoints, sortRows } from "../../../engine/point_index.ts";
import { preyLimit } from "../params.ts";
import { TablePrey } from "../table_flock.ts";
import type { World } from "../world.ts";

/**
 * The synchronous update in plain TypeScript and double precision: every prey steers by the flock
 * as it stood when the step began. It defines what the kernel has to compute, and is the baseline
 * that the kernel's speed is measured against. No arena runs it.
 */
export class PlainFlock extends TablePrey {
  readonly found: Int32Array;
  /** The prey as they stood, sorted by cell. Its ids are their rows in `prey`. */
  readonly #sorted: AgentTable;
  readonly #cellOf: Int32Array;
  #starts = new Int32Array(0);
  #columns = 1;
  #strips = 1;
  #scale = 0;

  constructor(world: World) {
    super(world);
    const capacity = preyLimit(world.params);
    this.found = new Int32Array(capacity + 1);
    this.#sorted = new AgentTable(capacity);
    this.#cellOf = new Int32Array(capacity);
  }

  advance(): void {
    this.beginTurns();
    for (let at = 0; at < this.prey.count; at++) {
      this.#look(at);
      this.takeTurn(this.#sorted.id[at]);
    }
    this.endTurns();
    this.settle();
  }

  within(points: PlanePoints, from: number, radius: number): number {
    const x = points.x[from];
    const y = points.y[from];
    const sorted = this.#sorted;
    const first = this.#cellAt(x - radius, y - radius);
    const last = this.#cellAt(x + radius, y + radius);
    const across = (last - first) % this.#columns + 1;
    let count = 0;
    for (let cell = first; cell <= last; cell += this.#columns) {
      for (let at = this.#starts[cell]; at < this.#starts[cell + across]; at++) {
        const dx = sorted.x[at] - x;
        const dy = sorted.y[at] - y;
        if (dx * dx + dy * dy < radius * radius) this.found[count++] = sorted.id[at];
      }
    }
    sortRows(this.found, count);
    return count;
  }

  /** A counting sort by cell, with cells no smaller than the longest range. */
  settle(): void {
    const { count, x, y, vx, vy } = this.prey;
    const { width, height, preyVision, separationRange } = this.world.params;
    const side = Math.max(
      preyVision,
      separationRange,
      Math.sqrt((width * height) / (2 * count + 1)),
    );
    this.#scale = 1 / side;
    this.#columns = Math.ceil(width / side);
    this.#strips = Math.ceil(height / side);
    const cells = this.#columns * this.#strips;
    if (this.#starts.length < cells + 2) this.#starts = new Int32Array(cells + 2);
    const starts = this.#starts.fill(0);
    const cellOf = this.#cellOf;
    const sorted = this.#sorted;
    for (let row = 0; row < count; row++) {
      starts[(cellOf[row] = this.#cellAt(x[row], y[row])) + 2]++;
    }
    for (let cell = 2; cell < cells + 2; cell++) starts[cell] += starts[cell - 1];
    for (let row = 0; row < count; row++) {
      const at = starts[cellOf[row] + 1]++;
      sorted.id[at] = row;
      sorted.x[at] = x[row];
      sorted.y[at] = y[row];
      sorted.vx[at] = vx[row];
      sorted.vy[at] = vy[row];
    }
  }

  #cellAt(x: number, y: number): number {
    return clampCell(y * this.#scale, this.#strips) * this.#columns +
      clampCell(x * this.#scale, this.#columns);
  }

  /** Adds up what one prey sees in the three runs of cells around it. */
  #look(self: number): void {
    const { x, y, vx, vy } = this.#sorted;
    const { preyVision, separationRange } = this.world.params;
    const seeing = preyVision * preyVision;
    const crowding = separationRange * separationRange;
    const starts = this.#starts;
    const columns = this.#columns;
    const px = x[self];
    const py = y[self];
    const column = clampCell(px * this.#scale, columns);
    const strip = clampCell(py * this.#scale, this.#strips);
    const left = Math.max(0, column - 1);
    const right = Math.min(columns, column + 2);
    let n = 0;
    let sumX = 0, sumY = 0, sumVx = 0, sumVy = 0, awayX = 0, awayY = 0;
    for (let line = Math.max(0, strip - 1); line < Math.min(this.#strips, strip + 2); line++) {
      const end = starts[line * columns + right];
      for (let other = starts[line * columns + left]; other < end; other++) {
        const dx = x[other] - px;
        const dy = y[other] - py;
        const square = dx * dx + dy * dy;
        if (square < seeing && other !== self) {
          n++;
          sumX += x[other];
          sumY += y[other];
          sumVx += vx[other];
          sumVy += vy[other];
        }
        if (square < crowding) {
          awayX -= dx;
          awayY -= dy;
        }
      }
    }
    this.survey.set(n, sumX, sumY, sumVx, sumVy, awayX, awayY);
  }
}
