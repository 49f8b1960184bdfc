/** A map that remembers which of its entries changed since it was last asked. */
export class ChangeMap<Entry extends { readonly id: number }> extends Map<number, Entry> {
  readonly #touched = new Set<number>();

  /** Adds an entry, or records that it changed. */
  put(entry: Entry): void {
    this.set(entry.id, entry);
    this.#touched.add(entry.id);
  }

  override delete(id: number): boolean {
    if (this.has(id)) this.#touched.add(id);
    return super.delete(id);
  }

  /** The entries that are new or changed, and the ids that are gone. Null if there are none. */
  drain(): { changed: Entry[]; removed: number[] } | null {
    if (this.#touched.size === 0) return null;
    const ids = [...this.#touched];
    this.#touched.clear();
    return {
      changed: ids.flatMap((id) => this.get(id) ?? []),
      removed: ids.filter((id) => !this.has(id)),
    };
  }
}
