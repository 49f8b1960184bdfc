import type { GameMode } from "../../shared/rules/game_info.ts";
import type { KeyValueStore } from "../api/storage.ts";
import type { Unit } from "../play/standings.ts";

const KEY = "bests";
const VERSION = 1;
/** Past this many, the bests that were set longest ago are dropped. */
export const MAX_BESTS = 200;

/** Rounds whose scores can be compared. */
export interface Category {
  readonly model: string;
  readonly mode: GameMode;
  readonly seconds: number;
  readonly unit: Unit;
}

export interface Best {
  readonly score: number;
  /** The round in which it was set. */
  readonly round: string;
  /** The best before it, or 0. */
  readonly beaten: number;
}

function nameOf({ model, mode, seconds, unit }: Category): string {
  return `${model} ${mode} ${seconds} ${unit}`;
}

/** The viewer's best score in each category, kept between visits. */
export class PersonalBests {
  /** This visit's own, for a browser whose storage is barred or full. */
  readonly #recent = new Map<string, Best>();

  constructor(private readonly store: KeyValueStore) {}

  get(category: Category): Best | null {
    const recent = this.#recent.get(nameOf(category)) ?? null;
    const { score, round, beaten } = Object(this.#all()[nameOf(category)]);
    const valid = Number.isSafeInteger(score) && Number.isSafeInteger(beaten);
    return valid && score > (recent?.score ?? 0) ? { score, round: String(round), beaten } : recent;
  }

  /** Enters a round's score, and returns the best. A round may be entered again, as on a reload. */
  enter(category: Category, round: string, score: number): Best | null {
    const old = this.get(category);
    if (score <= (old?.score ?? 0)) return old;
    const best = { score, round, beaten: (old?.round === round ? old.beaten : old?.score) ?? 0 };
    this.#recent.set(nameOf(category), best);
    const others = Object.entries(this.#all()).filter(([name]) => name !== nameOf(category));
    const bests = Object.fromEntries([...others, [nameOf(category), best]].slice(-MAX_BESTS));
    this.store.write(KEY, { version: VERSION, bests });
    return best;
  }

  #all(): Record<string, unknown> {
    const { version, bests } = Object(this.store.read(KEY));
    return version === VERSION ? Object(bests) : {};
  }
}
