/** A moderator is known by the token in their link, of which an arena keeps only the hash. */
import { randomBytes } from "node:crypto";
import type { ArenaLabels, Moderator } from "../../shared/runtime/journal.ts";
import { keyOf, newSecret } from "./identity.ts";
import { sameSecret } from "./passcode_hasher.ts";

export const MAX_MODERATORS = 20;

/** The token has 144 random bits, so a fast hash is safe, and guesses need no limit. */
export function newModerator(name: string): { moderator: Moderator; token: string } {
  const token = newSecret();
  const id = randomBytes(6).toString("hex");
  return { moderator: { id, name, hash: keyOf(token), createdAt: Date.now() }, token };
}

/** The arena's moderator whose token this is, if any. */
export function moderatorOf(
  { moderators = [] }: Pick<ArenaLabels, "moderators">,
  token: string | undefined,
): Moderator | undefined {
  if (token === undefined || moderators.length === 0) return undefined;
  const given = keyOf(token);
  return moderators.find(({ hash }) => sameSecret(hash, given));
}
