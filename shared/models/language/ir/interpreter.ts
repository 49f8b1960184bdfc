/** The definition of the language: one agent at a time, against every other. */
import type { LayerName } from "../../../engine/model.ts";
import { type Node, OTHER, reductionOf, SELF } from "./graph.ts";
import { apply, type Operation } from "./operations.ts";
import { type Copy, POSITION } from "./program.ts";

/** What nodes are worked out from. */
export interface Environment {
  input(name: string): number;
  total(node: Node): number;
  count(layer: LayerName): number;
  column(layer: LayerName, copy: Copy, name: string): ArrayLike<number>;
  /** The width of a world that wraps, and otherwise infinity. */
  readonly period: number;
}

/** Works out nodes, and remembers each for as long as it holds. */
export class Interpreter {
  readonly #environment: Environment;
  readonly #values: number[] = [];
  /** When each value was worked out, and when the agent and the neighbour last changed. */
  readonly #times: number[] = [];
  #clock = 1;
  #selfTime = 1;
  #otherTime = 1;
  #source: Copy = "current";
  #self = 0;
  #other = 0;

  /**
   * @param environment It must not change while this is in use.
   * @param onReduced Told of the rows that each reducer takes in, or of the one that it picks.
   */
  constructor(
    environment: Environment,
    private readonly onReduced?: (reducer: Node, rows: number[]) => void,
  ) {
    this.#environment = environment;
  }

  /** Makes a row the agent in hand. */
  focus(source: Copy, row: number): void {
    this.#source = source;
    this.#self = row;
    this.#selfTime = this.#otherTime = ++this.#clock;
  }

  value(node: Node): number {
    const { id, scope } = node;
    const since = scope & OTHER ? this.#otherTime : scope & SELF ? this.#selfTime : 1;
    while (this.#times.length <= id) this.#times.push(0), this.#values.push(0);
    if (this.#times[id] !== since) {
      const value = this.#compute(node);
      this.#values[id] = node.type === "real" ? Math.fround(value) : value | 0;
      this.#times[id] = since;
    }
    return this.#values[id];
  }

  /** Calls `visit` for each row that a reducer takes in, with that row as the neighbour in hand. */
  #eachMember(reducer: Node, visit: (row: number) => void): void {
    const { mask, radius, origin } = reductionOf(reducer);
    const environment = this.#environment;
    const { period } = environment;
    const xs = environment.column(reducer.layer, "current", POSITION[0]);
    const x = this.value(origin[0]);
    // Most are out of range along the first axis alone, by far more than any rounding.
    const range = 1.01 * this.value(radius) + 1e-5 * (period < Infinity ? period : Math.abs(x));
    const outer = [this.#other, this.#otherTime];
    for (let row = 0, count = environment.count(reducer.layer); row < count; row++) {
      const across = Math.abs(xs[row] - x);
      if (across > range && period - across > range) continue;
      this.#other = row;
      this.#otherTime = ++this.#clock;
      if (this.value(mask)) visit(row);
    }
    [this.#other, this.#otherTime] = outer;
  }

  #compute(node: Node): number {
    const { op, args, layer, name } = node;
    const environment = this.#environment;
    switch (op) {
      case "constant":
        return node.value;
      case "input":
        return environment.input(name);
      case "field":
        return node.scope === SELF
          ? environment.column(layer, this.#source, name)[this.#self]
          : environment.column(layer, "current", name)[this.#other];
      case "gather":
        return environment.column(layer, "current", name)[this.value(args[0])] ?? 0;
      case "select":
        return this.value(args[this.value(args[0]) ? 1 : 2]);
      case "totalSum":
      case "totalLeast":
        return environment.total(node);
      case "sum":
      case "least":
      case "pick":
      case "kth":
        return this.#reduce(node);
    }
    const { length } = args;
    return apply(
      op satisfies Operation,
      this.value(args[0]),
      length > 1 ? this.value(args[1]) : 0,
      length > 2 ? this.value(args[2]) : 0,
      length > 3 ? this.value(args[3]) : 0,
    );
  }

  #reduce(node: Node): number {
    const { value, k } = reductionOf(node);
    const [rows, values]: number[][] = [[], []];
    this.#eachMember(node, (row) => {
      rows.push(row);
      values.push(this.value(value));
    });
    const least = values.reduce((least, next) => next < least ? next : least, Infinity);
    const picked = least < Infinity ? [rows[values.indexOf(least)]] : [];
    this.onReduced?.(node, node.op === "pick" ? picked : rows);
    if (node.op === "sum") return values.reduce((sum, next) => Math.fround(sum + next), 0);
    if (node.op === "kth") return values.sort((a, b) => a - b)[this.value(k) - 1] ?? Infinity;
    return node.op === "least" ? least : picked[0] ?? -1;
  }
}

/** Works out nodes that depend on nothing but these inputs. */
export function evaluatorOf(inputs: ReadonlyMap<string, number>): (node: Node) => number {
  const interpreter = new Interpreter({
    input: (name) => inputs.get(name) ?? 0,
    total: () => 0,
    count: () => 0,
    column: () => [],
    period: Infinity,
  });
  return (node) => interpreter.value(node);
}
