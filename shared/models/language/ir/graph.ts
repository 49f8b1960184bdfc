/** Rules as a graph of operations on single numbers, with no branch and no side effect. */
import type { LayerName } from "../../../engine/model.ts";
import { MAX_CHAIN, MAX_OPERATIONS } from "../limits.ts";
import { apply, type NodeType, type Operation, OPERATIONS } from "./operations.ts";

/** What a node varies with: the agent in hand, its neighbour in hand, and the step. */
export const SELF = 1;
export const OTHER = 2;
export const STEP = 4;
/** While a function over a group is checked, its agent has a bit of its own from here up. */
export const FIRST_BINDER = 8;

/**
 * What is taken over the agents of a layer for which a mask holds, in the order of their rows:
 * the sum, the least value (or infinity), the first row that has it (or -1), and the k-th least.
 */
export type Reducer = "sum" | "least" | "pick" | "kth";
/** The sum or the least of a value over every agent of a layer. The sum is in double precision. */
export type Total = "totalSum" | "totalLeast";
export type Op =
  | Operation
  | Reducer
  | Total
  | "constant"
  /** A parameter or another number that is the same for all agents, by `name`. */
  | "input"
  /** The column `name` of the agent that its scope names. */
  | "field"
  /** The column `name` at a row, or 0 if the row is -1. */
  | "gather"
  | "select";

export interface Node {
  readonly id: number;
  readonly op: Op;
  readonly type: NodeType;
  readonly args: readonly Node[];
  readonly scope: number;
  /** The length of the longest chain of nodes beneath it. */
  readonly chain: number;
  /** Of a constant, in double precision until it meets something that is not one. */
  readonly value: number;
  readonly name: string;
  readonly layer: LayerName;
}

export type Operand = Node | number;

/** The arguments of a reducer. */
export interface Reduction {
  /** It holds only where the offset from the origin is a number, and within the radius. */
  readonly mask: Node;
  readonly value: Node;
  readonly radius: Node;
  /** From 1 to `MAX_NEAREST`, and the same for all agents. */
  readonly k: Node;
  readonly origin: readonly Node[];
}

export function isReducer({ op }: Node): boolean {
  return op === "sum" || op === "least" || op === "pick" || op === "kth";
}

export function isTotal({ op }: Node): boolean {
  return op === "totalSum" || op === "totalLeast";
}

export function reductionOf({ args: [mask, value, radius, k, ...origin] }: Node): Reduction {
  return { mask, value, radius, k, origin };
}

export function isConstant(node: Node, value: number = node.value): boolean {
  return node.op === "constant" && (node.value === value || Object.is(node.value, value));
}

/** The nodes that `roots` need, each after its own arguments. */
export function reachable(roots: Iterable<Node>, enters: (node: Node) => boolean): Node[] {
  const seen = new Set<Node>();
  const visit = (node: Node) => {
    if (seen.has(node)) return;
    if (enters(node)) node.args.forEach(visit);
    seen.add(node);
  };
  for (const root of roots) visit(root);
  return [...seen];
}

type Details = Partial<Pick<Node, "value" | "name" | "layer" | "scope">>;

const NO_DETAILS: Details = {};

function isSame(a: Node, b: Node): boolean {
  return a.op === b.op && a.type === b.type && a.scope === b.scope && a.name === b.name &&
    a.layer === b.layer && a.args.length === b.args.length &&
    a.args.every((arg, at) => arg === b.args[at]);
}

