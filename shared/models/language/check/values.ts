/** What an expression can stand for. Numbers are nodes of the graph, to be worked out later. */
import type { LayerName } from "../../../engine/model.ts";
import type { Node } from "../ir/graph.ts";
import type { LivingLayer } from "../ir/program.ts";
import type { Vec } from "../ir/vectors.ts";
import type { Span } from "../source_error.ts";

export interface Agent {
  readonly type: "agent";
  readonly layer: LayerName;
  read(column: string): Node;
  /** False for the pick of an empty group. */
  readonly exists: Node;
  /** Where it is seen from, if it is a member of a group. */
  readonly seenFrom?: Vec;
  /** Its row, if it was picked from a group. */
  readonly row?: Node;
}

/** Those whom one agent sees. */
export interface Group {
  readonly type: "group";
  readonly layer: LayerName;
  readonly origin: Vec;
  readonly heading: Vec;
  /** Whether the agent `OTHER` is in it. */
  readonly mask: Node;
  readonly radius: Node;
  /** The whole cone of view, if it has one. */
  readonly angle?: Node;
}

/** Agents anywhere in the world. */
export interface Population {
  readonly type: "population";
  readonly layer: LivingLayer;
  /** The number of their kind, if they are of one. */
  readonly kind?: number;
  /** Whether the agent `SELF` passes its filters. */
  readonly filter: Node;
}

export interface Trait {
  readonly min: Node;
  readonly max: Node;
  /** The standard deviation of a child's difference from its parent. */
  readonly mutation: Node;
}

export interface CallSite {
  /** As the file writes it, or empty if the language itself calls the file's function. */
  readonly name: string;
  readonly at: Span;
  readonly args: readonly Given[];
  /** Present if the call is a whole statement of the file, or the whole of a `const` there. */
  readonly top?: { readonly binding?: { readonly name: string } & Span };
}

export interface Callable {
  readonly type: "function";
  run(site: CallSite): Value;
}

export type Value =
  | { readonly type: "number"; readonly node: Node }
  | { readonly type: "truth"; readonly node: Node }
  | { readonly type: "vector"; readonly parts: Vec }
  | { readonly type: "text"; readonly text: string }
  | { readonly type: "choice"; readonly node: Node; readonly options: readonly string[] }
  | { readonly type: "list"; readonly items: readonly Given[] }
  | { readonly type: "options"; readonly entries: ReadonlyMap<string, Given & { key: Span }> }
  | { readonly type: "trait"; readonly initial: Node; readonly trait: Trait }
  | { readonly type: "world" }
  | { readonly type: "nothing" }
  | Agent
  | Group
  | Population
  | Callable;

export type ValueOf<Type extends Value["type"]> = Extract<Value, { type: Type }>;

/** A value, and the text that gave it. */
export interface Given {
  readonly value: Value;
  readonly at: Span;
}

export const NOTHING: Value = { type: "nothing" };

export const NOUNS: Readonly<Record<Value["type"], string>> = {
  number: "a number",
  truth: "a condition",
  vector: "a vector",
  text: "text",
  choice: "a choice",
  list: "a list",
  options: "options in braces",
  trait: "a trait",
  world: "the world",
  nothing: "nothing",
  agent: "an agent",
  group: "a group",
  population: "a population",
  function: "a function",
};

export function number(node: Node): Value {
  return { type: "number", node };
}

export function truth(node: Node): Value {
  return { type: "truth", node };
}

export function vector(parts: Vec): Value {
  return { type: "vector", parts };
}
