import type { ModelInfo } from "../../shared/engine/model.ts";
import { defaultsOf, rangeOf } from "../../shared/engine/params.ts";
import { modelOf, MODELS } from "../../shared/models/registry.ts";
import { columns, print, printable } from "../output.ts";
import type { Command } from "./command.ts";
import { readModelWord } from "./model_flag.ts";

function describe({ id, title, summary, credit, params, presets, metrics }: ModelInfo): string {
  const rows = Object.entries(params).map(([name, spec]) => [
    spec.live ? name : `${name} *`,
    defaultsOf(spec),
    rangeOf(spec),
    spec.help,
  ]);
  const named = Object.entries(presets).map(([name, { help }]) => [name, help]);
  return [
    [`${id}: ${title}`, summary, credit && `Credit: ${credit}`].filter(Boolean).join("\n"),
    `Parameters (* fixed once an arena runs):\n${
      columns([["NAME", "DEFAULT", "RANGE", ""], ...rows])
    }`,
    ...named.length > 0 ? [`Presets:\n${columns(named)}`] : [],
    `Metrics:\n${columns(metrics.map(({ name, help }) => [name, help]))}`,
  ].join("\n\n");
}

export const modelsCommand: Command = {
  name: "models",
  summary: "List the models with their parameters, presets and metrics.",
  argument: "ID|FILE",
  flags: { json: { help: "Print the list as JSON." } },
  examples: ["hoik models", "hoik models hoik --json", "hoik models fish.flock"],
  run(given) {
    const models = given.argument === undefined ? MODELS : [modelOf(readModelWord(given.argument))];
    const infos = models.map(({ info }) => info);
    if (given.has("json")) return print(JSON.stringify(infos));
    print(infos.map(describe).join("\n\n\n").replace(/.+/g, printable));
  },
};
