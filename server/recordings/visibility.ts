/** Who may see a recording: nobody who may not see its arena, now or when it was saved. */
import type { Visibility } from "../../shared/protocol/messages.ts";
import type { ArenaLabels } from "../../shared/runtime/journal.ts";
import { MAIN } from "../arenas/labels.ts";
import type { RecordingAccess, RecordingCard } from "./cards.ts";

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

/** A recording's card once its arena has this one. If that has no passcode, the last one stays. */
export function following<T extends RecordingAccess>(card: T, arena: ArenaLabels): T {
  const visibility = stricter(card.source!.visibility, arena.visibility);
  const { lock } = arena.visibility === "passcode" ? arena : card;
  return { ...card, visibility, lock: visibility === "passcode" ? lock : null };
}

/** As `following`, unless that would open it further. Safe before the arena's card is stored. */
export function closingFor(card: RecordingCard, arena: ArenaLabels): RecordingCard {
  const next = following(card, arena);
  return STRICTNESS[next.visibility] < STRICTNESS[card.visibility] ? card : next;
}

/**
 * Gives a card of version 1 its source. That is the arena with its id, if it is older than the
 * recording, or else the `main` of that time, which is kept under another id. Without the first,
 * nothing says how open its arena last was, so the recording is no longer listed.
 */
function withSource(card: RecordingCard, arenas: readonly ArenaLabels[]): RecordingCard {
  const older = arenas.filter(({ createdAt }) => createdAt <= card.createdAt)
    .sort((a, b) => b.createdAt - a.createdAt);
  const named = older.find(({ id }) => id === card.arena);
  const arena = named ??
    older.find(({ title }) => card.arena === MAIN && title.endsWith(" (earlier)"));
  const visibility = named ? card.visibility : stricter(card.visibility, "unlisted");
  const source = arena ? { id: arena.id, createdAt: arena.createdAt, visibility } : null;
  return { ...card, visibility, source };
}

/** A stored card, brought in line with the arenas that there are at a start. */
export function reconciled(stored: RecordingCard, arenas: readonly ArenaLabels[]): RecordingCard {
  const card = stored.source === undefined ? withSource(stored, arenas) : stored;
  const arena = arenas.find((arena) => sameArena(card.source, arena));
  return arena ? following(card, arena) : card;
}
