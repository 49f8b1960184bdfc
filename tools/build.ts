/** Builds whatever is stale in `dist/`, or only the targets named. Says nothing unless it fails. */
import { buildStale } from "./targets.ts";

await buildStale(Deno.args);
