/** A checked file as the programs that a world runs. */
import { type LayerName, LAYERS } from "../../../engine/model.ts";
import { boundAgent, KIND, positionOf, velocityOf } from "../check/agents.ts";
import type { Context } from "../check/context.ts";
import { type Definition, type Header } from "../check/definition.ts";
import { meanOf, populationOf } from "../check/populations.ts";
import { boundsOf } from "../ir/bounds.ts";
import { evaluatorOf } from "../ir/interpreter.ts";
import { confine } from "../ir/geometry.ts";
import { type Node, SELF, STEP } from "../ir/graph.ts";
import {
  INPUT,
  LIVING,
  type LivingLayer,
  makeProgram,
  POSITION,
  type Program,
  SCRATCH,
  totalsIn,
} from "../ir/program.ts";
import { type Copy, VELOCITY } from "../ir/program.ts";
import { length, unit, type Vec } from "../ir/vectors.ts";
import { MAX_OPERATIONS, MAX_SEARCHES, MAX_TOTALS } from "../limits.ts";
import { Mistake } from "../source_error.ts";
import { ownNumbers, stateColumns } from "./actors.ts";
import { feeding, HUNTER_COLUMNS, strikeRange } from "./hunt.ts";
import { motionColumns, steeredTurn } from "./motion.ts";
import { birthOf, startOf } from "./newcomers.ts";
import { stepOf } from "./step.ts";

export interface LivingRules {
  /** From the agents as they stand into the draft. All other programs change the draft in place. */
  readonly step: Program;
  readonly start: Program;
  readonly birth?: Program;
  readonly terms: ReadonlyMap<string, Vec>;
  /** Of the first kind, for players. */
  readonly steeredTurn: Node;
}

export interface Rules extends Readonly<Record<LivingLayer, LivingRules>> {
  readonly definition: Definition;
  readonly header: Header;
  /** The columns of each layer's state. */
  readonly columns: Readonly<Record<LayerName, readonly string[]>>;
  /** Brings agents into the world, gives them the sizes of the moment, and finds their cells. */
  readonly file: Readonly<Record<LayerName, Program>>;
  readonly feed?: Program;
  readonly strikeRange: Node;
  readonly polarization: Node;
  /** The most that a radius is, under the default parameters. */
  readonly usualRadius: (radius: Node) => number;
  /** For each total, the program that gives each agent's share in it. */
  readonly shares: ReadonlyMap<Node, Program>;
  readonly programs: readonly Program[];
}

function columnsOf(context: Context, layer: LayerName): string[] {
  const { geometry: { dimensions }, definition: { kinds } } = context;
  const common = ["id", ...POSITION.slice(0, dimensions), ...VELOCITY.slice(0, dimensions)];
  if (layer === "obstacles") return [...common, "size", "own"];
  return [
    ...common,
    ...kinds[layer].length > 1 ? [KIND] : [],
    ...layer === "predators" ? HUNTER_COLUMNS : [],
    ...stateColumns(context, layer),
  ];
}

/** Cells are numbered along x, then y, then z. Those beyond a soft edge are in the last before it. */
function cellOf({ g }: Context, layer: LayerName, position: Vec): Node {
  const cell = position.reduceRight((outer, at, axis) => {
    const cells = g.input(INPUT.cells(layer, axis), STEP);
    const band = g.op("floor", g.mul(at, g.input(INPUT.scale(layer, axis), STEP)));
    return g.add(g.mul(outer, cells), g.clamp(band, 0, g.sub(cells, 1)));
  }, g.constant(0));
  return g.op("toInt", cell);
}

