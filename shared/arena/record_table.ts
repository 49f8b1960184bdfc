/** Records that belong to an arena's link and not to its world, such as a lesson's or a cup's. */

/** A record's JSON by its key, or null to delete it. */
export type RecordChanges = Map<string, string | null>;

export interface RecordOwner {
  /** What has yet to be stored. */
  changes: RecordChanges;
  /** Throws an `InputError` if there is no room for another record. */
  checkRoom?(): void;
}

/** Records of one kind. */
export class RecordTable<T> {
  readonly #rows = new Map<string, T>();

  constructor(
    private readonly kind: string,
    private readonly owner: RecordOwner,
    stored: Map<string, string>,
  ) {
    for (const [key, json] of stored) {
      if (key.startsWith(`${kind} `)) this.#rows.set(key, JSON.parse(json));
    }
  }

  get size(): number {
    return this.#rows.size;
  }

  get(...key: number[]): T | undefined {
    return this.#rows.get(this.#keyOf(key));
  }

  all(): T[] {
    return [...this.#rows.values()];
  }

  /** Throws an `InputError` if there is no room for another. */
  set(key: readonly number[], row: T): void {
    const name = this.#keyOf(key);
    if (!this.#rows.has(name)) this.owner.checkRoom?.();
    this.#rows.set(name, row);
    this.owner.changes.set(name, JSON.stringify(row));
  }

  delete(...key: number[]): void {
    const name = this.#keyOf(key);
    if (this.#rows.delete(name)) this.owner.changes.set(name, null);
  }

  deleteWhere(test: (row: T) => boolean): void {
    for (const [key, row] of this.#rows) {
      if (test(row) && this.#rows.delete(key)) this.owner.changes.set(key, null);
    }
  }

  #keyOf(key: readonly number[]): string {
    return `${this.kind} ${key.join(" ")}`;
  }
}
