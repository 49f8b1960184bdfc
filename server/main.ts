/** The `hoik` command. */
import { InputError } from "../shared/engine/errors.ts";
import { dispatch } from "./cli/dispatch.ts";
import { ignoreHangUpIfDetached } from "./cli/signals.ts";
import { log, logsJson } from "./log.ts";

ignoreHangUpIfDetached();
try {
  await dispatch(Deno.args);
  Deno.exit(0);
} catch (error) {
  // A reader such as `head` may close the pipe early, which is no failure.
  if (error instanceof Deno.errors.BrokenPipe) Deno.exit(0);
  const message = error instanceof Error ? error.message : String(error);
  if (logsJson()) log.error(message);
  else console.error(message);
  Deno.exit(error instanceof InputError ? 2 : 1);
}
