import { grown } from "./agents.ts";

/** A predator (`actor`) caught a prey (`subject`). */
export const CAPTURE = 0;
/** A predator (`actor`) bore another (`subject`). */
export const BIRTH = 1;
/** A predator (`actor` and `subject`) died. */
export const DEATH = 2;
/** A predator (`actor`) struck at a prey (`subject`) and missed. Only in `EventLog.misses`. */
export const MISS = 3;

/** Things that happened, in order, one typed array per field. */
export class EventLog {
  count = 0;
  kind: Uint8Array = new Uint8Array(64);
  actor: Uint32Array = new Uint32Array(64);
  subject: Uint32Array = new Uint32Array(64);
  x: Float64Array = new Float64Array(64);
  y: Float64Array = new Float64Array(64);
  z: Float64Array = new Float64Array(64);
  /** Where strikes that miss are noted, if anyone asks. Whoever sets it also empties it. */
  misses?: EventLog;

  add(kind: number, actor: number, subject: number, x: number, y: number, z = 0): void {
    if (this.count === this.kind.length) this.#grow(2 * this.count);
    const row = this.count++;
    this.kind[row] = kind;
    this.actor[row] = actor;
    this.subject[row] = subject;
    this.x[row] = x;
    this.y[row] = y;
    this.z[row] = z;
  }

  /** How many events are of one kind. */
  countOf(kind: number): number {
    let count = 0;
    for (let row = 0; row < this.count; row++) count += +(this.kind[row] === kind);
    return count;
  }

  #grow(length: number): void {
    this.kind = grown(this.kind, length);
    this.actor = grown(this.actor, length);
    this.subject = grown(this.subject, length);
    this.x = grown(this.x, length);
    this.y = grown(this.y, length);
    this.z = grown(this.z, length);
  }
}
