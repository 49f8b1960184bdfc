import { unknownName } from "../engine/errors.ts";
import type { Model, ModelLibrary } from "../engine/model.ts";
import { confusion } from "./confusion/mod.ts";
import { couzin } from "./couzin/mod.ts";
import { escape } from "./escape/mod.ts";
import { fish } from "./fish/mod.ts";
import { hoik } from "./hoik/mod.ts";
import { murmuration } from "./murmuration/mod.ts";
import { reef } from "./reef/mod.ts";
import { vicsek } from "./vicsek/mod.ts";
import { yard } from "./yard/mod.ts";

/** Every model. The first is the default. */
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

export const BUILT_IN_MODELS: ModelLibrary = { find: findModel };
