/** What the form's fields start with, from a model's schema alone. */
import type { ModelInfo } from "../../../shared/engine/model.ts";
import type { NumberSpec } from "../../../shared/engine/params.ts";
import { sourceIn } from "../../kit/model_files.ts";
import { type Design, designIn, type Flag, type Kind } from "../design.ts";
import { fileInfo } from "../model_file.ts";

export function numericNames({ params }: ModelInfo): string[] {
  return Object.keys(params).filter((name) => params[name].kind !== "choice");
}

/** All that the schema allows, as `LOW:HIGH`. */
export function wholeRange({ params }: ModelInfo, name: string): string {
  const { min, max } = params[name] as NumberSpec;
  return `${min}:${max}`;
}

/** Around the default. A count or a size starts at half of it, since none at all shows nothing. */
function spanOf({ kind, min, max, live, default: usual }: NumberSpec): [number, number] {
  const round = (value: number) => kind === "integer" ? Math.round(value) : +value.toPrecision(3);
  const high = usual > min ? round(2 * usual) : Math.max(min + 1, round(max / 10));
  return [live ? min : Math.max(min, round(usual / 2)), Math.min(max, high)];
}

/** As `LOW:HIGH`. */
export function suggestRange({ params }: ModelInfo, name: string): string {
  return spanOf(params[name] as NumberSpec).join(":");
}

/** Every option of a choice, or for a number its range or five values from it. */
export function suggestValues(model: ModelInfo, name: string, ranged: boolean): string {
  const spec = model.params[name];
  if (spec.kind === "choice") return spec.options.join(",");
  if (ranged) return suggestRange(model, name);
  const [low, high] = spanOf(spec);
  const between = [0.25, 0.5, 0.75].map((share) => low + share * (high - low))
    .map((value) => spec.kind === "integer" ? Math.round(value) : +value.toPrecision(3));
  return [...new Set([low, ...between, high])].join(",");
}

/**
 * A small design that runs as it stands, if the model has a number to vary.
 *
 * @param source The text of a model file.
 */
export function startingDesign(kind: Kind, model: ModelInfo, source?: string): Design {
  const { id, params, metrics, evolution } = model;
  const names = numericNames(model).sort((a, b) => Number(params[b].live) - Number(params[a].live));
  const own: Flag[] = [
    ...names.slice(0, 2).map((name): Flag => ["gene", `${name}=${suggestRange(model, name)}`]),
    ...metrics.slice(0, 1).map(({ name }): Flag => ["metric", name]),
    ["steps", "300"],
  ];
  const varied = names.slice(0, 1)
    .map((name): Flag => ["vary", `${name}=${suggestValues(model, name, false)}`]);
  const flags: Flag[] = kind === "sweep"
    ? [...varied, ["seeds", "5"], ["steps", "1000"]]
    : [...evolution ? [] : own, ["population", "16"], ["generations", "10"]];
  return { kind, flags: [source === undefined ? ["model", id] : ["source", source], ...flags] };
}

/** A first design for a model file. If that does not compile, the form says why. */
export function fileDesign(kind: Kind, source: string): Design {
  const model = fileInfo(source);
  return model ? startingDesign(kind, model, source) : { kind, flags: [["source", source]] };
}

/** The design in a fragment, or a first one if that carries only a model file, or else null. */
export function linkedDesign(fragment: string): Design | null {
  const source = sourceIn(fragment);
  return designIn(fragment) ?? (source === null ? null : fileDesign("sweep", source));
}
