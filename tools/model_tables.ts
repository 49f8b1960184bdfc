/** Writes the generated parts of the docs, from the models' schemas and the language's words. */
import { join } from "node:path";
import { type HazardParams, hazardSchema } from "../shared/engine/flocking/params.ts";
import type { ModelInfo } from "../shared/engine/model.ts";
import { defaultsOf, type NumberSpec, rangeOf } from "../shared/engine/params.ts";
import { VOCABULARY, type Word } from "../shared/models/language/vocabulary.ts";
import { findModel, MODELS } from "../shared/models/registry.ts";
import { ROOT } from "./targets.ts";

export const MODELS_PAGE: string = join(ROOT, "docs/reference/models.md");
export const LANGUAGE_PAGE: string = join(ROOT, "docs/reference/language.md");

const BLOCK =
  /(<!-- tables of (\w+) -->\n\n<!-- deno-fmt-ignore-start -->\n)[^]*?(<!-- deno-fmt-ignore-end -->)/g;

/** The parameters that a model gets with the stock predator. One table gives them for all. */
const STOCK = hazardSchema({} as HazardParams, "");

function hasStockPredator({ params }: ModelInfo): boolean {
  return Object.entries(STOCK).every(([name, { help }]) => {
    const spec = params[name];
    return spec?.help === help && spec.kind !== "choice" && spec.live && spec.min === 0 &&
      spec.max === 4 * spec.default;
  });
}

function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function stockTable(): string {
  const models = MODELS.map(({ info }) => info).filter(hasStockPredator);
  const rows = Object.entries(STOCK).map(([name, { help }]) => [
    `\`${name}\``,
    help,
    ...models.map(({ params }) => params[name] as NumberSpec)
      .map((spec) => `${spec.default} ${spec.unit}`.trimEnd()),
  ]);
  return table(["Parameter", "Meaning", ...models.map(({ id }) => `\`${id}\``)], rows);
}

function tablesOf(info: ModelInfo): string {
  const { id, presets } = info;
  const stock = hasStockPredator(info) ? [...Object.keys(STOCK), "catches"] : [];
  const params = Object.entries(info.params).filter(([name]) => !stock.includes(name));
  const metrics = info.metrics.filter(({ name }) => !stock.includes(name));
  const described = (name: string, { help }: { help: string }) => [`\`${name}\``, help];
  const rows = params.map(([name, spec]) => [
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

function wordTables(): string {
  const placeOf = ({ after, within }: Word) =>
    after
      ? `After the dot of: ${after.join(", ")}`
      : within
      ? `Option of: ${within.join(", ")}`
      : "Word";
  return [...Map.groupBy(VOCABULARY, placeOf)].map(([place, words]) =>
    table([place, "Meaning"], words.map(({ signature, help }) => [`\`${signature}\``, help]))
  ).join("\n\n");
}

const OTHER_TABLES: Readonly<Record<string, () => string>> = {
  stock: stockTable,
  words: wordTables,
};

/** A page with its tables as the code has them now. */
export function withFreshTables(page: string): string {
  return page.replace(
    BLOCK,
    (_, open, id, close) => {
      const tables = OTHER_TABLES[id]?.() ?? tablesOf(findModel(id).info);
      return `${open}\n${tables}\n\n${close}`;
    },
  );
}

if (import.meta.main) {
  for (const page of [MODELS_PAGE, LANGUAGE_PAGE]) {
    Deno.writeTextFileSync(page, withFreshTables(Deno.readTextFileSync(page)));
  }
}
