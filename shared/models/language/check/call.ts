import type { Graph, Node } from "../ir/graph.ts";
import type { Vec } from "../ir/vectors.ts";
import { Mistake, type Span } from "../source_error.ts";
import { VOCABULARY } from "../vocabulary.ts";
import type { Context } from "./context.ts";
import { expect, numberOf, vectorOf } from "./expect.ts";
import type { Given, Value } from "./values.ts";

/** One call of a function. */
export class Call {
  readonly g: Graph;

  /**
   * @param name As the file writes it, or empty if the language itself calls the file's function.
   * @param top Present if the call is a whole statement of the file, or the whole of a `const`.
   */
  constructor(
    readonly context: Context,
    readonly name: string,
    readonly at: Span,
    readonly args: readonly Given[],
    readonly top?: { readonly binding?: { readonly name: string } & Span },
  ) {
    this.g = context.g;
  }

  taking(fewest: number, most: number): this {
    const { name, args: { length } } = this;
    if (length >= fewest && length <= most) return this;
    const signature = VOCABULARY.find((word) => word.name === name)?.signature;
    const message = `"${name}" is given too ${length < fewest ? "few" : "many"} values.`;
    throw new Mistake(signature ? `${message} Write ${signature}.` : message, this.at);
  }

  number(index: number): Node {
    return numberOf(this.args[index]);
  }

  vector(index: number): Vec {
    return vectorOf(this.context, this.args[index]);
  }
}

/** Calls a function that the file has handed to the language. */
export function invoke(context: Context, given: Given, ...values: Value[]): Given {
  const { at } = given;
  const args = values.map((value) => ({ value, at }));
  return { value: expect(given, "function").run(new Call(context, "", at, args)), at };
}
