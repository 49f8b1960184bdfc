import { defaultParams } from "../../../shared/engine/params.ts";
import { compileModel } from "../../../shared/models/language/mod.ts";

const model = compileModel(Deno.readTextFileSync(new URL("./birds.flock", import.meta.url)));

export const RULES = defaultParams(model.info.params);

/** A new world of birds.flock, always the same, after some steps. */
export function fly(steps) {
  const sky = model.create(RULES, 1);
  for (let step = 0; step < steps; step++) sky.step();
  return sky;
}
