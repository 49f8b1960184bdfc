/** What stands after a dot. */
import { quote } from "../../../engine/errors.ts";
import type { LayerName } from "../../../engine/model.ts";
import { type Node, type Operand, STEP } from "../ir/graph.ts";
import { INPUT, POSITION } from "../ir/program.ts";
import { length, times, unit, type Vec } from "../ir/vectors.ts";
import { Mistake, type Span } from "../source_error.ts";
import { byKind, isOfKind, offsetOf, positionOf, velocityOf } from "./agents.ts";
import { builtIn, type Call, invoke, type Meaning } from "./call.ts";
import type { Context } from "./context.ts";
import type { Kind } from "./definition.ts";
import { amountOf, expect, suggest } from "./expect.ts";
import {
  closestOf,
  groupAround,
  inView,
  narrowed,
  nearest,
  perMember,
  pick,
  reduce,
} from "./groups.ts";
import { centreOf, perAgent, populationOf, total } from "./populations.ts";
import {
  type Agent,
  type Given,
  type Group,
  NOUNS,
  number,
  type Population,
  truth,
  type Value,
  vector,
} from "./values.ts";

type Members = Readonly<Record<string, Meaning>>;

/** Whether an agent is of the kind that is a call's argument. */
function isOf({ context, args: [given] }: Call, agent: Agent): Node {
  const { layer, kind } = expect(given, "population");
  if (kind === undefined) throw new Mistake("Give the name of one kind.", given.at);
  if (layer === agent.layer) return isOfKind(context, agent, kind);
  throw new Mistake(`This is a kind of ${layer}, and none of the ${agent.layer} is one.`, given.at);
}

function stateOf({ g, definition }: Context, agent: Agent): Members {
  return Object.fromEntries(
    [...definition.state[agent.layer]].map(([name, { type, columns }]) => [name, () => {
      const parts = columns.map(agent.read);
      if (type === "vector") return vector(parts);
      return type === "truth" ? truth(g.lt(0, parts[0])) : number(parts[0]);
    }]),
  );
}

function agentMembers(context: Context, agent: Agent): Members {
  const { g } = context;
  const offset = () => {
    if (agent.seenFrom !== undefined) return offsetOf(context, agent);
    const message = "Only a member of a group has this. Use its position or its heading.";
    throw new Mistake(message, context.at);
  };
  const around = (layer: LayerName) =>
    builtIn(0, 1, (call) => groupAround(context, agent, layer, call.args[0] && call.number(0)));
  const size = () =>
    agent.layer === "prey"
      ? g.select(agent.exists, byKind(context, agent, ({ numbers }) => numbers.size), 0)
      : agent.read("size");
  return {
    ...stateOf(context, agent),
    position: () => vector(positionOf(context, agent)),
    velocity: () => vector(velocityOf(context, agent)),
    heading: () => vector(unit(g, velocityOf(context, agent))),
    speed: () => number(length(g, velocityOf(context, agent))),
    size: () => number(size()),
    offset: () => vector(offset()),
    distance: () => number(length(g, offset())),
    direction: () => vector(unit(g, offset())),
    exists: () => truth(agent.exists),
    is: builtIn(1, 1, (call) => truth(g.and(agent.exists, isOf(call, agent)))),
    neighbours: around(agent.layer),
    prey: around("prey"),
    predators: around("predators"),
    obstacles: around("obstacles"),
  };
}

/** What a group and a population both do, each in its own way. */
interface Many {
  each(describe: (agent: Agent) => readonly Node[]): Node[];
  sum(value: Operand): Node;
  least(value: Node): Node;
  where(mask: Node): Value;
}

function scoreOf({ context, args }: Call, { each }: Pick<Many, "each">): Node {
  return each((agent) => [amountOf(context, invoke(context, args[0], agent))])[0];
}

function sharedMembers(context: Context, many: Many): Members {
  const { g } = context;
  const sumOf = ({ args }: Call, finish: (sums: Vec) => Vec) => {
    const parts = many.each((agent) => {
      const result = invoke(context, args[0], agent);
      return result.value.type === "vector" ? result.value.parts : [amountOf(context, result)];
    });
    const sums = finish(parts.map(many.sum));
    return sums.length === 1 ? number(sums[0]) : vector(sums);
  };
  const mean = (sums: Vec) =>
    sums.length === 1 ? [g.div(sums[0], many.sum(1))] : times(g, sums, g.div(1, many.sum(1)));
  const least = (value: Node) => {
    const found = many.least(value);
    return g.select(g.lt(found, Infinity), found, 0);
  };
  const filter = (test: (call: Call, agent: Agent) => Node) =>
    builtIn(1, 1, (call) => many.where(many.each((agent) => [test(call, agent)])[0]));
  return {
    count: () => number(many.sum(1)),
    sum: builtIn(1, 1, (call) => sumOf(call, (sums) => sums)),
    mean: builtIn(1, 1, (call) => sumOf(call, mean)),
    min: builtIn(1, 1, (call) => number(least(scoreOf(call, many)))),
    max: builtIn(1, 1, (call) => number(g.neg(least(g.neg(scoreOf(call, many)))))),
    where: filter(({ args }, agent) => expect(invoke(context, args[0], agent), "truth").node),
    of: filter(isOf),
  };
}

