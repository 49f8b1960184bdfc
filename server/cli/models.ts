import type { ModelInfo } from "../../shared/engine/model.ts";
import type { ParamSpec } from "../../shared/engine/params.ts";
import { findModel, MODELS } from "../../shared/models/registry.ts";
import type { Command } from "./command.ts";
import { columns, print } from "./output.ts";

function range(spec: ParamSpec): string {
  if (spec.kind === "choice") return spec.options.join("|");
  return `${spec.min} to ${spec.max} ${spec.unit}`.trimEnd();
}

/** The default, and after it any that an option of a choice brings. */
function defaults(spec: ParamSpec): string {
  const others = Object.entries((spec.kind !== "choice" && spec.defaultBy?.values) || {});
  return [spec.default, ...others.map(([option, value]) => `(${option}: ${value})`)].join(" ");
}

function describe({ id, title, summary, credit, params, presets, metrics }: ModelInfo): string {
  const rows = Object.entries(params).map(([name, spec]) => [
    spec.live ? name : `${name} *`,
    defaults(spec),
    range(spec),
    spec.help,
  ]);
  return [
    `${id}: ${title}\n${summary}\nCredit: ${credit}`,
    `Parameters (* fixed once an arena runs):\n${
      columns([["NAME", "DEFAULT", "RANGE", ""], ...rows])
    }`,
    `Presets:\n${columns(Object.entries(presets).map(([name, { help }]) => [name, help]))}`,
    `Metrics:\n${columns(metrics.map(({ name, help }) => [name, help]))}`,
  ].join("\n\n");
}

export const modelsCommand: Command = {
  name: "models",
  summary: "List the models with their parameters, presets and metrics.",
  argument: "MODEL",
  flags: { json: { help: "Print the list as JSON." } },
  examples: ["hoik models", "hoik models hoik --json"],
  run(given) {
    const models = given.argument === undefined ? MODELS : [findModel(given.argument)];
    const infos = models.map(({ info }) => info);
    print(given.has("json") ? JSON.stringify(infos) : infos.map(describe).join("\n\n\n"));
  },
};
