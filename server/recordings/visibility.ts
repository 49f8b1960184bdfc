/** Who may see a recording: nobody who may not see its arena, now or when it was saved. */
import type { Visibility } from "../../shared/protocol/messages.ts";
import type { ArenaLabels } from "../../shared/runtime/journal.ts";
import { MAIN } from "../arenas/labels.ts";
import type { RecordingAccess, RecordingMetadata } from "./metadata.ts";

const STRICTNESS: Readonly<Record<Visibility, number>> = { public: 0, unlisted: 1, passcode: 2 };

/** A file carries no lock, so nobody finds an upload until the host shares its link. */
export const UPLOADED: RecordingAccess = { visibility: "unlisted", lock: null, source: null };

function stricter(a: Visibility, b: Visibility): Visibility {
  return STRICTNESS[a] >= STRICTNESS[b] ? a : b;
}

/** An id may be used again, so it takes the time of creation too to name an arena. */
export function sameArena(
  one: Pick<ArenaLabels, "id" | "createdAt"> | null | undefined,
  other: ArenaLabels,
): boolean {
  return one?.id === other.id && one.createdAt === other.createdAt;
}

/** The access to a recording that is saved from this arena now. */
export function savedFrom({ id, createdAt, visibility, lock }: ArenaLabels): RecordingAccess {
  return { visibility, lock, source: { id, createdAt, visibility } };
}

/** A recording's access once its arena has these labels. Without a new passcode, the old stays. */
export function following<T extends RecordingAccess>(recording: T, arena: ArenaLabels): T {
  const visibility = stricter(recording.source!.visibility, arena.visibility);
  const { lock } = arena.visibility === "passcode" ? arena : recording;
  return { ...recording, visibility, lock: visibility === "passcode" ? lock : null };
}

/** As `following`, unless that would open it further. Safe before the arena's labels are stored. */
export function closingFor(recording: RecordingMetadata, arena: ArenaLabels): RecordingMetadata {
  const next = following(recording, arena);
  return STRICTNESS[next.visibility] < STRICTNESS[recording.visibility] ? recording : next;
}

/**
 * Gives metadata of version 1 its source. That is the arena with its id, if it is older than the
 * recording, or else the `main` of that time, which is kept under another id. Without the first,
 * nothing says how open its arena last was, so the recording is no longer listed.
 */
function withSource(
  recording: RecordingMetadata,
  arenas: readonly ArenaLabels[],
): RecordingMetadata {
  const older = arenas.filter(({ createdAt }) => createdAt <= recording.createdAt)
    .sort((a, b) => b.createdAt - a.createdAt);
  const named = older.find(({ id }) => id === recording.arena);
  const arena = named ??
    older.find(({ title }) => recording.arena === MAIN && title.endsWith(" (earlier)"));
  const visibility = named ? recording.visibility : stricter(recording.visibility, "unlisted");
  const source = arena ? { id: arena.id, createdAt: arena.createdAt, visibility } : null;
  return { ...recording, visibility, source };
}

/** Stored metadata, brought in line with the arenas that there are at a start. */
export function reconciled(
  stored: RecordingMetadata,
  arenas: readonly ArenaLabels[],
): RecordingMetadata {
  const recording = stored.source === undefined ? withSource(stored, arenas) : stored;
  const arena = arenas.find((arena) => sameArena(recording.source, arena));
  return arena ? following(recording, arena) : recording;
}
