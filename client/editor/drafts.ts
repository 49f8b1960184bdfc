/** The texts that were edited in this browser. Each has a key of its own, so tabs share no write. */
import * as v from "valibot";
import type { KeyValueStore } from "../api/storage.ts";

/** Past this many, the draft that was edited longest ago is deleted. */
export const MAX_DRAFTS = 30;
const PREFIX = "draft ";

const DRAFT = v.object({
  version: v.literal(1),
  title: v.string(),
  source: v.string(),
  savedAt: v.pipe(v.number(), v.minValue(0), v.maxValue(8.64e15)),
});

export type Draft = v.InferOutput<typeof DRAFT> & { readonly key: string };

export class Drafts {
  /** @param keys Lists the store's keys that start with a prefix. */
  constructor(
    private readonly store: KeyValueStore,
    private readonly keys: (prefix: string) => string[],
  ) {}

  /** The latest first. */
  list(): Draft[] {
    return this.keys(PREFIX).flatMap((key) => this.#read(key) ?? [])
      .sort((a, b) => b.savedAt - a.savedAt);
  }

  /**
   * Keeps an edited text in the place of what it was made from. If another tab has changed that
   * draft since, it becomes a new one. Returns it, or null if the browser would not keep it.
   */
  save(
    { title, source, savedAt }: Omit<Draft, "version" | "key">,
    before?: Pick<Draft, "key" | "source">,
  ): Draft | null {
    const own = before !== undefined && this.#read(before.key)?.source === before.source;
    const key = own ? before.key : PREFIX + Math.random().toString(36).slice(2);
    if (!own) { for (const old of this.list().slice(MAX_DRAFTS - 1)) this.delete(old); }
    this.store.write(key, { version: 1, title, source, savedAt });
    const kept = this.#read(key);
    return kept?.source === source ? kept : null;
  }

  delete({ key }: Draft): void {
    this.store.write(key, null);
  }

  #read(key: string): Draft | null {
    const { success, output } = v.safeParse(DRAFT, this.store.read(key));
    return success ? { ...output, key } : null;
  }
}
