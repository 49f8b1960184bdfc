/** Writes the generated parts of docs/reference/models.md from the models' schemas. */
import { join } from "node:path";
import type { ModelInfo } from "../shared/engine/model.ts";
import { defaultsOf, rangeOf } from "../shared/engine/params.ts";
import { findModel } from "../shared/models/registry.ts";
import { ROOT } from "./targets.ts";

export const MODELS_PAGE: string = join(ROOT, "docs/reference/models.md");

const BLOCK =
  /(<!-- tables of (\w+) -->\n\n<!-- deno-fmt-ignore-start -->\n)[^]*?(<!-- deno-fmt-ignore-end -->)/g;

function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function tablesOf({ id, params, presets, metrics }: ModelInfo): string {
  const described = (name: string, { help }: { help: string }) => [`\`${name}\``, help];
  const rows = Object.entries(params).map(([name, spec]) => [
    `\`${name}\`${spec.live ? "" : " \\*"}`,
    defaultsOf(spec),
    rangeOf(spec),
    spec.help,
  ]);
  return [
    table(["Preset", "What to watch for"], Object.entries(presets).map((e) => described(...e))),
    `<details><summary>Parameters and metrics of <code>${id}</code></summary>`,
    table(["Parameter", "Default", "Range", "Meaning"], rows),
    table(["Metric", "Meaning"], metrics.map((metric) => described(metric.name, metric))),
    "</details>",
  ].join("\n\n");
}

/** The page with each model's tables as the schemas have them now. */
export function withFreshTables(page: string): string {
  return page.replace(
    BLOCK,
    (_, open, id, close) => `${open}\n${tablesOf(findModel(id).info)}\n\n${close}`,
  );
}

if (import.meta.main) {
  Deno.writeTextFileSync(MODELS_PAGE, withFreshTables(Deno.readTextFileSync(MODELS_PAGE)));
}
