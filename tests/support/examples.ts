/** The model files in examples/models. */
import { modelOf, MODELS } from "../../shared/models/registry.ts";

const FOLDER = new URL("../../examples/models/", import.meta.url);

/** Each one's text, by its file's name. */
export const EXAMPLES = Object.fromEntries(
  [...Deno.readDirSync(FOLDER)].map(({ name }) => name).filter((name) => name.endsWith(".flock"))
    .sort().map((name) => [name, Deno.readTextFileSync(new URL(name, FOLDER))]),
);

/** The built-in models, and the examples that have one kind of prey. */
export const NAMED_MODELS = new Map([
  ...MODELS.map((model) => [model.info.id, model]),
  ...Object.entries(EXAMPLES).map(([name, source]) => [name, modelOf({ source })])
    .filter(([, { info }]) => "prey" in info.params),
]);

/** A built-in model and the example of its name, each with what a request needs to name it. */
export function withExample(model) {
  return [[model, { model }], [`${model}.flock`, { source: EXAMPLES[`${model}.flock`] }]];
}
