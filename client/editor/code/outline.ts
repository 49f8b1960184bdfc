/**
 * What the names and expressions of a text stand for, as far as its syntax tree shows. The compiler
 * stops at the first error, and a text that is being typed nearly always has one.
 */
import type { syntaxTree } from "@codemirror/language";
import type { LayerName } from "../../../shared/engine/model.ts";
import type { Owner } from "../../../shared/models/language/vocabulary.ts";

type Tree = ReturnType<typeof syntaxTree>;
export type SyntaxNode = Tree["topNode"];

export interface ValueType {
  /** "plain" has no members: a number, a condition or some text. */
  readonly owner: Owner | "plain";
  readonly layer?: LayerName;
  /** Whether it is an agent that another sees, and so has an offset. */
  readonly seen?: boolean;
}

const PLAIN: ValueType = { owner: "plain" };
const VECTOR: ValueType = { owner: "vector" };
const VECTOR_CALLS = /^(vector|unit|limit|rotate|between|randomDirection|randomPosition|steer)$/;
const VECTOR_MEMBERS = /^(position|velocity|heading|offset|direction|centre)$/;
const LAYER_NAMES = /^(prey|predators|obstacles)$/;
const KINDS: ReadonlyMap<string, LayerName> = new Map([["prey", "prey"], [
  "predator",
  "predators",
]]);
const FUNCTIONS = /^(ArrowFunction|FunctionExpression|FunctionDeclaration)$/;
/** Expressions that are looked at for one question. It ends names that are defined by each other. */
const MAX_VISITS = 500;

/** A node's children, without brackets, commas, comments and gaps. */
function partsOf(node: SyntaxNode | null): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling) {
    if (/^[A-Z]/.test(child.name) && !child.name.endsWith("Comment")) parts.push(child);
  }
  return parts;
}

const indexAmong = (nodes: SyntaxNode[], { from }: SyntaxNode): number =>
  nodes.findIndex((node) => node.from === from);

export class Outline {
  #visits = 0;

  constructor(readonly tree: Tree, readonly source: string) {}

  text(node: SyntaxNode | null | undefined): string {
    return node ? this.source.slice(node.from, node.to) : "";
  }

  /** The definition of each of the file's names that can be used at a place. */
  namesAt(place: SyntaxNode): Map<string, SyntaxNode> {
    const names = new Map<string, SyntaxNode>();
    // A function runs later, so it can use a name that is declared after it.
    let later = false;
    for (let scope: SyntaxNode | null = place; scope; scope = scope.parent) {
      later ||= FUNCTIONS.test(scope.name);
      const holders = FUNCTIONS.test(scope.name)
        ? scope.getChildren("ParamList")
        : partsOf(scope).filter(({ name, to }) =>
          name === "FunctionDeclaration" ||
          name === "VariableDeclaration" && (later || to <= place.to)
        );
      for (const node of holders.flatMap((holder) => holder.getChildren("VariableDefinition"))) {
        if (!names.has(this.text(node))) names.set(this.text(node), node);
      }
    }
    return names;
  }

  /** The name of the call that is given these braces, in place or by a name. */
  callOf(braces: SyntaxNode): string {
    const use = this.#usesOf(braces).find(({ parent }) => parent?.name === "ArgList");
    return this.text(use?.parent?.prevSibling);
  }

  /** The entries between some braces. One that is only a name has that as its value. */
  entriesOf(braces: SyntaxNode | undefined): Map<string, SyntaxNode> {
    const entries = this.#follow(braces)?.getChildren("Property").map(partsOf) ?? [];
    return new Map(entries.map(([key, value = key]) => [this.text(key), value]));
  }

  /** The first value of each state of a layer's kinds, or of all kinds. */
  stateOf(layer?: LayerName): Map<string, SyntaxNode> {
    const calls = partsOf(this.tree.topNode).flatMap((line) => line.getChildren("CallExpression"));
    return new Map(calls.flatMap((call) => {
      const own = KINDS.get(this.text(call.firstChild));
      if (own === undefined || own !== (layer ?? own)) return [];
      return [...this.entriesOf(this.entriesOf(partsOf(call.getChild("ArgList"))[0]).get("state"))];
    }));
  }

  /** Undefined if the text does not show it. */
  typeOf(node: SyntaxNode | null | undefined): ValueType | undefined {
    if (!node || ++this.#visits > MAX_VISITS) return undefined;
    const parts = partsOf(node);
    switch (node.name) {
      case "VariableName":
      case "PropertyDefinition":
        return this.#typeOfName(node);
      case "MemberExpression":
        return this.#typeOfMember(node);
      case "CallExpression":
        return this.#typeOfCall(parts[0], partsOf(node.getChild("ArgList")));
      case "ParenthesizedExpression":
      case "UnaryExpression":
        return this.typeOf(parts.at(-1));
      case "BinaryExpression":
        return node.getChild("ArithOp") ? this.#either([parts[0], parts.at(-1)]) : PLAIN;
      case "ConditionalExpression":
        return this.#either(parts.slice(1).filter(({ name }) => name !== "LogicOp"));
      case "Number":
      case "String":
      case "BooleanLiteral":
        return PLAIN;
    }
  }

  /** A 0 stands for a vector too, so any other type comes before a plain one. */
  #either(nodes: (SyntaxNode | undefined)[]): ValueType | undefined {
    const types = nodes.map((node) => this.typeOf(node));
    return types.find((type) => type && type !== PLAIN) ??
      (types.includes(undefined) ? undefined : PLAIN);
  }