/** A program that also finds each agent's cell and size. */
function filing(
  context: Context,
  layer: LayerName,
  source: Copy,
  changes: Map<string, Node>,
): Program {
  const self = boundAgent(context.g, layer, SELF);
  const kept = source === "draft" ? [] : columnsOf(context, layer);
  const outputs = new Map([...kept.map((name) => [name, self.read(name)] as const), ...changes]);
  const position = positionOf(context, { ...self, read: (column) => outputs.get(column)! });
  outputs.set(SCRATCH.cell, cellOf(context, layer, position));
  if (layer === "obstacles") outputs.set("size", context.header.obstacleRadius);
  if (layer === "predators") outputs.set("size", ownNumbers(context, layer).size);
  return makeProgram(layer, source, outputs);
}

function livingRules(context: Context, layer: LivingLayer): LivingRules {
  const kinds = context.definition.kinds[layer];
  context.at = kinds[0].at;
  const { columns, terms } = stepOf(context, layer);
  const breeds = columns.has(SCRATCH.breeds) || kinds.some(({ caught }) => caught === "replace");
  const step = filing(context, layer, "current", columns);
  // The language adds at most six of its own.
  if (step.searches.length > MAX_SEARCHES + 6) {
    throw new Mistake(
      `The ${layer} need more than ${MAX_SEARCHES} searches in a step.`,
      kinds[0].at,
    );
  }
  return {
    step,
    start: filing(context, layer, "draft", startOf(context, layer)),
    birth: breeds ? filing(context, layer, "draft", birthOf(context, layer)) : undefined,
    terms,
    steeredTurn: steeredTurn(context, kinds[0].numbers),
  };
}

export function lower(context: Context): Rules {
  const { g, definition, header, geometry } = context;
  const [prey, predators] = LIVING.map((layer) => livingRules(context, layer));
  const fed = feeding(context);
  const feed = fed && makeProgram("predators", "draft", fed);
  const perLayer = <T>(make: (layer: LayerName) => T) =>
    Object.fromEntries(LAYERS.map((layer) => [layer, make(layer)])) as Record<LayerName, T>;
  const file = perLayer((layer) => {
    const position = confine(g, geometry, positionOf(context, boundAgent(g, layer, SELF)));
    return filing(context, layer, "draft", motionColumns({ position, velocity: [] }));
  });
  const heading = unit(g, velocityOf(context, boundAgent(g, "prey", SELF)));
  const polarization = g.min(1, length(g, meanOf(context, populationOf(context, "prey"), heading)));

  const programs = [prey, predators].flatMap(({ step, start, birth }) => [step, start, birth])
    .concat(feed, Object.values(file)).filter((program) => program !== undefined);
  const metrics = [polarization, ...[...definition.metrics.values()].map(({ node }) => node)];
  const wanted = new Set([...programs.flatMap(({ totals }) => totals), ...totalsIn(metrics)]);
  const shares = new Map<Node, Program>();
  for (const total of wanted) {
    if (wanted.size > MAX_TOTALS) {
      const message = `At most ${MAX_TOTALS} numbers may be taken over whole populations.`;
      throw new Mistake(message, context.at);
    }
    const program = makeProgram(total.layer, "current", new Map([[SCRATCH.share, total.args[0]]]));
    shares.set(total, program);
    programs.push(program);
    for (const inner of program.totals) wanted.add(inner);
  }
  const defaults = [...definition.params].map(([name, spec]) =>
    [name, +spec.default || 0] as const
  );
  const usual = boundsOf(evaluatorOf(new Map(defaults)), () => undefined);
  const sizes = programs.flatMap((
    { nodes, searches },
  ) => [nodes, ...searches.map(({ body }) => body)]);
  if (sizes.reduce((sum, { length }) => sum + length, 0) > 2 * MAX_OPERATIONS) {
    const message = `The model comes to more than ${MAX_OPERATIONS} operations.`;
    throw new Mistake(`${message} Make its rules shorter.`, context.at);
  }
  return {
    ...{ definition, header, prey, predators, file, feed, polarization, shares, programs },
    columns: perLayer((layer) => columnsOf(context, layer)),
    usualRadius: (radius) => usual(radius)[1],
    strikeRange: strikeRange(context, definition.kinds.predators[0].numbers),
  };
}
