import type { KeyValueStore } from "../api/storage.ts";

/** What makes a new connection the same player. */
export interface SavedSeat {
  readonly name: string;
  readonly resume: string;
  /** False after a kick: a new tab then only watches, until it is asked to join. */
  readonly playing: boolean;
  /** A name that was asked for, and that the server has yet to answer. */
  readonly pendingName?: string;
}

/** A saved seat in storage, with the tab that last had the seat. */
type Stored = SavedSeat & { readonly version: typeof VERSION; readonly tab: string };

const VERSION = 1;

/**
 * Remembers which player a browser is in one arena. All its tabs are that player, and the last to
 * be given the seat holds it. Nothing expires: a ban also recognises the browser by it.
 */
export class SeatStore {
  /** The key of the saved seat in the browser's store. */
  readonly key: string;
  readonly #browser: KeyValueStore;
  readonly #tab = Math.random().toString(36).slice(2);
  /** What this tab last kept, which it has even where storage is blocked or full. */
  #own: SavedSeat | null = null;
  /** The tab that storage named just after that. It is this one, unless the write failed. */
  #holder: string | undefined;

  constructor(tab: KeyValueStore, browser: KeyValueStore, arena: string) {
    this.key = `player:${arena}`;
    this.#browser = browser;
    const earlier = this.#stored() === null && unversionedSeat(tab, browser, arena);
    if (earlier) this.keep({ name: earlier.name, resume: earlier.resume, playing: true });
  }

  /** The browser's saved seat, or null if it has never played here. */
  get savedSeat(): SavedSeat | null {
    return this.taken ? this.#stored() : this.#own;
  }

  /** Whether another tab has had the seat since this one did. */
  get taken(): boolean {
    const stored = this.#stored();
    return stored !== null && stored.tab !== this.#holder;
  }

  /** Records the browser's player, and that this tab holds the seat. */
  keep({ name, resume, playing, pendingName }: SavedSeat): void {
    this.#own = { name, resume, playing, pendingName };
    this.#browser.write(this.key, { version: VERSION, tab: this.#tab, ...this.#own });
    this.#holder = this.#stored()?.tab;
  }

  #stored(): Stored | null {
    const stored = this.#browser.read(this.key) as Partial<Stored> | null;
    const whole = isIdentity(stored) && stored.version === VERSION &&
      typeof stored.tab === "string" && typeof stored.playing === "boolean" &&
      ["string", "undefined"].includes(typeof stored.pendingName);
    return whole ? stored as Stored : null;
  }
}

function isIdentity<T>(value: T): value is T & Pick<SavedSeat, "name" | "resume"> {
  const savedSeat = value as Partial<SavedSeat> | null;
  return typeof savedSeat?.name === "string" && typeof savedSeat.resume === "string";
}

/** From before version 1: the browser's banned player, this tab's own, or the last closed tab's. */
function unversionedSeat(tab: KeyValueStore, browser: KeyValueStore, arena: string) {
  const key = `seat:${arena}`;
  const closed = [browser.read(key)].flat().reverse();
  return [browser.read(`${key}:banned`), tab.read(key), ...closed].find(isIdentity);
}