/** Makes nodes. Equal ones are made once, and constants are folded. */
export class Graph {
  readonly true: Node;
  readonly false: Node;
  /** The row of no agent. */
  readonly nobody: Node;
  size = 0;
  /** Each node but the constants, by a hash of its arguments, or by its name if it has none. */
  readonly #made = new Map<number | string, Node[]>();
  readonly #constants = {
    real: new Map<number, Node>(),
    mask: new Map<number, Node>(),
    int: new Map<number, Node>(),
  };
  readonly #refuse: (message: string) => never;

  /** @param refuse Called when the graph outgrows a limit. */
  constructor(refuse: (message: string) => never) {
    this.#refuse = refuse;
    this.true = this.constant(1, "mask");
    this.false = this.constant(0, "mask");
    this.nobody = this.constant(-1, "int");
  }

  constant(value: number, type: NodeType = "real"): Node {
    const known = this.#constants[type];
    let node = known.get(value);
    if (node === undefined) {
      known.set(value, node = this.#make("constant", type, [], { value: value + 0 }));
    }
    return node;
  }

  node(operand: Operand): Node {
    return typeof operand === "number" ? this.constant(operand) : operand;
  }

  /** @param scope `STEP` if it changes as the world runs. */
  input(name: string, scope = 0, type: NodeType = "real"): Node {
    return this.#make("input", type, [], { name, scope });
  }

  field(layer: LayerName, name: string, binder: number, type: NodeType = "real"): Node {
    return this.#make("field", type, [], { layer, name, scope: binder });
  }

  gather(layer: LayerName, name: string, row: Node, type: NodeType): Node {
    return this.#make("gather", type, [row], { layer, name, scope: STEP });
  }

  reduce(op: Reducer, layer: LayerName, reduction: Reduction): Node {
    const { mask, value, radius, k, origin } = reduction;
    if (op === "sum" && value.op === "neg") {
      return this.neg(this.reduce(op, layer, { ...reduction, value: value.args[0] }));
    }
    const args = [mask, value, radius, k, ...origin];
    return this.#make(op, op === "pick" ? "int" : "real", args, { layer });
  }

  total(op: Total, layer: LayerName, value: Node): Node {
    return this.#make(op, "real", [value], { layer });
  }

  op(op: Operation, ...operands: Operand[]): Node {
    let folds = true;
    for (let at = 0; at < operands.length; at++) {
      folds = (operands[at] = this.node(operands[at])).op === "constant" && folds;
    }
    const args = operands as Node[];
    const type = OPERATIONS[op][0];
    if (!folds) return this.#simplify(op, args[0], args[1]) ?? this.#make(op, type, args);
    const value = apply(op, args[0].value, args[1]?.value, args[2]?.value, args[3]?.value);
    return this.constant(value, type);
  }

  select(mask: Node, ifTrue: Operand, ifFalse: Operand): Node {
    const a = this.node(ifTrue);
    const b = this.node(ifFalse);
    if (mask === this.true || a === b) return a;
    if (mask === this.false) return b;
    if (mask.op === "not") return this.select(mask.args[0], b, a);
    if (b === this.false) return this.and(mask, a);
    if (a === this.true) return this.or(mask, b);
    return this.#make("select", a.type, [mask, a, b]);
  }

  add(a: Operand, b: Operand): Node {
    return this.op("add", a, b);
  }

  sub(a: Operand, b: Operand): Node {
    return this.op("sub", a, b);
  }

  mul(a: Operand, b: Operand): Node {
    return this.op("mul", a, b);
  }

  /** Gives 0 where the divisor is 0. */
  div(a: Operand, b: Operand): Node {
    return this.op("quotient", a, b);
  }

  neg(a: Operand): Node {
    return this.op("neg", a);
  }

  min(a: Operand, b: Operand): Node {
    return this.op("min", a, b);
  }

  max(a: Operand, b: Operand): Node {
    return this.op("max", a, b);
  }

  /** Gives `low` for what is not a number. */
  clamp(value: Operand, low: Operand, high: Operand): Node {
    return this.min(high, this.max(low, value));
  }

  lt(a: Operand, b: Operand): Node {
    return this.op("lt", a, b);
  }

  le(a: Operand, b: Operand): Node {
    return this.op("le", a, b);
  }

  and(a: Node, b: Node): Node {
    return this.op("and", a, b);
  }

  or(a: Node, b: Node): Node {
    return this.op("or", a, b);
  }

  not(a: Node): Node {
    return this.op("not", a);
  }

  /** Whether a row is that of an agent. */
  found(row: Node): Node {
    return this.not(this.op("same", row, this.nobody));
  }

  /** Gives 0 for what is not a number, and keeps the rest within a size. */
  finite(value: Node, most: number): Node {
    return this.select(this.op("eq", value, value), this.clamp(value, -most, most), 0);
  }

  /** The same computation, on the agent `to` in place of the agent `from`. */
  rebind(root: Node, from: number, to: number): Node {
    const done = new Map<Node, Node>();
    const visit = (node: Node): Node => {
      if ((node.scope & from) === 0) return node;
      let made = done.get(node);
      if (made === undefined) {
        const scope = node.op === "field" ? to : node.op === "gather" ? STEP : 0;
        made = this.#make(node.op, node.type, node.args.map(visit), { ...node, scope });
        done.set(node, made);
      }
      return made;
    };
    return visit(root);
  }

  #simplify(op: Operation, a: Node, b: Node): Node | undefined {
    switch (op) {
      case "add":
        return isConstant(a, 0) ? b : isConstant(b, 0) ? a : undefined;
      case "sub":
        return isConstant(b, 0) ? a : isConstant(a, 0) ? this.neg(b) : undefined;
      case "mul":
        if (isConstant(a, 0) || isConstant(b, 1)) return a;
        if (isConstant(b, 0) || isConstant(a, 1)) return b;
        // A sign moves outward, where a sum over neighbours can shed it.
        if (a.op === "neg") return this.neg(this.mul(a.args[0], b));
        if (b.op === "neg") return this.neg(this.mul(a, b.args[0]));
        return a === b && a.op === "sqrt" ? a.args[0] : undefined;
      case "div":
      case "quotient":
        return isConstant(b, 1) ? a : undefined;
      case "neg":
      case "not":
        return a.op === op ? a.args[0] : undefined;
      case "min":
      case "max":
        return a === b ? a : undefined;
      case "and":
      case "or": {
        const neutral = op === "and" ? this.true : this.false;
        if (a === neutral || a === b) return b;
        return b === neutral || isConstant(a) ? a : isConstant(b) ? b : undefined;
      }
    }
  }

  #make(op: Op, type: NodeType, args: readonly Node[], details: Details = NO_DETAILS): Node {
    const { value = 0, name = "", layer = "prey" } = details;
    let scope = details.scope ?? 0;
    let chain = 0;
    let hash = 0;
    for (let at = 0; at < args.length; at++) {
      hash = (Math.imul(hash, 12_289) + args[at].id) & 0x3fffffff;
      scope |= args[at].scope;
      chain = Math.max(chain, args[at].chain + 1);
    }
    const node = { id: this.size, op, type, args, scope, chain, value, name, layer };
    if (isReducer(node)) node.scope = scope & ~OTHER | STEP;
    if (isTotal(node)) node.scope = STEP;
    if (op !== "constant") {
      const key = args.length === 0 ? name : hash;
      const alike = this.#made.get(key);
      const known = alike?.find((other) => isSame(other, node));
      if (known !== undefined) return known;
      if (alike === undefined) this.#made.set(key, [node]);
      else alike.push(node);
    }
    if (this.size++ >= MAX_OPERATIONS) {
      this.#refuse(
        `The model comes to more than ${MAX_OPERATIONS} operations. Make its rules shorter.`,
      );
    }
    if (chain > MAX_CHAIN) {
      this.#refuse(`This ends a chain of more than ${MAX_CHAIN} operations. Make it shorter.`);
    }
    return node;
  }
}
