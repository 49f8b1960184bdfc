/** What each operator does with each type. */
import type { Graph, Node } from "../ir/graph.ts";
import { pow, remainder } from "../ir/maths.ts";
import { choose, minus, plus, times } from "../ir/vectors.ts";
import { Mistake, type Span } from "../source_error.ts";
import { pickedAgent } from "./agents.ts";
import type { Context } from "./context.ts";
import { expect, fixFor, isZero, numberOf, vectorOf, wordOf } from "./expect.ts";
import { type Given, NOUNS, number, truth, type Value, vector } from "./values.ts";

const ON_NUMBERS: Readonly<Record<string, (g: Graph, a: Node, b: Node) => Value>> = {
  "+": (g, a, b) => number(g.add(a, b)),
  "-": (g, a, b) => number(g.sub(a, b)),
  "*": (g, a, b) => number(g.mul(a, b)),
  "/": (g, a, b) => number(g.div(a, b)),
  "%": (g, a, b) => number(remainder(g, a, b)),
  "**": (g, a, b) => number(pow(g, a, b)),
  "<": (g, a, b) => truth(g.lt(a, b)),
  "<=": (g, a, b) => truth(g.le(a, b)),
  ">": (g, a, b) => truth(g.lt(b, a)),
  ">=": (g, a, b) => truth(g.le(b, a)),
};

const INSTEAD: Readonly<Record<string, string>> = { "^": "**", "&": "&&", "|": "||" };

function unknownOperator(operator: string, at: Span): Mistake {
  const hint = operator in INSTEAD ? ` Did you mean "${INSTEAD[operator]}"?` : "";
  return new Mistake(`There is no operator "${operator}" here.${hint}`, at);
}

function mismatch(operator: string, a: Value, b: Value, at: Span): Mistake {
  const [left, right] = [NOUNS[a.type], NOUNS[b.type]];
  const action = {
    "+": `add ${right} to ${left}`,
    "-": `subtract ${right} from ${left}`,
    "*": `multiply ${left} by ${right}`,
    "/": `divide ${left} by ${right}`,
    "%": `take the remainder of ${left} and ${right}`,
    "**": `raise ${left} to the power of ${right}`,
  }[operator] ?? `compare ${left} with ${right}`;
  const types = [a.type, b.type];
  const odd = types.find((type) => type !== "number" && type !== "vector");
  const fix = odd !== undefined
    ? fixFor(odd, types.includes("vector") ? "vector" : "number")
    : operator === "*"
    ? " Use dot(a, b), or the length of one."
    : "+-".includes(operator)
    ? " Multiply a direction by the number, or use length(v)."
    : fixFor("vector", "number");
  return new Mistake(`Cannot ${action}.${fix}`, at);
}

function equal(g: Graph, left: Given, right: Given): Node | undefined {
  const [a, b] = [left.value, right.value];
  if (a.type === "number" && b.type === "number") return g.op("eq", a.node, b.node);
  if (a.type === "truth" && b.type === "truth") return g.select(a.node, b.node, g.not(b.node));
  if (a.type === "text" && b.type === "choice") return equal(g, right, left);
  if (a.type === "choice" && b.type === "text") {
    return g.op("eq", a.node, a.options.indexOf(wordOf(right, a.options)));
  }
  if (a.type === "agent" && b.type === "agent") {
    if (a.layer !== b.layer) return g.false;
    return g.and(g.and(a.exists, b.exists), g.op("same", a.read("id"), b.read("id")));
  }
}

export function binary(
  { g }: Context,
  operator: string,
  left: Given,
  right: Given,
  at: Span,
): Value {
  const [a, b] = [left.value, right.value];
  if (operator === "&&" || operator === "||") {
    const [p, q] = [expect(left, "truth").node, expect(right, "truth").node];
    return truth(operator === "&&" ? g.and(p, q) : g.or(p, q));
  }
  if (/^[=!]=/.test(operator)) {
    const same = equal(g, left, right);
    if (same === undefined) throw mismatch(operator, a, b, at);
    return truth(operator[0] === "=" ? same : g.not(same));
  }
  if (!Object.hasOwn(ON_NUMBERS, operator)) throw unknownOperator(operator, at);
  switch (`${a.type} ${operator} ${b.type}`) {
    case `number ${operator} number`:
      return ON_NUMBERS[operator](g, numberOf(left), numberOf(right));
    case "vector + vector":
      return vector(plus(g, expect(left, "vector").parts, expect(right, "vector").parts));
    case "vector - vector":
      return vector(minus(g, expect(left, "vector").parts, expect(right, "vector").parts));
    case "vector * number":
      return vector(times(g, expect(left, "vector").parts, numberOf(right)));
    case "number * vector":
      return vector(times(g, expect(right, "vector").parts, numberOf(left)));
    case "vector / number":
      return vector(times(g, expect(left, "vector").parts, g.div(1, numberOf(right))));
  }
  throw mismatch(operator, a, b, at);
}

export function unary({ g }: Context, operator: string, operand: Given, at: Span): Value {
  const { value } = operand;
  if (operator === "!") return truth(g.not(expect(operand, "truth").node));
  if (operator !== "-" && operator !== "+") throw unknownOperator(operator, at);
  const sign = (node: Node) => operator === "-" ? g.neg(node) : node;
  return value.type === "vector" ? vector(value.parts.map(sign)) : number(sign(numberOf(operand)));
}

/** One value where a mask holds, and another elsewhere. */
export function either(context: Context, mask: Node, a: Value, b: Value, at: Span): Value {
  const { g } = context;
  if (a === b || (a.type === "nothing" && b.type === "nothing")) return a;
  if (a.type === "number" && b.type === "number") return number(g.select(mask, a.node, b.node));
  if (a.type === "truth" && b.type === "truth") return truth(g.select(mask, a.node, b.node));
  if ([a, b].every((value) => value.type === "vector" || isZero(value))) {
    const [first, second] = [a, b].map((value) => vectorOf(context, { value, at }));
    return vector(choose(g, mask, first, second));
  }
  if (a.type === "group" && b.type === "group" && a.layer === b.layer) {
    if (a.origin.every((part, axis) => part === b.origin[axis])) {
      const radius = g.select(mask, a.radius, b.radius);
      return { ...a, mask: g.select(mask, a.mask, b.mask), radius, angle: a.angle ?? b.angle };
    }
  }
  if (a.type === "agent" && b.type === "agent" && a.layer === b.layer && a.row && b.row) {
    const seenFrom = choose(g, mask, a.seenFrom!, b.seenFrom!);
    return pickedAgent(g, a.layer, g.select(mask, a.row, b.row), seenFrom);
  }
  throw new Mistake(
    a.type === b.type
      ? `A condition cannot choose between these two. Choose between numbers or vectors.`
      : `This is ${NOUNS[a.type]} in one case and ${NOUNS[b.type]} in another. Make them alike.`,
    at,
  );
}
