/** The small file beside each recording: who may see it, and what the list says of it. */
import * as v from "valibot";
import { VISIBILITIES, type Visibility } from "../../shared/protocol/messages.ts";
import type { RecordingSummary } from "../../shared/recording/summary.ts";
import type { ArenaLabels } from "../../shared/runtime/journal.ts";

const CARD_VERSION = 2;

/** The arena that a recording was saved from, and its visibility at that time. */
export interface Source {
  readonly id: string;
  readonly createdAt: number;
  readonly visibility: Visibility;
}

export interface RecordingAccess extends Pick<ArenaLabels, "visibility" | "lock"> {
  /** Null if it has no arena to follow, as an upload has not. A card of version 1 does not say. */
  readonly source?: Source | null;
}

export interface RecordingCard extends Omit<RecordingSummary, "pass">, RecordingAccess {}

const CARD_1 = v.object({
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

const CARD_2 = v.object({
  ...CARD_1.entries,
  source: v.nullable(
    v.object({ id: v.string(), createdAt: v.number(), visibility: v.picklist(VISIBILITIES) }),
  ),
});

export function writeCard({ id: _, ...card }: RecordingCard): Uint8Array {
  return new TextEncoder().encode(`${JSON.stringify({ version: CARD_VERSION, ...card })}\n`);
}

/** The card, or else what is wrong with it. */
export function readCard(id: string, text: string): RecordingCard | string {
  let stored: { version?: unknown } | null = null;
  try {
    stored = JSON.parse(text);
  } catch { /* Reported below, with the other kinds of damage. */ }
  if (typeof stored?.version === "number" && stored.version > CARD_VERSION) {
    return "was written by a newer Hoik Arena";
  }
  const schema = stored?.version === 1 ? CARD_1 : stored?.version === 2 ? CARD_2 : v.never();
  const { success, output } = v.safeParse(schema, stored);
  return success ? { id, ...output } : "is damaged";
}
