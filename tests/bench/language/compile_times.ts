/** Runs in a page as in Deno. */
import { defaultParams } from "../../../shared/engine/params.ts";
import { compileModel } from "../../../shared/models/language/mod.ts";

/** The milliseconds from each text to the end of its first step, by when its kernel is compiled. */
export function compileTimes(sources) {
  return sources.map((source) => {
    const start = performance.now();
    const model = compileModel(source);
    model.create(defaultParams(model.info.params), 1).step();
    return performance.now() - start;
  });
}

if (import.meta.main) {
  console.log(JSON.stringify(compileTimes(await new Response(Deno.stdin.readable).json())));
}
