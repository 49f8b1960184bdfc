/** Gives the nodes of one program their code, each in a local that holds four agents' values. */
import { isConstant, isTotal, type Node, SELF } from "../ir/graph.ts";
import type { Operation } from "../ir/operations.ts";
import type { Program } from "../ir/program.ts";
import type { Layout } from "../world/layout.ts";
import {
  type Code,
  f32x4,
  I32,
  i32x4,
  int,
  type Local,
  Procedure,
  V128,
  v128,
} from "./assembler.ts";
import { LANES, type Scratchpad } from "./lanes.ts";

export class Emitter implements Scratchpad {
  readonly procedure: Procedure = new Procedure();
  /** Runs once, before any row. */
  readonly prologue: Code[] = [];
  /** The byte offsets of the first of the four rows in hand, and of the neighbour in hand. */
  readonly row: Local = this.procedure.local(I32);
  readonly other: Local = this.procedure.local(I32);
  /** Set in the lanes that hold an agent. */
  readonly live: Local = this.procedure.local(V128);
  readonly #locals = new Map<Node, Local>();
  readonly #reals = new Map<number, Code>();
  readonly #wholes = new Map<number, Code>();
  readonly #spare: Local = this.procedure.local(V128);

  constructor(readonly layout: Layout, readonly program: Program) {}

  real(value: number): Code {
    return this.#constant(this.#reals, value, f32x4.all);
  }

  whole(value: number): Code {
    return this.#constant(this.#wholes, value, i32x4.all);
  }

  with(value: Code, use: (value: Code) => Code): Code {
    return [this.#spare.set(value), use(this.#spare.get)];
  }

  localOf(node: Node): Local {
    let local = this.#locals.get(node);
    if (local === undefined) this.#locals.set(node, local = this.procedure.local(V128));
    return local;
  }

  get(node: Node): Code {
    if (node.op !== "constant") return this.localOf(node).get;
    if (node.type === "real") return this.real(node.value);
    return this.whole(node.type === "mask" ? -node.value : node.value);
  }

  /** Works out any node but a reducer, from arguments that have been worked out. */
  define(node: Node): Code {
    return node.op === "constant" ? [] : this.localOf(node).set(this.#compute(node));
  }

  #constant(known: Map<number, Code>, value: number, make: (value: number) => Code): Code {
    if (!known.has(value)) {
      const local = this.procedure.local(V128);
      this.prologue.push(local.set(make(value)));
      known.set(value, local.get);
    }
    return known.get(value)!;
  }

  #compute(node: Node): Code {
    const { layout } = this;
    const { op, layer, name, args } = node;
    if (op === "input" || isTotal(node)) return v128.loadSplat(layout.slotOf(node));
    if (op === "field") {
      return node.scope === SELF
        ? v128.load(layout.column(layer, this.program.source, name), this.row.get)
        : v128.loadSplat(layout.column(layer, "current", name), this.other.get);
    }
    const operands = args.map((arg) => this.get(arg));
    const { 0: a, 1: b, 2: c } = operands;
    if (op === "gather") return this.#gather(node, a);
    if (op === "select") {
      if (isConstant(args[2], 0)) return v128.and(a, b);
      return isConstant(args[1], 0) ? v128.andNot(c, a) : v128.blend(b, c, a);
    }
    if (op === "and" && args[1].op === "not") return v128.andNot(a, this.get(args[1].args[0]));
    return LANES[op as Operation](this, ...operands);
  }

  /** A lane with no agent, or with a stale row, reads the padding after the column. */
  #gather({ layer, name }: Node, rows: Code): Code {
    const column = this.layout.column(layer, "current", name);
    const safe = i32x4.minUnsigned(rows, this.whole(this.layout.capacity[layer]));
    const values = this.with(i32x4.shl(safe, int(2)), (offsets) =>
      [0, 1, 2, 3].reduce(
        (into: Code, lane) => v128.loadLane(column, i32x4.lane(offsets, lane), into, lane),
        this.whole(0),
      ));
    return v128.andNot(values, i32x4.lt(rows, this.whole(0)));
  }
}
