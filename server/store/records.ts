/** What the store keeps, as plain data that crosses threads. */
import type { Door } from "../../shared/arena/door.ts";
import type { Entry } from "../../shared/arena/history.ts";
import type { PlayerRecord, ResultsUpdate } from "../../shared/arena/results.ts";
import type { Visibility } from "../../shared/protocol/api.ts";

/** How an arena is named and who may see it. */
export interface ArenaCard {
  readonly id: string;
  readonly title: string;
  readonly visibility: Visibility;
  /** What a passcode is checked against. The store does not look inside. */
  readonly lock: string | null;
  /** As `Date.now` gives it. */
  readonly createdAt: number;
}

export interface StoredArena {
  /** Names one run of an arena. A reset gives it a new one, and none is used twice. */
  readonly key: number;
  readonly card: ArenaCard;
  /** Stands for the flags of `hoik serve` that started it, if any did. */
  readonly launch: string | null;
}

export interface Journalled extends Entry {
  /** How many were journalled before it. */
  readonly number: number;
}

/** An encoded checkpoint, and its place among the ticks and commands. */
export interface Saved {
  readonly tick: number;
  readonly commands: number;
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** Whether it does not follow from the one before, so that history starts again at it. */
  readonly fresh: boolean;
}

/** What an arena has to keep since it last said so. */
export interface Progress {
  readonly tick: number;
  readonly entries: Journalled[];
  readonly checkpoint?: Saved;
  readonly results?: ResultsUpdate;
  /** Present if they have changed. */
  readonly door?: Door;
  readonly card?: ArenaCard;
}

/** What an arena's link keeps, whatever world runs there. */
export interface People {
  /** Null for an arena that has not run since the database had format 1. */
  readonly door: Door | null;
  readonly players: readonly PlayerRecord[];
}

/** What is kept of a deleted `main`, since the next start makes another at the same link. */
export interface DeletedMain extends Pick<People, "door"> {
  readonly card: ArenaCard;
}

/** All that is needed to bring an arena back. */
export interface Remains {
  readonly checkpoint: Uint8Array;
  /** Every readable command after the checkpoint. */
  readonly entries: readonly Journalled[];
  /** The number that the next command gets. */
  readonly next: number;
  /** The tick that it was last known to have reached. */
  readonly tick: number;
  /** Later checkpoints, and commands after this one, that failed their checksums. */
  readonly damaged: { readonly checkpoints: number; readonly commands: number };
}
