export type Floats = Float32Array | Float64Array;

/**
 * A population, one typed array per field. Rows from 0 to `count` are in use. Rows may be in any
 * order: a model's "index order" is the order of rising ids.
 */
export interface Agents {
  readonly count: number;
  readonly id: Uint32Array;
  readonly x: Floats;
  readonly y: Floats;
  readonly vx: Floats;
  readonly vy: Floats;
  /** Present in 3-D worlds. */
  readonly z?: Floats;
  readonly vz?: Floats;
  /** The model's further fields, its channels among them. */
  readonly fields: Readonly<Record<string, Floats>>;
}

/** The row that holds `id`, or -1. */
export function rowOf(agents: Agents, id: number): number {
  return agents.id.subarray(0, agents.count).indexOf(id);
}

/** The rows in use, in the order of rising ids. */
export function rowsById(agents: Agents): Uint32Array {
  const { id } = agents;
  return new Uint32Array(agents.count).map((_, row) => row).sort((a, b) => id[a] - id[b]);
}

/** A copy of `array` with room for `length` elements. */
export function grown<T extends Floats | Uint32Array | Int32Array | Uint8Array>(
  array: T,
  length: number,
): T {
  const larger = new (array.constructor as new (length: number) => T)(length);
  larger.set(array);
  return larger;
}

/** A population in double precision that keeps its rows in the order they were added. */
export class AgentTable<Field extends string = never> implements Agents {
  count = 0;
  id: Uint32Array;
  x: Float64Array;
  y: Float64Array;
  vx: Float64Array;
  vy: Float64Array;
  z: Float64Array | undefined;
  vz: Float64Array | undefined;
  readonly fields = {} as Record<Field, Float64Array>;
  readonly #names: readonly string[];

  constructor(capacity: number, names: readonly Field[] = [], dimensions: 2 | 3 = 2) {
    this.id = new Uint32Array(capacity);
    this.x = new Float64Array(capacity);
    this.y = new Float64Array(capacity);
    this.vx = new Float64Array(capacity);
    this.vy = new Float64Array(capacity);
    this.z = dimensions === 3 ? new Float64Array(capacity) : undefined;
    this.vz = this.z?.slice();
    this.#names = names;
    for (const name of names) this.fields[name] = new Float64Array(capacity);
  }

  /** Makes room for `capacity` rows. */
  reserve(capacity: number): void {
    if (capacity <= this.id.length) return;
    this.id = grown(this.id, capacity);
    this.x = grown(this.x, capacity);
    this.y = grown(this.y, capacity);
    this.vx = grown(this.vx, capacity);
    this.vy = grown(this.vy, capacity);
    this.z &&= grown(this.z, capacity);
    this.vz &&= grown(this.vz, capacity);
    for (const name of this.#names as Field[]) {
      this.fields[name] = grown(this.fields[name], capacity);
    }
  }

  /** Appends a row, with z, vz and its further fields at zero, and returns its number. */
  add(id: number, x: number, y: number, vx: number, vy: number): number {
    if (this.count === this.id.length) this.reserve(2 * this.count + 16);
    const row = this.count++;
    this.id[row] = id;
    this.x[row] = x;
    this.y[row] = y;
    this.vx[row] = vx;
    this.vy[row] = vy;
    if (this.z && this.vz) this.z[row] = this.vz[row] = 0;
    for (let f = 0; f < this.#names.length; f++) this.fields[this.#names[f] as Field][row] = 0;
    return row;
  }

  /** Drops the rows whose mark is not zero, keeps the order of the rest, and clears the marks. */
  removeMarked(marks: Uint8Array): void {
    let kept = 0;
    for (let row = 0; row < this.count; row++) {
      if (marks[row] !== 0) marks[row] = 0;
      else if (kept++ !== row) this.#copyRow(row, kept - 1);
    }
    this.count = kept;
  }

  /** Drops the row that holds `id`, if any, and keeps the order of the rest. */
  removeId(id: number): void {
    const row = rowOf(this, id);
    if (row < 0) return;
    const { x, y, z, vx, vy, vz, fields } = this;
    for (const column of [this.id, x, y, z, vx, vy, vz, ...Object.values<Floats>(fields)]) {
      column?.copyWithin(row, row + 1, this.count);
    }
    this.count--;
  }

  #copyRow(from: number, to: number): void {
    this.id[to] = this.id[from];
    this.x[to] = this.x[from];
    this.y[to] = this.y[from];
    this.vx[to] = this.vx[from];
    this.vy[to] = this.vy[from];
    if (this.z) this.z[to] = this.z[from];
    if (this.vz) this.vz[to] = this.vz[from];
    for (let f = 0; f < this.#names.length; f++) {
      const field = this.fields[this.#names[f] as Field];
      field[to] = field[from];
    }
  }
}
