/** What an arena hands over to be kept, and what it is brought back from. All of it is plain data. */
import type { LoggedCommand } from "../arena/commands.ts";
import type { JoinPolicy } from "../arena/join_policy.ts";
import type { PlayerRecord, ResultsUpdate } from "../arena/results.ts";
import type { Visibility } from "../protocol/messages.ts";

/** Where one run of an arena is kept: in SQLite on a server, and in memory in a page. */
export interface Journal {
  append(batch: JournalBatch): void;
  /** Tells the listener how things stand, and of each change. Returns what ends that. */
  listen(listener: JournalListener): () => void;
}

export interface JournalListener {
  /** This many of the arena's commands are safe. */
  durable(commands: number): void;
  /** Changes must be refused, or with null need not be. If `stuck`, so must those under way. */
  trouble(message: string | null, stuck: boolean): void;
  /** A batch cannot be stored, so the arena has to go back to what is. */
  refused(message: string): void;
}

/** Someone who has been given a moderator's link. */
export interface Moderator {
  readonly id: string;
  /** The host's note on who has the link. */
  readonly name: string;
  /** Of the link's token. Only the server's access rules look inside. */
  readonly hash: string;
  /** In milliseconds since 1970. */
  readonly createdAt: number;
}

/** How an arena is named and who may see it. */
export interface ArenaLabels {
  readonly id: string;
  readonly title: string;
  readonly visibility: Visibility;
  /** What a passcode is checked against. Only the server's access rules look inside. */
  readonly lock: string | null;
  /** Absent if it has none. */
  readonly moderators?: readonly Moderator[];
  /** In milliseconds since 1970. */
  readonly createdAt: number;
}

export interface JournalEntry extends LoggedCommand {
  /** How many were journalled before it. */
  readonly number: number;
}

/** An encoded checkpoint, and its place among the ticks and commands. */
export interface SavedCheckpoint {
  readonly tick: number;
  readonly commands: number;
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** Whether it does not follow from the one before, so that history starts again at it. */
  readonly fresh: boolean;
}

/** What an arena has to keep since its last batch. It is stored whole or not at all. */
export interface JournalBatch {
  readonly tick: number;
  readonly entries: JournalEntry[];
  readonly checkpoint?: SavedCheckpoint;
  readonly results?: ResultsUpdate;
  /** These two are present if they have changed. */
  readonly door?: JoinPolicy;
  readonly labels?: ArenaLabels;
}

/** What an arena's link keeps, whatever world runs there. */
export interface People {
  /** Null for an arena that has not run since the database had format 1. */
  readonly door: JoinPolicy | null;
  readonly players: readonly PlayerRecord[];
}

/** All that is needed to bring an arena back. */
export interface StoredArena {
  readonly checkpoint: Uint8Array;
  /** Every readable command after the checkpoint. */
  readonly entries: readonly JournalEntry[];
  /** The number that the next command gets. */
  readonly next: number;
  /** The tick that it was last known to have reached. */
  readonly tick: number;
  /** Later checkpoints, and commands after this one, that failed their checksums. */
  readonly damaged: { readonly checkpoints: number; readonly commands: number };
}
