import type { Flag } from "../../shared/rules/name_review.ts";
import { fold } from "./folding.ts";
import { hasLink } from "./links.ts";
import { hasObscenity } from "./obscenities.ts";

const FOREIGN_WORD = /(?<!\p{L})(?:\p{Script=Greek}+|\p{Script=Cyrillic}+)(?!\p{L})/gu;
/** Letters that nobody would take for Latin ones. */
const UNLIKE_LATIN = /[блджзфцшщыэюяδζθλξφψ]/;

/** Too few of these scripts' letters look Latin for a whole word of them to be a disguise. */
const OTHER_WORD =
  /(?<!\p{L})[\p{sc=Armenian}\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Thai}]{3,}(?!\p{L})/gu;

/** A word of one script with such a letter in it is a word of that script, and no disguise. */
function unlessDisguised(word: string): string {
  return word.length > 3 && UNLIKE_LATIN.test(word) ? "name" : word;
}

/** Why a player's text should not be shown to others, if it should not. */
export function screen(text: string): Flag | undefined {
  const folded = fold(text.replace(FOREIGN_WORD, unlessDisguised).replace(OTHER_WORD, "name"));
  return hasObscenity(folded) ? "obscene" : hasLink(folded) ? "link" : undefined;
}
