/** Reads a file's text as JavaScript, and refuses all of that language which is not in ours. */
import { type AnyNode, parse, type Program } from "acorn";
import { MAX_NESTING, MAX_SOURCE_LENGTH } from "../limits.ts";
import { Mistake } from "../source_error.ts";

const ALLOWED: ReadonlySet<string> = new Set<AnyNode["type"]>([
  "Program",
  "ExpressionStatement",
  "VariableDeclaration",
  "VariableDeclarator",
  "FunctionDeclaration",
  "BlockStatement",
  "IfStatement",
  "ReturnStatement",
  "EmptyStatement",
  "ArrowFunctionExpression",
  "FunctionExpression",
  "ArrayExpression",
  "ObjectExpression",
  "Property",
  "AssignmentExpression",
  "UpdateExpression",
  "BinaryExpression",
  "LogicalExpression",
  "UnaryExpression",
  "ConditionalExpression",
  "CallExpression",
  "MemberExpression",
  "Identifier",
  "Literal",
]);

const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/^(For|While|DoWhile)/, "There are no loops. Use count, sum, mean, least or most of a group."],
  [/^Switch/, 'There is no "switch". Use "if" and "else".'],
  [/^This/, 'There is no "this". A rule is given its agent, as in (me) => { ... }.'],
  [/^New/, 'There is no "new". Make a vector with vector(x, y).'],
  [/Template/, 'Write text between plain quotes, as in "cohesion".'],
  [/Pattern$|^Rest/, "Give one plain name here."],
  [/^Chain/, 'There is no "?.". An agent that is missing has zeros, and its "exists" is false.'],
  [/^Sequence/, "This comma is out of place. Decimals take a point, as in 0.5."],
];

function refusalOf(node: AnyNode): string | undefined {
  if (!ALLOWED.has(node.type)) {
    return ADVICE.find(([types]) => types.test(node.type))?.[1] ??
      "This part of JavaScript is not in the model language.";
  }
  if ("computed" in node && node.computed) return 'There is no "[ ]" here. Use a name, as in v.x.';
  if ("async" in node && (node.async || node.generator)) return "Write a plain function.";
  if (node.type === "Property" && node.kind !== "init") return "Write this as name: value.";
  if (node.type === "VariableDeclaration" && node.kind !== "const" && node.kind !== "let") {
    return 'Use "const", or "let" for a name that changes.';
  }
  if (node.type === "ArrayExpression" && node.elements.includes(null)) {
    return "This list has a comma too many.";
  }
  if (node.type === "Literal" && (node.regex || node.bigint || node.value === null)) {
    return "Expected a number, true, false or some text.";
  }
}

function vet(node: AnyNode, depth: number): void {
  const refusal = depth > MAX_NESTING
    ? `This is nested more than ${MAX_NESTING} deep. Give some parts names with "const".`
    : refusalOf(node);
  if (refusal !== undefined) throw new Mistake(refusal, node);
  for (const child of Object.values(node).flat()) {
    if (typeof child?.type === "string") vet(child, depth + 1);
  }
}

/** Says what the parser met at an offset, and what is most often the cause. */
function explain(source: string, at: number, message: string): string {
  const rest = source.slice(at);
  if (/^[“”„‘’]/.test(rest)) return 'This is a curly quote. Type a straight one, ", in its place.';
  if (/^[−–—]/.test(rest)) return "This is a dash. Type a plain minus, -, in its place.";
  if (source.slice(Math.max(0, at - 1), at + 1).includes("#")) return 'A comment starts with "//".';
  if (message.startsWith("Not enough stack")) return "This is nested too deeply.";
  if (message.startsWith("Identifier directly")) return 'To multiply, write "*", as in 2 * x.';
  if (message.startsWith("Unterminated string")) return "This text has no closing quote.";
  if (message.startsWith("Unexpected character")) {
    const code = rest.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0");
    return `The character U+${code} has no meaning here. Delete it.`;
  }
  if (message !== "Unexpected token") return `${message}.`;
  if (rest === "") return 'The file ends too soon. Is a ")" or a "}" missing?';
  const word = /^(\w{1,20}|[!-~])/.exec(rest)?.[0];
  return `Did not expect ${word === undefined ? "this" : `"${word}"`} here. ` +
    "Is a comma, a bracket or a value missing before it?";
}

/** Throws a `Mistake`. */
export function parseSource(source: string): Program {
  if (source.length > MAX_SOURCE_LENGTH) {
    const message = `A model file has at most ${MAX_SOURCE_LENGTH} characters.`;
    throw new Mistake(message, { start: MAX_SOURCE_LENGTH, end: source.length });
  }
  let tree: Program;
  try {
    tree = parse(source, { ecmaVersion: 2022, sourceType: "module" });
  } catch (error) {
    if (!(error instanceof SyntaxError && "pos" in error)) throw error;
    const start = error.pos as number;
    // The first word of the next line has been taken for what comes after a dot.
    const dot = /\.[ \t]*\r?\n\s*\w+\s*$/.exec(source.slice(Math.max(0, start - 200), start));
    if (dot !== null) {
      const at = start - dot[0].length;
      throw new Mistake("A name must follow this dot.", { start: at, end: at + 1 });
    }
    const message = explain(source, start, error.message.replace(/ \(\d+:\d+\)$/, ""));
    throw new Mistake(message, { start, end: start + 1 });
  }
  vet(tree, 0);
  return tree;
}
