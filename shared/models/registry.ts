import { InputError, quote, unknownName } from "../engine/errors.ts";
import { FILE_MODEL, type Model, type ModelLibrary, type ModelRef } from "../engine/model.ts";
import { confusion } from "./confusion/mod.ts";
import { couzin } from "./couzin/mod.ts";
import { escape } from "./escape/mod.ts";
import { fish } from "./fish/mod.ts";
import { hoik } from "./hoik/mod.ts";
import { compileModel } from "./language/mod.ts";
import { murmuration } from "./murmuration/mod.ts";
import { reef } from "./reef/mod.ts";
import { vicsek } from "./vicsek/mod.ts";
import { yard } from "./yard/mod.ts";

/** Every built-in model. The first is the default. */
export const MODELS: readonly Model[] = [
  hoik,
  escape,
  fish,
  vicsek,
  yard,
  reef,
  murmuration,
  couzin,
  confusion,
];

/** The model with this id. Throws an `InputError` that suggests a near miss. */
export function findModel(id: string): Model {
  const model = MODELS.find(({ info }) => info.id === id);
  if (model === undefined) throw unknownName("model", id, MODELS.map(({ info }) => info.id));
  return model;
}

/** A server with its usual number of arenas, each with a file of its own, compiles none twice. */
export const MAX_COMPILED_MODELS = 40;
/** By their text, the least recently used first. */
const compiled = new Map<string, Model>();

function fileModel(source: string): Model {
  const model = compiled.get(source) ?? compileModel(source);
  compiled.delete(source);
  compiled.set(source, model);
  if (compiled.size > MAX_COMPILED_MODELS) compiled.delete(compiled.keys().next().value!);
  return model;
}

/**
 * The model that a setup names or holds. Throws an `InputError`, which for a model file that does
 * not compile is a `SourceError`.
 */
export function modelOf({ model, source }: ModelRef): Model {
  if (source === undefined) {
    if (model !== FILE_MODEL) return model === undefined ? MODELS[0] : findModel(model);
    throw new InputError('The model "file" needs "source", the text of a model file.');
  }
  if (typeof source !== "string") {
    throw new InputError(`Cannot read "source": expected text, got ${quote(source)}.`);
  }
  if (model === undefined || model === FILE_MODEL) return fileModel(source);
  throw new InputError(`"source" is a model of its own, so leave out the model ${quote(model)}.`);
}

/** What a setup holds of a model, so that `modelOf` finds it again anywhere. */
export function refOf({ info, source }: Model): ModelRef & { readonly model: string } {
  return source === undefined ? { model: info.id } : { model: info.id, source };
}

/** The built-in models, and any model file. */
export const ALL_MODELS: ModelLibrary = { find: modelOf };
