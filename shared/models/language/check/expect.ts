/** Takes a value as the type that is wanted, or says what is wrong with it and how to mend it. */
import { closest, quote } from "../../../engine/errors.ts";
import { type Graph, isConstant, type Node } from "../ir/graph.ts";
import type { Vec } from "../ir/vectors.ts";
import { MAX_NAME_LENGTH, MAX_TEXT_LENGTH, MAX_VALUE } from "../limits.ts";
import { Mistake, type Span } from "../source_error.ts";
import { type Given, NOUNS, type Value, type ValueOf } from "./values.ts";

/** By the type that is there, then the type that is wanted. */
const FIXES: Readonly<Record<string, string>> = {
  "vector number": "Use length(v), or one part, such as v.x.",
  "number vector": "Multiply a direction by it, or use vector(x, y).",
  "truth number": "Write (condition ? 1 : 0).",
  "number truth": "Compare it with something, as in n > 0.",
  "vector truth": "Compare its length, as in length(v) > 0.",
  "agent truth": 'Ask for its "exists".',
  "agent vector": 'Ask for its "offset", "direction" or "velocity".',
  "agent number": 'Ask for its "distance", or for a part of its state.',
  "group number": 'Ask for its "count".',
  "group truth": "Compare its count, as in near.count > 0.",
  "group vector": "Add it up, as in near.mean((other) => other.offset).",
  "group agent": 'Pick one, with "closest", "least" or "most".',
  "population number": 'Ask for its "count".',
  "text number": "Leave out the quotes.",
  "choice truth": 'Compare it with an option, as in mood == "calm".',
};

/** What may mend a value of one type where another is wanted, after a space, or nothing. */
export function fixFor(found: Value["type"], wanted: Value["type"]): string {
  if (found === "nothing") return ' A function with braces needs "return".';
  if (found === "function") return " Call it, with brackets.";
  if (wanted === "function") return " Write one, as in (other) => other.offset.";
  const fix = FIXES[`${found} ${wanted}`];
  return fix === undefined ? "" : ` ${fix}`;
}

export function expect<Type extends Value["type"]>(given: Given, type: Type): ValueOf<Type> {
  const found = given.value.type;
  if (found === type) return given.value as ValueOf<Type>;
  const message = `Expected ${NOUNS[type]}, but this is ${NOUNS[found]}.${fixFor(found, type)}`;
  throw new Mistake(message, given.at);
}

export function numberOf(given: Given): Node {
  return expect(given, "number").node;
}

/** A number, or a condition as 1 or 0. */
export function amountOf({ g }: { g: Graph }, given: Given): Node {
  return given.value.type === "truth" ? g.select(given.value.node, 1, 0) : numberOf(given);
}

/** A plain 0 also stands for the vector of no length. */
export function isZero(value: Value): boolean {
  return value.type === "number" && isConstant(value.node, 0);
}

export function vectorOf(context: { zero: Vec }, given: Given): Vec {
  return isZero(given.value) ? context.zero : expect(given, "vector").parts;
}

/** A number that depends on parameters alone. */
export function settingOf(given: Given): Node {
  const node = numberOf(given);
  if (node.scope === 0) return node;
  throw new Mistake("This may depend only on numbers and parameters.", given.at);
}

/** A number that is written out, or worked out from such numbers. */
export function literalOf(given: Given, min: number = -MAX_VALUE, max: number = MAX_VALUE): number {
  const node = numberOf(given);
  if (node.op !== "constant") throw new Mistake("Write a plain number here.", given.at);
  if (node.value >= min && node.value <= max) return node.value;
  throw new Mistake(`Expected a number from ${min} to ${max}, not ${node.value}.`, given.at);
}

export function wholeOf(given: Given, min: number, max: number): number {
  const value = literalOf(given, min, max);
  if (Number.isInteger(value)) return value;
  throw new Mistake(`Expected a whole number, not ${value}.`, given.at);
}

export function flagOf(given: Given): boolean {
  const { node } = expect(given, "truth");
  if (isConstant(node)) return node.value === 1;
  throw new Mistake("Write true or false here.", given.at);
}

/** One line for people. */
export function textOf(given: Given, longest: number = MAX_TEXT_LENGTH): string {
  const { text } = expect(given, "text");
  if (text.length > longest) {
    throw new Mistake(`This text may have at most ${longest} characters.`, given.at);
  }
  if (!/[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/u.test(text)) return text;
  throw new Mistake("This text must be one line, with no control characters.", given.at);
}

/** A name that is shown, typed in options and used as a column of tables. */
export function checkName(name: string, at: Span): string {
  if (name.length > MAX_NAME_LENGTH) {
    throw new Mistake(`A name may have at most ${MAX_NAME_LENGTH} characters.`, at);
  }
  if (!/^\p{L}[\p{L}\p{M}\d_]*$/u.test(name)) {
    const message = `Cannot use ${quote(name)} as a name. Write one word that starts with a letter`;
    throw new Mistake(`${message}, such as "flockSize".`, at);
  }
  if (name in Object.prototype) throw new Mistake(`The name "${name}" is taken.`, at);
  return name;
}

export function nameOf(given: Given): string {
  return checkName(expect(given, "text").text, given.at);
}

/** "Did you mean", or else the whole list. */
export function suggest(word: string, choices: readonly string[]): string {
  const guess = closest(word, choices);
  return guess === undefined ? `Choose from: ${choices.join(", ")}.` : `Did you mean "${guess}"?`;
}

export function wordOf<Word extends string>(given: Given, words: readonly Word[]): Word {
  const { text } = expect(given, "text");
  if (words.includes(text as Word)) return text as Word;
  throw new Mistake(`${quote(text)} is not an option here. ${suggest(text, words)}`, given.at);
}

/** The options that were given, all of which must be among `names`. */
export function optionsOf<Name extends string>(
  given: Given | undefined,
  names: readonly Name[],
): Partial<Record<Name, Given>> {
  const entries = given === undefined ? new Map() : expect(given, "options").entries;
  for (const [name, { key }] of entries) {
    if (names.includes(name as Name)) continue;
    throw new Mistake(`There is no option ${quote(name)} here. ${suggest(name, names)}`, key);
  }
  return Object.fromEntries(entries);
}
