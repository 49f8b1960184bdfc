import type { Agents } from "../../../engine/agents.ts";
import type { Kernel } from "../../../engine/kernel/kernel.ts";
import { ID, VX, VY, X, Y } from "./layout.ts";

/** Views of the prey in one of a kernel's two buffers. */
export class SortedPrey implements Agents {
  count = 0;
  readonly id: Uint32Array;
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly vx: Float32Array;
  readonly vy: Float32Array;
  readonly fields: Agents["fields"] = {};

  constructor(kernel: Kernel<string>, buffer: "current" | "draft") {
    const ids = kernel.field(buffer, ID);
    this.id = new Uint32Array(ids.buffer, ids.byteOffset, ids.length);
    this.x = kernel.field(buffer, X);
    this.y = kernel.field(buffer, Y);
    this.vx = kernel.field(buffer, VX);
    this.vy = kernel.field(buffer, VY);
  }

  /** A kernel's memory never grows, so this only checks. */
  reserve(capacity: number): void {
    if (capacity <= this.id.length) return;
    throw new RangeError(
      `Cannot hold ${capacity} prey: this world has room for ${this.id.length}.`,
    );
  }

  put(row: number, id: number, x: number, y: number, vx: number, vy: number): void {
    this.id[row] = id;
    this.x[row] = x;
    this.y[row] = y;
    this.vx[row] = vx;
    this.vy[row] = vy;
  }

  copy(row: number, from: Agents, fromRow: number): void {
    const { id, x, y, vx, vy } = from;
    this.put(row, id[fromRow], x[fromRow], y[fromRow], vx[fromRow], vy[fromRow]);
  }
}
