/** What the store keeps of an arena beside its journal. */
import type { ArenaLabels, People } from "../../shared/runtime/journal.ts";

export interface ArenaRow {
  /** Names one world of an arena. A reset gives it a new one, and none is used twice. */
  readonly key: number;
  readonly labels: ArenaLabels;
  /** Stands for the flags of `hoik serve` that started it, if any did. */
  readonly launch: string | null;
}

/** What is kept of a deleted `main`, since the next start makes another at the same link. */
export interface DeletedMain extends Pick<People, "door"> {
  readonly labels: ArenaLabels;
}
