/** Undoes the disguises that obscenities and links have in common. */
import { resolveConfusablesTransformer } from "obscenity";
import unhomoglyph from "unhomoglyph";

const UNSEEN = /[\p{M}\p{Default_Ignorable_Code_Point}]/gu;
const FOREIGN = /[^\0-\x7f]/gu;
/** What neither table of look-alikes has. */
const LOOK_ALIKES: Readonly<Record<string, string>> = {
  ...{ "。": ".", "ß": "ss", "¡": "i", "§": "s", "\u2800": " " },
  ...Object.fromEntries(
    [..."ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡ×ʏᴢ"].map((small, at) => [small, String.fromCharCode(97 + at)]),
  ),
};
/** The first of each alphabet of squared letters and of regional indicators. */
const ENCLOSED = [0x1f130, 0x1f150, 0x1f170, 0x1f1e6];
const LEET: Readonly<Record<string, string>> = {
  ...{ 0: "o", 1: "i", 3: "e", 4: "a", 5: "s", 6: "g", 7: "t", 8: "b", 9: "g" },
  ...{ "@": "a", $: "s", "!": "i", "|": "i", "+": "t", "(": "c", "<": "c" },
};

const confusables = resolveConfusablesTransformer();

function latinOf(character: string): string {
  const code = character.codePointAt(0)!;
  const first = ENCLOSED.find((first) => code >= first && code < first + 26);
  if (first !== undefined) return String.fromCharCode(97 + code - first);
  const latin = LOOK_ALIKES[character] ?? String.fromCodePoint(confusables.transform(code)!);
  return latin === character ? unhomoglyph(character).replace(UNSEEN, "") : latin;
}

/** The text without accents or invisible characters, and with Latin letters for their look-alikes. */
export function fold(text: string): string {
  if (text.search(FOREIGN) < 0) return text;
  return text.normalize("NFKD").replace(UNSEEN, "").replace(FOREIGN, latinOf);
}

/** The text with letters for the digits and signs that stand in for them. A number stays one. */
export function withoutLeet(text: string): string {
  return text.replace(
    /\S+/g,
    (word) => /^\d{2,}$/.test(word) ? word : word.replace(/[\d@$!|+(<]/g, (at) => LEET[at] ?? at),
  );
}
