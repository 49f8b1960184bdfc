/** What a column's heading says, however it is spelled. */

const UNITS: Readonly<Record<string, string>> = {
  ...Object.fromEntries(["px", "mm", "cm", "m", "km", "s", "ms", "min"].map((it) => [it, it])),
  ...{ pixel: "px", pixels: "px", pix: "px", um: "µm", μm: "µm", micron: "µm", microns: "µm" },
  ...{ meters: "m", metres: "m", bl: "BL", frames: "frame", minutes: "min", hours: "h" },
  ...{ sec: "s", secs: "s", seconds: "s", msec: "ms", millis: "ms", milliseconds: "ms" },
  ...{ us: "µs", μs: "µs", microseconds: "µs", ns: "ns" },
};
export const SECONDS_IN: Readonly<Record<string, number>> = {
  ...{ s: 1, ms: 1e-3, µs: 1e-6, ns: 1e-9, min: 60, h: 3600 },
};

const PLACE = "pos|position|coords?|coordinates?|loc|location";
const CENTRE = "c|centroid|center|centre|min|max";
const GLUED = new RegExp(`^(?:(${PLACE}|${CENTRE})([xyz])|([xyz])(${PLACE}|${CENTRE}|[a-l]))$`);
const FILLER = new RegExp(`^(${PLACE})$`);

export interface Heading {
  readonly column: number;
  /** In lower case, without the unit, and with each run of digits a word of its own. */
  readonly words: readonly string[];
  /** The words, joined by spaces. */
  readonly name: string;
  readonly unit: string | null;
}

/** The unit that a text names, such as "cm" or "cm/s", or null. */
export function unitIn(text: string): string | null {
  const unit = text.normalize("NFKC").toLowerCase().replace(/^[([]|[)\]]$/g, "").trim();
  // Without brackets it is a heading.
  if (unit === "frame" && /^[([]/.test(text)) return unit;
  if (Object.hasOwn(UNITS, unit)) return UNITS[unit];
  return /^\p{L}{1,6}\/(s|frame)\^?2?$/u.test(unit) ? unit : null;
}

export function wordsOf(text: string): string[] {
  const parted = text.normalize("NFKC").replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replace(/\b([XYZ])(\p{Lu}\p{Ll})/gu, "$1 $2");
  return parted.toLowerCase().match(/\d+|[\p{L}\p{M}]+/gu) ?? [];
}

export function headingOf(cell: string, column = 0): Heading {
  const [, rest, bracket] = /^([^]*?)(\([^()]*\)|\[[^[\]]*\])$/.exec(cell.slice(0, 200)) ?? [];
  let unit = bracket === undefined ? null : unitIn(bracket);
  const words = wordsOf(unit === null ? cell.slice(0, 200) : rest)
    .flatMap((word) => GLUED.exec(word)?.slice(1).filter(Boolean) ?? word)
    .filter((word) => !FILLER.test(word));
  if (unit === null && words.length > 1 && (unit = unitIn(words.at(-1)!)) !== null) words.pop();
  if (unit !== null && words.length > 1 && words.at(-1) === "in") words.pop();
  return { column, words, name: words.join(" "), unit };
}

/** The place of the word that names an axis, or -1. */
export function axisIn({ words }: Heading): number {
  return words.findLastIndex((word) => word.length === 1 && "xyz".includes(word));
}
