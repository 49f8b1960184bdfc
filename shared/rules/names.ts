/** The longest name, in characters as a reader counts them. */
export const MAX_NAME_LENGTH = 24;
/** Bounds a name whose characters are each made of many code points. */
const MAX_NAME_UNITS = 96;

/** Controls, lone surrogates and the marks that reorder the text around them. */
const UNSAFE = /[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu;
/** No script stacks more marks than this on one letter; taller stacks cover other text. */
const TALL_STACK = /(\p{M}{4})\p{M}+/gu;
const VISIBLE = /[^\p{Default_Ignorable_Code_Point}\p{Z}\p{M}\u2800]/u;

/** A name made safe to show anywhere and cut to length, or "" if nothing visible is left. */
export function cleanName(typed: string): string {
  const text = typed.replace(/\s/gu, " ").replace(UNSAFE, "").normalize("NFC")
    .replace(TALL_STACK, "$1").replace(/ +/g, " ").trim();
  let name = "";
  let length = 0;
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    if (++length > MAX_NAME_LENGTH || name.length + segment.length > MAX_NAME_UNITS) break;
    name += segment;
  }
  return VISIBLE.test(name) ? name.trimEnd() : "";
}

const TRAITS =
  "Swift Bold Sly Keen Brave Calm Merry Nimble Quiet Lucky Dapper Plucky Breezy Sunny Witty Zesty Daring"
    .split(" ");
const BIRDS =
  "Wren Heron Kestrel Puffin Magpie Finch Osprey Plover Raven Robin Tern Falcon Ibis Kiwi Lark Owl Egret Jay Crane"
    .split(" ");

/** A friendly name. The lists' lengths share no factor, so 323 numbers in a row never repeat one. */
export function generatedName(number: number): string {
  return `${TRAITS[number % TRAITS.length]} ${BIRDS[number % BIRDS.length]}`;
}
