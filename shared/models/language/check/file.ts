/** Checks a whole file. */
import { InputError } from "../../../engine/errors.ts";
import { choice, fixed, integer, readParams } from "../../../engine/params.ts";
import { LIVING, type LivingLayer } from "../ir/program.ts";
import { Mistake, type Span } from "../source_error.ts";
import { Context } from "./context.ts";
import { claimName, labelOf } from "./declarations.ts";
import { countName } from "./definition.ts";
import { Evaluator } from "./evaluator.ts";
import { declareKind, MOST_OF } from "./kinds.ts";
import { parseSource } from "./parse.ts";
import { populationOf, total } from "./populations.ts";
import { number } from "./values.ts";

/** With several kinds of predator, this parameter is the kind that a player places. */
export const PLACED = "placed";

/** Gives each kind the parameter for its count, and among several also a metric. */
function declareCounts(context: Context, layer: LivingLayer): void {
  const { definition } = context;
  const kinds = definition.kinds[layer];
  for (const kind of kinds) {
    const name = countName(definition, layer, kind);
    if (name === undefined) {
      const call = layer === "prey" ? "prey" : "predator";
      throw new Mistake(
        `Among several kinds, each has a name: const name = ${call}(...).`,
        kind.at,
      );
    }
    if (kinds.length > 1) claimName(context, name, kind.at);
    const help = `${labelOf(name)} at the start.`;
    definition.params.set(name, fixed(integer(kind.count, 0, MOST_OF[layer], "", help)));
    if (kinds.length === 1) continue;
    const spec = {
      name: `${name}Count`,
      label: labelOf(name),
      help: "How many there are.",
      live: true,
    };
    if (definition.metrics.has(spec.name) || definition.params.has(spec.name)) continue;
    const node = total(context, populationOf(context, layer, kind.index), "totalSum", 1);
    definition.metrics.set(spec.name, { spec, node });
  }
}

/** Throws a `Mistake`. The functions of the kinds are checked when they are lowered. */
export function checkFile(source: string): Context {
  const context = new Context();
  const { g, definition } = context;
  const { kinds, params, presets } = definition;
  new Evaluator(context).file(parseSource(source));
  const end: Span = { start: source.trimEnd().length, end: source.length };
  if (kinds.prey.length === 0) {
    throw new Mistake("A model needs prey. Add prey({ count: 200 }).", end);
  }
  if (kinds.predators.length === 0) {
    const entries = new Map([["count", { value: number(g.constant(0)), at: end, key: end }]]);
    declareKind(context, "predators", [{ value: { type: "options", entries }, at: end }], end);
  }
  for (const layer of LIVING) declareCounts(context, layer);
  if (kinds.predators.length > 1) {
    const names = kinds.predators.map(({ name }) => name!);
    params.set(PLACED, choice(names, "The kind of a predator that is placed."));
  }
  for (const [name, preset] of presets) {
    try {
      presets.set(name, {
        ...preset,
        params: readParams(Object.fromEntries(params), preset.params),
      });
    } catch (error) {
      throw error instanceof InputError ? new Mistake(error.message, preset.at) : error;
    }
  }
  return context;
}