  /** What a name was given, or else the node itself. */
  #follow(node: SyntaxNode | undefined): SyntaxNode | undefined {
    if (node?.name !== "VariableName" && node?.name !== "PropertyDefinition") return node;
    const definition = this.namesAt(node).get(this.text(node));
    if (definition?.parent?.name === "FunctionDeclaration") return definition.parent;
    const equals = definition?.nextSibling;
    return equals?.name === "Equals" && equals.nextSibling || definition;
  }

  /** Where a value stands: in place, or wherever its name does. */
  #usesOf(value: SyntaxNode): SyntaxNode[] {
    const definition = value.prevSibling?.name === "Equals"
      ? value.prevSibling.prevSibling
      : value.getChild("VariableDefinition");
    if (!definition) return [value];
    const [name, uses] = [this.text(definition), [] as SyntaxNode[]];
    this.tree.iterate({
      enter: ({ name: type, from, to, node }) => {
        const named = type === "VariableName" || type === "PropertyDefinition" && !node.nextSibling;
        if (named && this.source.slice(from, to) === name) uses.push(node);
      },
    });
    return uses;
  }

  #typeOfName(node: SyntaxNode): ValueType | undefined {
    const [name, value] = [this.text(node), this.#follow(node)];
    if (value === undefined) return name === "world" ? { owner: "world" } : undefined;
    const list = value.parent!;
    if (list.name !== "ParamList") return this.typeOf(value);
    const index = indexAmong(partsOf(list), value);
    for (const use of this.#usesOf(list.parent!)) {
      const type = this.#typeOfArgument(use, index);
      if (type !== undefined) return type;
    }
    return name === "me" ? { owner: "agent" } : undefined;
  }

  /** What a function is given where it is used. */
  #typeOfArgument(use: SyntaxNode, index: number): ValueType | undefined {
    const parent = use.parent!;
    const agent = (layer?: LayerName): ValueType | undefined => layer && { owner: "agent", layer };
    if (parent.name === "CallExpression") {
      return this.typeOf(partsOf(parent.getChild("ArgList"))[index]);
    }
    const victim = { owner: "agent", layer: "prey", seen: true } as const;
    if (parent.name === "Property") {
      return index > 0 ? victim : agent(KINDS.get(this.callOf(parent.parent!)));
    }
    const callee = parent.name === "ArgList" ? parent.prevSibling : null;
    if (this.text(callee) === "attack") return index > 0 ? victim : agent("predators");
    if (callee?.name !== "MemberExpression") return agent(KINDS.get(this.text(callee)));
    const many = this.typeOf(callee.firstChild);
    return { owner: "agent", layer: many?.layer, seen: many?.owner !== "population" };
  }

  #typeOfMember(node: SyntaxNode): ValueType | undefined {
    const name = this.text(node.getChild("PropertyName"));
    if (VECTOR_MEMBERS.test(name)) return VECTOR;
    const { owner, layer } = this.typeOf(node.firstChild) ?? {};
    if (LAYER_NAMES.test(name)) {
      return { owner: owner === "world" ? "population" : "group", layer: name as LayerName };
    }
    if (/^(neighbours|nearest|inView)$/.test(name)) return { owner: "group", layer };
    if (/^(closest|least|most)$/.test(name)) return { owner: "agent", layer, seen: true };
    if (name === "where" || name === "of") return { owner: owner ?? "group", layer };
    const state = this.stateOf(layer).get(name);
    return state ? this.typeOf(state) : PLAIN;
  }

  #typeOfCall(callee: SyntaxNode, args: SyntaxNode[]): ValueType | undefined {
    if (callee.name === "MemberExpression") {
      const adds = /^(sum|mean)$/.test(this.text(callee.getChild("PropertyName")));
      return adds ? this.#resultOf(this.#follow(args[0])) : this.typeOf(callee);
    }
    const [name, own] = [this.text(callee), this.#follow(callee)];
    if (own !== undefined) return this.#resultOf(own);
    if (KINDS.has(name)) return { owner: "population", layer: KINDS.get(name) };
    // A cross product is a number in 2-D, and a vector in 3-D.
    return name === "cross" ? undefined : VECTOR_CALLS.test(name) ? VECTOR : PLAIN;
  }

  #resultOf(definition: SyntaxNode | undefined): ValueType | undefined {
    if (definition === undefined || !FUNCTIONS.test(definition.name)) return undefined;
    const body = partsOf(definition).at(-1)!;
    if (body.name !== "Block") return this.typeOf(body);
    return this.typeOf(partsOf(body.getChildren("ReturnStatement").at(-1) ?? null)[0]);
  }
}

export function isInFunction(node: SyntaxNode | null): boolean {
  return node !== null && (FUNCTIONS.test(node.name) || isInFunction(node.parent));
}
