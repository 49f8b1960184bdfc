/** Explains one agent, by interpreting its terms. */
import { TAU } from "../../../engine/math.ts";
import type { Inspection } from "../../../engine/model.ts";
import { KIND } from "../check/agents.ts";
import { type Node, reductionOf } from "../ir/graph.ts";
import { Interpreter } from "../ir/interpreter.ts";
import { type LivingLayer, POSITION } from "../ir/program.ts";
import { MAX_VALUE } from "../limits.ts";
import type { Machine } from "./machine.ts";

/** The most neighbours that an inspection lists. */
const MAX_LISTED = 64;

function notesOn({ rules, layers }: Machine, layer: LivingLayer, row: number): string[] {
  const { kinds, state } = rules.definition;
  const read = (column: string) => layers[layer].current(column)[row];
  const notes = kinds[layer].length > 1
    ? [`It is one of the ${kinds[layer][read(KIND)].name}.`]
    : [];
  const { initial } = kinds[layer][kinds[layer].length > 1 ? read(KIND) : 0];
  const values = [...state[layer]].filter(([, { columns }]) => initial.has(columns[0]))
    .map(([name, { type, columns }]) => {
      const parts = columns.map((column) => +read(column).toPrecision(3));
      const shown = type === "vector"
        ? `(${parts.join(", ")})`
        : type === "truth"
        ? parts[0] > 0
        : parts[0];
      return `${name} = ${shown}`;
    });
  if (values.length > 0) notes.push(`Its state: ${values.join(", ")}.`);
  if (layer === "predators" && read("rest") > 0) {
    notes.push(`It rests for ${read("rest")} more steps.`);
  }
  return notes;
}

export function inspect(machine: Machine, layer: LivingLayer, row: number): Inspection {
  const { rules, memory, layers } = machine;
  const { step, terms } = rules[layer];
  machine.prepare(step.totals);
  /** The rows that each reducer took in, or for a pick the one that it picked. */
  const members = new Map<Node, number[]>();
  const interpreter = new Interpreter(memory, (reducer, rows) => members.set(reducer, rows));
  interpreter.focus("current", row);
  const plain = (parts: readonly number[]) =>
    Object.fromEntries(parts.map((part, axis) => [POSITION[axis], part])) as {
      x: number;
      y: number;
    };
  const forces = [...terms].map(([rule, term]) => {
    const parts = term.map((part) => interpreter.value(part));
    return { rule, ...plain(parts.map((part) => Math.abs(part) <= MAX_VALUE ? part : 0)) };
  });

  const seen = { prey: new Set<number>(), predators: new Set<number>() };
  const views = { prey: { radius: 0, angle: TAU }, predators: { radius: 0, angle: TAU } };
  for (const [reducer, rows] of members) {
    const { radius, origin } = reductionOf(reducer);
    if (reducer.op === "kth" || reducer.layer === "obstacles" || origin[0].op !== "field") continue;
    for (const row of rows) seen[reducer.layer].add(layers[reducer.layer].table.id[row]);
    const angle = rules.definition.views.get(reducer);
    if (interpreter.value(radius) <= views[reducer.layer].radius) continue;
    views[reducer.layer] = {
      radius: interpreter.value(radius),
      angle: angle === undefined ? TAU : Math.max(0, Math.min(TAU, interpreter.value(angle) || 0)),
    };
  }
  const [prey, predators] = [seen.prey, seen.predators]
    .map((ids) => [...ids].sort((a, b) => a - b).slice(0, MAX_LISTED));
  const axes = POSITION.slice(0, rules.header.geometry.dimensions);
  return {
    ...plain(axes.map((name) => layers[layer].current(name)[row])),
    vision: views.prey.radius > 0 ? views.prey : views.predators,
    neighbours: { prey, predators },
    neighbourCount: seen.prey.size + seen.predators.size,
    forces,
    notes: notesOn(machine, layer, row),
  };
}
