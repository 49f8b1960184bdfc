import { InputError } from "../engine/errors.ts";
import type { Model } from "../engine/model.ts";
import type { StoredSnapshot } from "../engine/stored_snapshot.ts";
import type { Setup } from "../models/setup.ts";
import { pack, unpack } from "../protocol/pack.ts";
import type { Piece } from "../rules/placement.ts";
import type { Settings } from "../rules/settings.ts";
import type { WildPiece } from "../scenario/scenario.ts";
import type { SavedControls } from "./controls.ts";
import type { SavedGame } from "./game/game.ts";
import type { SavedMembers } from "./members.ts";
import type { SavedRounds } from "./rounds.ts";

export const CHECKPOINT_VERSION = 3;

/** An arena's whole state between two commands, as plain data. */
export interface Checkpoint extends SavedMembers {
  readonly version: number;
  /** The `version` of the model that made it. */
  readonly engine: number;
  readonly tick: number;
  /** How many commands had changed the arena by then. */
  readonly commands: number;
  /** The hash of `world`. */
  readonly hash: string;
  /** With the parameters as they are now. */
  readonly setup: Setup;
  readonly scenery: readonly WildPiece[];
  readonly settings: Settings;
  readonly paused: boolean;
  readonly owedTicks: number;
  readonly pieces: readonly Piece[];
  /** The ids of the pieces that have yet to enter the model. */
  readonly eggs: readonly number[];
  readonly rounds: SavedRounds;
  readonly game?: SavedGame;
  readonly controls?: SavedControls;
  readonly world: StoredSnapshot;
}

/** Whether its model is as it was then, so that what followed it can be simulated again. */
export function isReproducible({ engine }: Checkpoint, model: Model): boolean {
  return engine === model.version;
}

export function encodeCheckpoint(checkpoint: Checkpoint): Uint8Array<ArrayBuffer> {
  return pack(checkpoint);
}

/** Throws an `InputError` with the reason `damaged` or `newer_version`. */
export function decodeCheckpoint(bytes: Uint8Array): Checkpoint {
  let value: Partial<Checkpoint> | null = null;
  try {
    value = unpack(bytes) as Partial<Checkpoint> | null;
  } catch { /* Reported below, with the other kinds of damage. */ }
  if (typeof value?.version === "number" && value.version > CHECKPOINT_VERSION) {
    throw new InputError("This checkpoint was made by a newer Hoik Arena.", "newer_version");
  }
  const counts = [value?.engine, value?.tick, value?.commands, value?.nextPlayerId];
  const lists = [value?.scenery, value?.members, value?.bans, value?.pieces, value?.eggs];
  const parts = [value?.setup, value?.settings, value?.rounds, value?.world];
  if (
    !Number.isInteger(value?.version) || value!.version! < 1 ||
    !counts.every(Number.isSafeInteger) ||
    !lists.every(Array.isArray) || !parts.every((part) => part instanceof Object)
  ) throw new InputError("This checkpoint is damaged.", "damaged");
  return value as Checkpoint;
}
