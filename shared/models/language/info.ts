/** Describes a model file as the built-in models describe themselves. */
import { CATCHES, POLARIZATION } from "../../engine/flocking/describe.ts";
import { type ChannelSpec, FILE_MODEL, type ModelInfo } from "../../engine/model.ts";
import type { Style } from "../../engine/style.ts";
import { KIND } from "./check/agents.ts";
import { labelOf } from "./check/declarations.ts";
import { countName } from "./check/definition.ts";
import { PLACED } from "./check/file.ts";
import { LIVING, type LivingLayer } from "./ir/program.ts";
import { MODEL_OPTIONS } from "./check/header.ts";
import type { Rules } from "./lower/rules.ts";
import { COLOURS, SCENES } from "./scenes.ts";

/** The numbers of a prey's state that the page draws, if it has them, with the steps they go in. */
const DRAWN_STATE: Readonly<Record<string, number>> = { alarm: 1 / 16, isolated: 1 };
/** Sizes travel in so many parts of the world's usual side. */
const SIZE_PARTS = 2000;

function styleOf({ header, definition: { kinds } }: Rules): Style {
  const { style } = SCENES[header.scene];
  const palette = Object.values(COLOURS);
  const groupsOf = (layer: LivingLayer) =>
    kinds[layer].map(({ name = "", colour, index }) => ({
      name: labelOf(name),
      colour: colour ?? palette.at(layer === "prey" ? index : -1 - index)!,
    }));
  const [prey, predator] = LIVING.map((layer) => kinds[layer][0].colour);
  return {
    ...style,
    ...prey !== undefined && { colourBy: "plain" },
    ...kinds.prey.length > 1 && { colourBy: "group", groups: groupsOf("prey") },
    ...kinds.predators.length > 1 && { predatorGroups: groupsOf("predators") },
    colours: {
      ...style.colours,
      prey: prey ?? style.colours.prey,
      predator: predator ?? style.colours.predator,
    },
  };
}

function channelsOf({ header, columns }: Rules): ModelInfo["channels"] {
  const size = header.side / SIZE_PARTS;
  const among = (names: readonly string[], steps: Record<string, number>): ChannelSpec[] =>
    Object.entries(steps).filter(([name]) => names.includes(name))
      .map(([name, step]) => ({ name, step }));
  return {
    prey: among(columns.prey, { [KIND]: 1, ...DRAWN_STATE }),
    predators: among(columns.predators, { size, target: 1, misses: 1, [KIND]: 1 }),
    obstacles: among(columns.obstacles, { size }),
  };
}

export function infoOf(rules: Rules): ModelInfo {
  const { header, definition } = rules;
  const { kinds, params, presets, metrics, terms } = definition;
  const { title, summary, credit, stepsPerSecond, geometry: { dimensions } } = header;
  const counts = LIVING.flatMap((layer) =>
    kinds[layer].map((kind) => countName(definition, layer, kind))
  );
  const own = [...params.keys()].filter((name) =>
    !(MODEL_OPTIONS as readonly string[]).includes(name)
  );
  const [prey, predator] = LIVING.map((layer) =>
    [...terms[layer]].map(([name, sentence]) => ({ name, label: labelOf(name), sentence }))
  );
  return {
    ...{ id: FILE_MODEL, title, summary, credit, stepsPerSecond, dimensions },
    nouns: SCENES[header.scene].nouns,
    style: styleOf(rules),
    params: Object.fromEntries(
      [...counts, ...own, ...params.keys()].map((name) => [name, params.get(name)!]),
    ),
    ...params.has(PLACED) && { predatorOption: PLACED },
    presets: Object.fromEntries(
      [...presets].map(([name, { help, params }]) => [name, { help, params }]),
    ),
    metrics: [POLARIZATION, ...[...metrics.values()].map(({ spec }) => spec), CATCHES],
    channels: channelsOf(rules),
    rules: { prey, predator },
  };
}
