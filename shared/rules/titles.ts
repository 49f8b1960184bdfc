import { InputError } from "../engine/errors.ts";
import { cleanLine } from "./names.ts";

export const MAX_TITLE_LENGTH = 80;

/** The title that a host typed, made safe to show, or "". Throws an `InputError` if too long. */
export function readTitle(typed: string): string {
  const title = cleanLine(typed);
  const { length } = [...title];
  if (length <= MAX_TITLE_LENGTH) return title;
  const message = `A title may have ${MAX_TITLE_LENGTH} characters, not ${length}.`;
  throw new InputError(message, "too_large");
}

/** A title that nobody typed here, made safe to show and cut so that `ending` fits behind it. */
export function fitTitle(text: string, ending = ""): string {
  let title = "";
  let room = MAX_TITLE_LENGTH - [...ending].length;
  for (const { segment } of new Intl.Segmenter().segment(cleanLine(text))) {
    room -= [...segment].length;
    if (room < 0) break;
    title += segment;
  }
  return title.trimEnd() + ending;
}
