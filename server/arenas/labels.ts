import { InputError, quote } from "../../shared/engine/errors.ts";
import { checkArenaId } from "../../shared/protocol/arena_id.ts";
import { fitTitle } from "../../shared/rules/titles.ts";
import type { ArenaLabels } from "../../shared/runtime/journal.ts";
import { randomId } from "../random_id.ts";

export const MAIN = "main";
/** An id is all that guards an unlisted arena, so it is longer. */
const ID_LENGTHS = { public: 5, passcode: 5, unlisted: 8 };

type IsTaken = (id: string) => boolean;

function freshId(visibility: ArenaLabels["visibility"], taken: IsTaken): string {
  const id = randomId(ID_LENGTHS[visibility]);
  return taken(id) ? freshId(visibility, taken) : id;
}

function checkId(asked: string, taken: IsTaken): string {
  const id = checkArenaId(asked);
  if (taken(id)) throw new InputError(`The id ${quote(id)} is taken. Choose another.`, "id_taken");
  return id;
}

/** Stands in for an empty title, which would leave the lobby a link with nothing to press. */
function usualTitle(id: string): string {
  return id === MAIN ? "Main arena" : `Arena ${id}`;
}

/** Fills in a new arena's labels. Throws an `InputError` for an id that cannot be had. */
export function newLabels(asked: Partial<ArenaLabels>, taken: IsTaken): ArenaLabels {
  const { visibility = "public", lock = null } = asked;
  const id = asked.id === undefined ? freshId(visibility, taken) : checkId(asked.id, taken);
  return { id, title: asked.title || usualTitle(id), visibility, lock, createdAt: Date.now() };
}

/** The id and the time of creation never change. */
export function changedLabels(labels: ArenaLabels, changes: Partial<ArenaLabels>): ArenaLabels {
  const { title = labels.title, visibility = labels.visibility, lock = labels.lock } = changes;
  const { moderators = labels.moderators } = changes;
  const changed = { ...labels, title: title || usualTitle(labels.id), visibility, lock };
  return moderators ? { ...changed, moderators } : changed;
}

/** The labels of a `main` that gives way to a new one. A passcode stays on it. */
export function retiredLabels(
  { moderators: _, ...labels }: ArenaLabels,
  taken: IsTaken,
): ArenaLabels {
  return {
    ...labels,
    id: freshId("unlisted", taken),
    title: fitTitle(labels.title, " (earlier)"),
    visibility: labels.visibility === "passcode" ? "passcode" : "unlisted",
  };
}
