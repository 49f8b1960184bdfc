/** Finds obscene words, by the `obscenity` package's English list and those in words.ts. */
import {
  DataSet,
  englishDataset,
  englishRecommendedTransformers,
  type Node,
  RegExpMatcher,
  SyntaxKind,
} from "obscenity";
import { withoutLeet } from "./folding.ts";
import { AMBIGUOUS, ANYWHERE, FILLER, INNOCENT, INNOCENT_PAIRS, SHORT } from "./words.ts";

/** The most pieces into which a word is taken to have been broken, unless all are single letters. */
const MOST_PIECES = 5;
/** The words of a text, also where only capitals part them. */
const CAMEL_WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;
/** A number behind a name, which is seldom meant as letters: Josh17. */
const NUMBERED = /([a-z]{3,})(\d{2,})(?![a-z\d])/gi;
/** A word with stars for some of its letters, or an underscore for one. */
const MASKED = /(?<![\w*])[a-z]+(?:\*+[a-z]+|\*{2,}|_[a-z]+)(?![\w*])/gi;
const PICTURES = /[🖕卐]|8={2,}D/u;
const CONSONANT = "[b-df-hj-np-tv-xz]";
const AS_VOWEL = new RegExp(`(?<=${CONSONANT})[lv](?=${CONSONANT})`, "gi");

/** The package's entries as they are spelled, one to a line. */
const LISTED_WORDS = englishDataset.build().blacklistedTerms.map(({ id: termId }) => {
  const match = { termId, startIndex: 0, endIndex: 0, matchLength: 0 };
  return englishDataset.getPayloadWithPhraseMetadata(match).phraseMetadata!.originalWord;
}).join("\n");
const list = new DataSet<{ originalWord: string }>().addAll(englishDataset)
  .removePhrasesIf(({ metadata }) => AMBIGUOUS.includes(metadata!.originalWord)).build();
const matcher = new RegExpMatcher({ ...list, ...englishRecommendedTransformers });

function sourceOf(node: Node, wildcard: string): string {
  if (node.kind === SyntaxKind.Optional) return `(?:${sourceOf(node.childNode, wildcard)})?`;
  if (node.kind === SyntaxKind.Wildcard) return wildcard;
  return node.chars.map((code) => `${String.fromCodePoint(code)}{1,2}`).join("");
}

function listed(wildcard: string): string {
  return list.blacklistedTerms
    .map(({ pattern }) => pattern.nodes.map((node) => sourceOf(node, wildcard)).join("")).join("|");
}

/** The matcher tries each pattern in turn, so one expression first rules out nearly every word. */
const SUSPECT = new RegExp(listed("."));
const WHOLE = new RegExp(`^(?:${listed("[uv]")})(?:s|er|ers|ing|ed|y)?$`);
const COMPOUND = new RegExp(`^${FILLER}{0,3}${SHORT}(?:${SHORT}|${FILLER}){0,4}$|${ANYWHERE}`);
const INNOCENT_WORD = new RegExp(`^${INNOCENT.replace(/\\w(?:[*+]|\{2,\})/g, "($&)")}$`);
const INNOCENT_PAIR = new RegExp(`\\b${INNOCENT_PAIRS}\\W*$|\\b(?:van dyke|shi ting)\\b`, "i");

function isCompound(word: string): boolean {
  return COMPOUND.test(word);
}

/** An innocent stem excuses only itself, and not what is joined to it. */
function isInnocent(word: string): boolean {
  return INNOCENT_WORD.exec(word)?.slice(1).every((rest) => !rest || !matcher.hasMatch(rest)) ??
    false;
}

function isObscene(word: string): boolean {
  if (isCompound(word)) return true;
  return SUSPECT.test(word) && !isInnocent(word) && matcher.hasMatch(word);
}

/** Whether a word is obscene from end to end, and does not merely hold such a word. */
function isWhollyObscene(word: string): boolean {
  return isCompound(word) || (WHOLE.test(word) && !isInnocent(word));
}

function masksListedWord(word: string): boolean {
  const pattern = word.replace("_", "[aeiou]").replaceAll("*", ".");
  return word.length > 3 && new RegExp(`^${pattern}$`, "im").test(LISTED_WORDS);
}

/** Whether some words in a row are the pieces of an obscene one. */
function hasBrokenWord(words: readonly string[]): boolean {
  const spelled = words.map((word) => word.length === 1 ? word : " ").join("").split(" ");
  if (spelled.some((word) => word.length > 2 && isObscene(word))) return true;
  return words.some((joined, first) =>
    words.slice(first + 1, first + MOST_PIECES).some((word) => {
      joined += word;
      return isWhollyObscene(joined);
    })
  );
}

/** The ways in which a text can be cut into words. "ChrisLutz" has one, and "sHiTtY" two. */
function cuts(text: string): string[][] {
  const camel = text.match(CAMEL_WORD) ?? [];
  const erratic = camel.some(({ length }) => length <= 2) && /[a-z][A-Z]|[A-Z]{2}[a-z]/.test(text);
  return [camel, ...erratic ? [text.match(/[a-z]+/gi)!] : []]
    .map((words) => words.map((word) => word.toLowerCase()));
}

/** What a text may stand for. No reading has a letter three times in a row. */
function readings(text: string): Set<string> {
  const parted = text.replace(NUMBERED, "$1 $2");
  const unleet = withoutLeet(parted);
  const respelled = unleet.replace(/ph/gi, "f").replace(/qq/gi, "gg").replace(
    /(?<=[a-zA-Z])I(?=[a-z])/g,
    "l",
  )
    .replace(AS_VOWEL, (letter) => /l/i.test(letter) ? "i" : "u");
  const starred = /\w[*#]\w/.test(text) ? [..."aeiou"] : [];
  const all = [
    ...[
      text,
      unleet,
      respelled,
      withoutLeet(parted.replace(/[1|](?=[a-z])/gi, "l")),
    ],
    ...starred.map((vowel) => unleet.replace(/[*#]/g, vowel)),
  ];
  const stretched = /([a-jl-z])\1{2,}/gi;
  return new Set(all.flatMap((one) => ["$1", "$1$1"].map((to) => one.replace(stretched, to))));
}

/** @param text As `fold` gives it. */
export function hasObscenity(text: string): boolean {
  if (PICTURES.test(text) || text.match(MASKED)?.some(masksListedWord)) return true;
  if (text.match(NUMBERED)?.some((word) => isWhollyObscene(withoutLeet(word).toLowerCase()))) {
    return true;
  }
  // An innocent word goes first, or what stands beside it would make it another: Dickson1.
  const rest = text.replace(INNOCENT_PAIR, " name ").replace(
    CAMEL_WORD,
    (word) =>
      word.length > 4 && isInnocent(word.toLowerCase()) && !isCompound(word.toLowerCase())
        ? " name "
        : word,
  ).replace(/k{4,}/gi, "kkk");
  return [...readings(rest)].some((reading) =>
    cuts(reading).some((words) => words.some(isObscene) || hasBrokenWord(words))
  );
}
