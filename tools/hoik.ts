/**
 * Builds what is stale, then runs the `hoik` command in the folder that the task was called from.
 *
 * In a task, `deno` is the launcher of the npm package, which passes no signal on. So the tasks
 * that serve ask it for the path of the program itself, and start that.
 */
import { offerBrowser } from "../server/cli/browser_launcher.ts";
import { ENDING_SIGNALS, ignoreHangUpIfDetached } from "../server/cli/signals.ts";
import { build, spawnHoik } from "./launch.ts";

ignoreHangUpIfDetached();
if (!await build()) Deno.exit(1);
const hoik = spawnHoik(Deno.args, offerBrowser(Deno.args));
for (const signal of ENDING_SIGNALS) {
  // On Windows the console sends Ctrl-C to the command too, and `kill` would allow it no goodbye.
  Deno.addSignalListener(signal, () => Deno.build.os === "windows" || hoik.kill(signal));
}
Deno.exit((await hoik.status).code);