function groupMembers(context: Context, group: Group): Members {
  const { g } = context;
  const many: Many = {
    each: (describe) => perMember(context, group, describe),
    sum: (value) => reduce(context, group, "sum", value),
    least: (value) => reduce(context, group, "least", value),
    where: (mask) => narrowed(context, group, mask),
  };
  return {
    ...sharedMembers(context, many),
    least: builtIn(1, 1, (call) => pick(context, group, scoreOf(call, many))),
    most: builtIn(1, 1, (call) => pick(context, group, g.neg(scoreOf(call, many)))),
    closest: () => closestOf(context, group),
    nearest: builtIn(1, 1, (call) => {
      if ((call.number(0).scope & ~STEP) === 0) return nearest(context, group, call.number(0));
      throw new Mistake("This number must be the same for all agents.", call.args[0].at);
    }),
    inView: builtIn(1, 1, (call) => inView(context, group, call.number(0))),
  };
}

function populationMembers(context: Context, population: Population): Members {
  const { g, definition } = context;
  const { layer, kind, filter } = population;
  const overKinds = (input: (kind: Kind) => Node) => {
    if (filter !== g.true) throw new Mistake("Ask this of a whole kind.", context.at);
    definition.closed.add(layer);
    const kinds = definition.kinds[layer].filter(({ index }) => index === (kind ?? index));
    return number(kinds.reduce((sum, kind) => g.add(sum, input(kind)), g.constant(0)));
  };
  return {
    ...sharedMembers(context, {
      each: (describe) => perAgent(context, population, describe),
      sum: (value) => total(context, population, "totalSum", value),
      least: (value) => total(context, population, "totalLeast", value),
      where: (mask) => ({ ...population, filter: g.and(filter, mask) }),
    }),
    centre: () => vector(centreOf(context, population)),
    initial: () => overKinds(({ index }) => g.input(INPUT.initial(layer, index))),
    ...layer === "prey" &&
      { caught: () => overKinds(({ index }) => g.input(INPUT.caught(index), STEP)) },
  };
}

function worldMembers(context: Context): Members {
  const { g, geometry: { extent } } = context;
  return {
    width: () => number(extent[0]),
    height: () => number(extent[1]),
    depth: () => number(extent[2] ?? g.constant(0)),
    centre: () => vector(times(g, extent, 0.5)),
    obstacleRadius: () => number(context.header.obstacleRadius),
    step: () => number(g.input(INPUT.step, STEP)),
    prey: () => populationOf(context, "prey"),
    predators: () => populationOf(context, "predators"),
  };
}

function membersOf(context: Context, value: Value): Members | undefined {
  switch (value.type) {
    case "vector":
      return Object.fromEntries(
        value.parts.map((part, axis) => [POSITION[axis], () => number(part)]),
      );
    case "agent":
      return agentMembers(context, value);
    case "group":
      return groupMembers(context, value);
    case "population":
      return populationMembers(context, value);
    case "world":
      return worldMembers(context);
  }
}

/** What those who know JavaScript's lists write, and the word here. */
const FOREIGN: Readonly<Record<string, string>> = {
  length: "count",
  filter: "where",
  average: "mean",
  reduce: "sum",
  map: "sum",
  forEach: "sum",
};

export function memberOf(context: Context, { value }: Given, word: { name: string } & Span): Value {
  const { name } = word;
  const members = membersOf(context, value) ?? {};
  context.at = word;
  if (Object.hasOwn(members, name)) return members[name](context);
  const names = Object.keys(members);
  const hint = value.type === "function"
    ? "Call it first, with brackets."
    : value.type === "vector" && name === "length"
    ? "Write length(v)."
    : names.length === 0
    ? ""
    : suggest(Object.hasOwn(FOREIGN, name) && "count" in members ? FOREIGN[name] : name, names);
  const message = `This is ${NOUNS[value.type]}, which has no ${quote(name)}. ${hint}`;
  throw new Mistake(message.trimEnd(), word);
}
