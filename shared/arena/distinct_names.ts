import unhomoglyph from "unhomoglyph";
import { cleanName } from "../rules/names.ts";

const UNSEEN = /[\p{Default_Ignorable_Code_Point}\p{Z}\u2800]/gu;

/**
 * What a name looks like: its skeleton (Unicode Technical Standard 39), without case, spaces or
 * invisible characters. Capitals are mapped both before and after they are lowered, since the
 * Cyrillic "В" looks like "B" while "в" does not look like "b".
 */
export function skeletonOf(name: string): string {
  const visible = name.normalize("NFKD").replace(UNSEEN, "");
  return unhomoglyph(unhomoglyph(visible).toLowerCase()).replaceAll("i", "l").normalize("NFD");
}

/**
 * The name, or else it with the lowest number from `first` on behind it, so that its skeleton is
 * not taken.
 */
export function distinctName(name: string, taken: ReadonlySet<string>, first = 2): string {
  let candidate = name;
  for (let number = first; taken.has(skeletonOf(candidate)); number++) {
    const ending = ` ${number}`;
    // With the ending in front, the limits on a name cut what has to make room for it.
    const stem = cleanName(`#${ending.trim()}${name}`).slice(ending.length);
    candidate = stem.trimEnd() + ending;
  }
  return candidate;
}
