/**
 * Builds whatever is stale in `dist/`, or only the targets named. `library` adds what the package
 * exports to all the rest. Says nothing unless it fails.
 */
import { LIBRARY } from "./library.ts";
import { buildStale, TARGETS } from "./targets.ts";

const all = [...TARGETS, LIBRARY];
const names = all.map(({ name }) => name);
const unknown = Deno.args.find((name) => !names.includes(name));
if (unknown !== undefined) {
  console.error(`There is no target "${unknown}": expected one of ${names.join(", ")}.`);
  Deno.exit(2);
}

try {
  await (Deno.args.includes(LIBRARY.name) ? buildStale([], all) : buildStale(Deno.args));
} catch (error) {
  // esbuild has printed its own errors, with their places in the source.
  if (error instanceof Error && "errors" in error) Deno.exit(1);
  throw error;
}
