/** The small file beside each recording: who may see it, and what the list says of it. */
import * as v from "valibot";
import { VISIBILITIES, type Visibility } from "../../shared/protocol/messages.ts";
import type { RecordingSummary } from "../../shared/recording/summary.ts";
import type { ArenaLabels } from "../../shared/runtime/journal.ts";

const METADATA_VERSION = 2;

/** The arena that a recording was saved from, and its visibility at that time. */
export interface Source {
  readonly id: string;
  readonly createdAt: number;
  readonly visibility: Visibility;
}

export interface RecordingAccess extends Pick<ArenaLabels, "visibility" | "lock"> {
  /** Null if it has no arena to follow, as an upload has not. Absent in version 1. */
  readonly source?: Source | null;
}

export interface RecordingMetadata extends Omit<RecordingSummary, "pass">, RecordingAccess {}

const VERSION_1 = v.object({
  title: v.string(),
  arena: v.string(),
  model: v.string(),
  from: v.number(),
  to: v.number(),
  detail: v.string(),
  bytes: v.number(),
  createdAt: v.number(),
  truncated: v.boolean(),
  visibility: v.picklist(VISIBILITIES),
  lock: v.nullable(v.string()),
});

const VERSION_2 = v.object({
  ...VERSION_1.entries,
  source: v.nullable(
    v.object({ id: v.string(), createdAt: v.number(), visibility: v.picklist(VISIBILITIES) }),
  ),
});

export function writeMetadata({ id: _, ...recording }: RecordingMetadata): Uint8Array {
  return new TextEncoder().encode(
    `${JSON.stringify({ version: METADATA_VERSION, ...recording })}\n`,
  );
}

/** The metadata, or else what is wrong with it. */
export function readMetadata(id: string, text: string): RecordingMetadata | string {
  let stored: { version?: unknown } | null = null;
  try {
    stored = JSON.parse(text);
  } catch { /* Reported below, with the other kinds of damage. */ }
  if (typeof stored?.version === "number" && stored.version > METADATA_VERSION) {
    return "was written by a newer Hoik Arena";
  }
  const schema = stored?.version === 1 ? VERSION_1 : stored?.version === 2 ? VERSION_2 : v.never();
  const { success, output } = v.safeParse(schema, stored);
  return success ? { id, ...output } : "is damaged";
}
