import type { Agents } from "../agents.ts";
import type { Kernel } from "./kernel.ts";
import { ID, VX, VY, VZ, X, Y, Z } from "./layout.ts";

/** Views of the agents in one of a kernel's two buffers. */
export class SortedAgents implements Agents {
  count = 0;
  readonly id: Uint32Array;
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly vx: Float32Array;
  readonly vy: Float32Array;
  readonly z: Float32Array | undefined;
  readonly vz: Float32Array | undefined;
  readonly fields: Record<string, Float32Array> = {};

  /** @param further The number of each of the model's own fields, by name. */
  constructor(
    kernel: Kernel<string>,
    buffer: "current" | "draft",
    further: Readonly<Record<string, number>> = {},
    dimensions: 2 | 3 = 2,
  ) {
    const ids = kernel.field(buffer, ID);
    this.id = new Uint32Array(ids.buffer, ids.byteOffset, ids.length);
    this.x = kernel.field(buffer, X);
    this.y = kernel.field(buffer, Y);
    this.vx = kernel.field(buffer, VX);
    this.vy = kernel.field(buffer, VY);
    this.z = dimensions === 3 ? kernel.field(buffer, Z) : undefined;
    this.vz = dimensions === 3 ? kernel.field(buffer, VZ) : undefined;
    for (const name in further) this.fields[name] = kernel.field(buffer, further[name]);
  }

  /** A kernel's memory never grows, so this only checks. */
  reserve(capacity: number): void {
    if (capacity <= this.id.length) return;
    throw new RangeError(
      `Cannot hold ${capacity} prey: this world has room for ${this.id.length}.`,
    );
  }
}
