/** The words that may stand at a place in a model's text. */
import type { ModelInfo } from "../../../shared/engine/model.ts";
import { defaultsOf, type ParamSpec, rangeOf } from "../../../shared/engine/params.ts";
import { FATES } from "../../../shared/models/language/check/definition.ts";
import { EDGES } from "../../../shared/models/language/ir/geometry.ts";
import { COLOURS, SCENE_NAMES } from "../../../shared/models/language/scenes.ts";
import { VOCABULARY, type Word } from "../../../shared/models/language/vocabulary.ts";
import { isInFunction, type Outline, type SyntaxNode, type ValueType } from "./outline.ts";

export interface Suggestion extends Pick<Word, "name" | "signature" | "help"> {
  /** "own" is a name that the file defines, and "value" a word between quotes. */
  readonly role: "word" | "option" | "own" | "value" | "keyword";
}

/** What may replace the word from `from` to `to`, which may be empty. */
export interface Suggestions {
  readonly from: number;
  readonly to: number;
  readonly list: readonly Suggestion[];
}

export const WORD_CHARACTERS = /^[\p{ID_Continue}$]*$/u;

const KEYWORDS = ["const", "let", "function", "if", "else", "return", "true", "false"];
const ONLY_AT_TOP = /^(model|param|choice|prey|predator|trait|attack|metric|preset)$/;
const ONLY_IN_RULES = /^(steer|chase|throttle|breed|die)$/;
const ONLY_IF_SEEN = /^(offset|distance|direction)$/;
const VALUES: ReadonlyMap<string, readonly string[]> = new Map<string, readonly string[]>([
  ["scene", SCENE_NAMES],
  ["edges", EDGES],
  ["caught", FATES],
  ["colour", Object.keys(COLOURS)],
]);
/** A longer definition is cut short in a name's help. */
const LONGEST_QUOTE = 120;

const bare = (role: Suggestion["role"]) => (name: string): Suggestion => ({
  name,
  signature: name,
  help: "",
  role,
});

function words(role: Suggestion["role"], fits: (word: Word) => boolean | undefined): Suggestion[] {
  return VOCABULARY.filter(fits).map((word) => ({ ...word, role }));
}

function quoted(text: string): string {
  const [line] = text.split("\n");
  return line === text && line.length <= LONGEST_QUOTE ? line : `${line.slice(0, LONGEST_QUOTE)}…`;
}

function parameterHelp(spec: ParamSpec): string {
  return `${spec.help}\nA parameter: ${rangeOf(spec)}, and ${defaultsOf(spec)} by default.`.trim();
}

/** For a value of no known type, every member that there is. */
function members(outline: Outline, type: ValueType | undefined): Suggestion[] {
  const fits = ({ name, after }: Word) => {
    if (type === undefined) return after !== undefined;
    if (ONLY_IF_SEEN.test(name) && !type.seen && type.layer !== undefined) return false;
    if (name === "caught" && type.layer === "predators") return false;
    return after?.some((owner) => owner === type.owner);
  };
  const state = type === undefined || type.owner === "agent" ? outline.stateOf(type?.layer) : [];
  return [
    ...[...state].map(([name, first]) => ({
      ...bare("own")(name),
      help: `Its state, which starts as ${quoted(outline.text(first))}.`,
    })),
    ...words("word", fits),
  ];
}

function options(outline: Outline, braces: SyntaxNode, typed: string, info?: ModelInfo) {
  const [call, given] = [outline.callOf(braces), outline.entriesOf(braces)];
  const all = call === "preset"
    ? Object.entries(info?.params ?? {})
      .map(([name, spec]) => ({ ...bare("option")(name), help: parameterHelp(spec) }))
    : words("option", ({ within }) => within?.some((each) => each === call));
  return all.filter(({ name }) => name === typed || !given.has(name));
}

function values(outline: Outline, text: SyntaxNode, info?: ModelInfo): Suggestion[] {
  const { name: holder, firstChild, parent } = text.parent!;
  if (holder !== "Property" && holder !== "BinaryExpression") return [];
  const name = outline.text(firstChild);
  const declared = holder === "Property" && outline.callOf(parent!) !== "preset";
  const spec = info?.params[name];
  const list = declared ? VALUES.get(name) : spec?.kind === "choice" ? spec.options : undefined;
  return list?.map(bare("value")) ?? [];
}

function names(outline: Outline, place: SyntaxNode, info?: ModelInfo): Suggestion[] {
  const own = [...outline.namesAt(place)].map(([name, definition]): Suggestion => {
    const holder = definition.parent!;
    const list = holder.name === "ParamList"
      ? null
      : holder.getChild("ParamList") ?? holder.getChild("ArrowFunction")?.getChild("ParamList");
    const isParameter = holder.parent?.type.isTop && info && Object.hasOwn(info.params, name) &&
      /^(param|choice)\b/.test(outline.text(holder.getChild("CallExpression")));
    const help = isParameter
      ? parameterHelp(info.params[name])
      : holder.name === "ParamList" || list
      ? ""
      : quoted(outline.text(holder));
    return { name, signature: name + outline.text(list), help, role: "own" };
  });
  const barred = isInFunction(place) ? ONLY_AT_TOP : ONLY_IN_RULES;
  return [
    ...own,
    ...words("word", ({ name, after, within }) => !after && !within && !barred.test(name)),
    ...KEYWORDS.map(bare("keyword")),
  ];
}

function listAt(outline: Outline, from: number, to: number, info?: ModelInfo): Suggestion[] {
  const { tree, source } = outline;
  const node = to > from ? tree.resolveInner(from, 1) : tree.resolveInner(from, -1);
  if (node.name === "String") {
    return from === node.from + 1 ? values(outline, node, info) : [];
  }
  if (/Comment$|^Number$|^VariableDefinition$/.test(node.name)) return [];
  const before = tree.resolveInner(source.slice(0, from).trimEnd().length, -1);
  if (before.name === ".") {
    return members(outline, outline.typeOf(before.parent!.firstChild));
  }
  if (/^(const|let|function)$/.test(before.name)) return [];
  const braces = node.name === "PropertyDefinition"
    ? node.parent!.parent
    : /^[{,]$/.test(before.name) && before.parent;
  if (braces && braces.name === "ObjectExpression") {
    return options(outline, braces, source.slice(from, to), info);
  }
  return names(outline, to > from ? node : before, info);
}

/** @param info The model of the latest text that compiled, for its parameters. */
export function suggestionsAt(outline: Outline, at: number, info?: ModelInfo): Suggestions {
  const { source } = outline;
  let [from, to] = [at, at];
  while (from > 0 && WORD_CHARACTERS.test(source[from - 1])) from--;
  while (to < source.length && WORD_CHARACTERS.test(source[to])) to++;
  const list = listAt(outline, from, to, info);
  const first = list.filter(({ name }, index) =>
    list.findIndex((one) => one.name === name) === index
  );
  return { from, to, list: first };
}
