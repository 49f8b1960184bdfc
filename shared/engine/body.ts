import type { Agents } from "./agents.ts";
import { Vector } from "./vector.ts";

type Motion = Pick<Agents, "x" | "y" | "z" | "vx" | "vy" | "vz">;

/** One agent's position and velocity, taken out of its table to be worked on. */
export class Body {
  readonly position: Vector = new Vector();
  readonly velocity: Vector = new Vector();
  /** How far it keeps from solid obstacles and fences. */
  radius = 0;

  load({ x, y, z, vx, vy, vz }: Motion, row: number): this {
    this.position.set(x[row], y[row], z === undefined ? 0 : z[row]);
    this.velocity.set(vx[row], vy[row], vz === undefined ? 0 : vz[row]);
    return this;
  }

  store({ x, y, z, vx, vy, vz }: Motion, row: number): void {
    const { position, velocity } = this;
    x[row] = position.x;
    y[row] = position.y;
    vx[row] = velocity.x;
    vy[row] = velocity.y;
    if (z !== undefined) z[row] = position.z;
    if (vz !== undefined) vz[row] = velocity.z;
  }
}
