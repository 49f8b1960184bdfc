export { capital, spaced } from "../../shared/text/names.ts";

/** A count with its noun, such as "1 player" or "2,000 players". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** A measurement to about three figures, or a dash if there is none. */
export function formatNumber(value: number | null | undefined): string {
  if (value === null || value === undefined) return "–";
  if (value !== 0 && Math.abs(value) < 0.01) return value.toFixed(Math.abs(value) < 0.001 ? 4 : 3);
  const digits = Number.isInteger(value) || value >= 100 ? 0 : value >= 1 ? 1 : 2;
  return value.toLocaleString("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const ENDINGS: Readonly<Record<string, string>> = { one: "st", two: "nd", few: "rd" };

/** A place, such as "1st" or "12th". */
export function ordinal(place: number): string {
  return `${place.toLocaleString("en")}${ENDINGS[ORDINALS.select(place)] ?? "th"}`;
}

/** A file's size, such as "12 kB" or "3.4 MB". */
export function fileSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${formatNumber(bytes / 1e6)} MB`;
}

/** A moment, in milliseconds since 1970, as the viewer's language writes it. */
export function dateAndTime(at: number): string {
  return new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** Someone's words, marked so that a right-to-left script does not reorder the sentence around. */
export function isolated(text: string): string {
  return `\u2068${text}\u2069`;
}

/** A link as one reads it aloud: without its scheme or a final slash. */
export function spoken(link: string): string {
  return link.replace(/^https?:\/\/|\/$/g, "");
}

/** A model's noun as what someone is: "a hoik", "an eel", or just "prey". */
export function withArticle(noun: string): string {
  return noun === "prey" ? noun : `${/^[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;
}
