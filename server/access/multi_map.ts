/** Items kept under names, each group in the order in which its items were last added. */
export class MultiMap<T> {
  readonly #groups = new Map<string, Set<T>>();
  readonly #names = new Map<T, string>();

  get size(): number {
    return this.#names.size;
  }

  has(item: T): boolean {
    return this.#names.has(item);
  }

  /** Puts an item at the end of a group, and takes it out of any other. */
  add(name: string, item: T): void {
    this.delete(item);
    this.#names.set(item, name);
    this.#groups.set(name, (this.#groups.get(name) ?? new Set<T>()).add(item));
  }

  delete(item: T): void {
    const name = this.#names.get(item);
    if (name === undefined) return;
    this.#names.delete(item);
    const group = this.#groups.get(name)!;
    group.delete(item);
    if (group.size === 0) this.#groups.delete(name);
  }

  count(name: string): number {
    return this.#groups.get(name)?.size ?? 0;
  }

  oldest(name: string | undefined): T | undefined {
    return name === undefined ? undefined : this.#groups.get(name)?.values().next().value;
  }

  /** The name of the largest group, among those whose names begin so. */
  largest(prefix = ""): string | undefined {
    let best: string | undefined;
    let most = 0;
    for (const [name, { size }] of this.#groups) {
      if (size > most && name.startsWith(prefix)) [best, most] = [name, size];
    }
    return best;
  }
}
