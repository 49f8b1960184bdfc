import type { Flag } from "../../shared/rules/name_review.ts";
import { fold } from "./folding.ts";
import { hasLink } from "./links.ts";
import { hasObscenity } from "./obscenities.ts";

/** Why a player's text should not be shown to others, if it should not. */
export function screen(text: string): Flag | undefined {
  const folded = fold(text);
  return hasObscenity(folded) ? "obscene" : hasLink(folded) ? "link" : undefined;
}
