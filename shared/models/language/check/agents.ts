/** Agents as values, and what is known of any of them. */
import type { LayerName } from "../../../engine/model.ts";
import { offsetBetween } from "../ir/geometry.ts";
import type { Graph, Node } from "../ir/graph.ts";
import { columnType, POSITION, VELOCITY } from "../ir/program.ts";
import { choose, padded, type Vec } from "../ir/vectors.ts";
import type { Context } from "./context.ts";
import type { Kind } from "./definition.ts";
import type { Agent } from "./values.ts";

/** The column that holds an agent's kind, in a layer that has several. */
export const KIND = "group";

/** The agent that a bit of the scope stands for. */
export function boundAgent(g: Graph, layer: LayerName, bit: number, seenFrom?: Vec): Agent {
  const read = (column: string) => g.field(layer, column, bit, columnType(column));
  return { type: "agent", layer, read, exists: g.true, seenFrom };
}

/** The agent in a row, which may be nobody's. */
export function pickedAgent(g: Graph, layer: LayerName, row: Node, seenFrom: Vec): Agent {
  const read = (column: string) => g.gather(layer, column, row, columnType(column));
  return { type: "agent", layer, read, exists: g.found(row), seenFrom, row };
}

export function positionOf({ geometry }: Context, agent: Agent): Vec {
  return POSITION.slice(0, geometry.dimensions).map(agent.read);
}

export function velocityOf({ geometry }: Context, agent: Agent): Vec {
  return VELOCITY.slice(0, geometry.dimensions).map(agent.read);
}

/** To a member of a group, from where it is seen. An obstacle is a column, so that is level. */
export function offsetOf(context: Context, agent: Agent): Vec {
  const { g, geometry } = context;
  const offset = offsetBetween(g, geometry, agent.seenFrom!, positionOf(context, agent));
  return choose(g, agent.exists, padded(g, geometry.dimensions, ...offset), context.zero);
}

export function isOfKind({ g, definition }: Context, agent: Agent, kind: number): Node {
  if (agent.layer === "obstacles") return g.false;
  definition.closed.add(agent.layer);
  return definition.kinds[agent.layer].length === 1 ? g.true : g.op("eq", agent.read(KIND), kind);
}

/** What `choose` gives for the kind that an agent is of. */
export function byKind(context: Context, agent: Agent, choose: (kind: Kind) => Node): Node {
  const { g, definition } = context;
  const [first, ...others] = definition.kinds[agent.layer === "prey" ? "prey" : "predators"];
  return others.reduce(
    (rest, kind) => g.select(isOfKind(context, agent, kind.index), choose(kind), rest),
    choose(first),
  );
}
