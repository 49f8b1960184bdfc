/** Runs `hoik serve` with the arguments given, and rebuilds and restarts it at each change. */
import { join } from "node:path";
import { ENDING_SIGNALS } from "../server/cli/signals.ts";
import { build, spawnHoik } from "./launch.ts";
import { ROOT } from "./targets.ts";

/** An editor's save is several events. */
const SETTLE_MS = 100;

let server: Deno.ChildProcess | undefined;
let work: Promise<void> = Promise.resolve();
let timer: ReturnType<typeof setTimeout> | undefined;

async function stop(): Promise<void> {
  try {
    server?.kill();
  } catch { /* It has ended already. */ }
  await server?.status;
}

/** A build that fails leaves the last good server running. */
async function restart(): Promise<void> {
  if (!await build()) {
    return console.error("The build failed. Waiting for a change.");
  }
  await stop();
  server = spawnHoik(["serve", ...Deno.args]);
}

const watcher = Deno.watchFs(["client", "server", "shared"].map((folder) => join(ROOT, folder)));
for (const signal of ENDING_SIGNALS) {
  Deno.addSignalListener(signal, () => work = work.then(stop).then(() => Deno.exit(0)));
}
work = restart();
for await (const { kind, paths } of watcher) {
  if (kind === "access" || paths.every((path) => path.includes(".gen.ts"))) continue;
  clearTimeout(timer);
  timer = setTimeout(() => work = work.then(restart), SETTLE_MS);
}
