/** Where the checker is in a file, and what may be done there. */
import { confine, type Geometry } from "../ir/geometry.ts";
import { FIRST_BINDER, Graph, type Node, STEP } from "../ir/graph.ts";
import { INPUT } from "../ir/program.ts";
import { padded, type Vec } from "../ir/vectors.ts";
import { MAX_CALL_DEPTH } from "../limits.ts";
import { Mistake, type Span } from "../source_error.ts";
import { Definition, type Header } from "./definition.ts";
import { declareHeader } from "./header.ts";
import type { Agent } from "./values.ts";

/** The agent whose function is being checked, and what that has done so far. */
export interface Actor {
  readonly role: "rule" | "start" | "feed" | "attack";
  readonly me: Agent;
  /** The columns that have been assigned. */
  readonly changes: Map<string, Node>;
  readonly terms: Map<string, Vec>;
  /** What a term must be for the agent to go at full speed along a unit vector. */
  wishFor(direction: Vec): Vec;
  throttle: Node;
  dies: Node;
  breeds: Node;
  /** The row of the prey that it chases, if its rule has `chase` at all. */
  target?: Node;
}

/** A function over a group or a population, while it is checked. */
interface Binder {
  readonly bit: number;
  readonly over: "group" | "population";
  readonly id: Node;
}

export class Context {
  readonly definition: Definition = new Definition();
  readonly g: Graph;
  /** The expression in hand, which is blamed if the graph outgrows a limit. */
  at: Span = { start: 0, end: 0 };
  /** Holds for the agents that come to the statement in hand. */
  guard: Node;
  actor: Actor | null = null;
  /** Counts declarations and actions, so that a statement that does nothing can be told. */
  effects = 0;
  readonly binders: Binder[] = [];
  #draws = 0;

  constructor() {
    this.g = new Graph((message) => {
      throw new Mistake(message, this.at);
    });
    this.guard = this.g.true;
  }

  /** Once it is asked for, it is too late for `model`. */
  get header(): Header {
    return this.definition.header ?? declareHeader(this.g, this.definition);
  }

  get geometry(): Geometry {
    return this.header.geometry;
  }

  get zero(): Vec {
    return padded(this.g, this.geometry.dimensions);
  }

  /** The bits of the groups' members that are in hand. */
  get neighbourBits(): number {
    return this.binders.reduce((bits, { bit, over }) => over === "group" ? bits | bit : bits, 0);
  }

  /** Checks a function over many agents. It has no effect but its result. */
  bind<T>(over: Binder["over"], layer: Agent["layer"], check: (bit: number) => T): T {
    if (this.binders.length >= MAX_CALL_DEPTH) {
      throw new Mistake(`Groups are nested more than ${MAX_CALL_DEPTH} deep here.`, this.at);
    }
    const { guard } = this;
    const bit = FIRST_BINDER << this.binders.length;
    this.binders.push({ bit, over, id: this.g.field(layer, "id", bit, "int") });
    this.guard = this.g.true;
    const result = check(bit);
    this.guard = guard;
    this.binders.pop();
    return result;
  }

  /** A new draw in [0, 1), keyed by the seed, the step, its place in the file and the agents. */
  draw(): Node {
    const { g, actor, binders } = this;
    const apart = binders.map(({ over }) => over).lastIndexOf("population");
    const ids = binders.slice(Math.max(0, apart)).map(({ id }) => id);
    if (apart < 0 && actor !== null) ids.unshift(actor.me.read("id"));
    if (ids.length === 0) {
      throw new Mistake('Each agent draws for itself. Put this in a rule, or in "start".', this.at);
    }
    const site = g.op("hash", g.input(INPUT.key, STEP, "int"), g.constant(this.#draws++, "int"));
    return g.op("uniform", ids.reduce((key, id) => g.op("hash", key, id), site));
  }

  /** Anywhere in the world, with equal chance. */
  drawPosition(): Vec {
    const { g, geometry } = this;
    return confine(g, geometry, geometry.extent.map((side) => g.mul(side, this.draw())));
  }
}
