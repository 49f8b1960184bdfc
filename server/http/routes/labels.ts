/** Reads what a host says about an arena's labels. */
import * as v from "valibot";
import { InputError, quote } from "../../../shared/engine/errors.ts";
import { checkArenaId } from "../../../shared/protocol/arena_id.ts";
import { VISIBILITIES } from "../../../shared/protocol/messages.ts";
import { readTitle } from "../../../shared/rules/titles.ts";
import type { ArenaLabels } from "../../../shared/runtime/journal.ts";
import type { Access, Guarded } from "../../access/access.ts";

export const LABELS = v.object({
  id: v.optional(v.string("text")),
  title: v.optional(v.string("text")),
  visibility: v.optional(v.picklist(VISIBILITIES, VISIBILITIES.map(quote).join(" or "))),
  passcode: v.optional(v.string("text")),
});

type Labels = v.InferOutput<typeof LABELS>;

async function readGuard(
  { visibility, passcode }: Labels,
  access: Access,
  lock: string | null,
): Promise<Partial<Guarded>> {
  const open = visibility === "public" || visibility === "unlisted";
  // An empty passcode never opens an arena by accident: that takes a visibility too.
  if (open && !passcode) return { visibility, lock: null };
  if (passcode !== undefined) return { visibility: "passcode", lock: await access.lock(passcode) };
  if (visibility === undefined || lock !== null) return {};
  throw new InputError('The visibility "passcode" needs a passcode.', "invalid_passcode");
}

/**
 * The labels that are to change. Throws an `InputError`.
 *
 * @param lock The lock that the arena has now.
 */
export async function readLabels(
  labels: Labels,
  access: Access,
  lock: string | null = null,
): Promise<Partial<ArenaLabels>> {
  return {
    ...labels.id !== undefined && { id: checkArenaId(labels.id) },
    ...labels.title !== undefined && { title: readTitle(labels.title) },
    ...await readGuard(labels, access, lock),
  };
}
