/** Calls of the language's functions by a file, and of a file's functions by the language. */
import type { Graph, Node } from "../ir/graph.ts";
import type { Vec } from "../ir/vectors.ts";
import { Mistake } from "../source_error.ts";
import { VOCABULARY } from "../vocabulary.ts";
import type { Context } from "./context.ts";
import { expect, numberOf, vectorOf } from "./expect.ts";
import type { CallSite, Given, Value } from "./values.ts";

export interface Call extends CallSite {
  readonly context: Context;
  readonly g: Graph;
  /** An argument, which must be of that type. */
  number(index: number): Node;
  vector(index: number): Vec;
}

/** What a word of the language stands for in a file. */
export type Meaning = (context: Context) => Value;

/** A function that takes from `fewest` to `most` arguments. */
export function builtIn(fewest: number, most: number, run: (call: Call) => Value): Meaning {
  return (context) => ({
    type: "function",
    run(site) {
      const { name, args, at } = site;
      if (args.length < fewest || args.length > most) {
        const signature = VOCABULARY.find((word) => word.name === name)?.signature;
        const message = `"${name}" is given too ${args.length < fewest ? "few" : "many"} values.`;
        throw new Mistake(signature ? `${message} Write ${signature}.` : message, at);
      }
      return run({
        ...{ ...site, context, g: context.g },
        number: (index) => numberOf(args[index]),
        vector: (index) => vectorOf(context, args[index]),
      });
    },
  });
}

/** Calls a function that the file has handed to the language. */
export function invoke(context: Context, given: Given, ...values: Value[]): Given {
  const { at } = given;
  const args = values.map((value) => ({ value, at }));
  const outer = context.at;
  const value = expect(given, "function").run({ name: "", at, args });
  context.at = outer;
  return { value, at };
}
