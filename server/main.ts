/** The `hoik` command. */
import { InputError } from "../shared/engine/errors.ts";
import { dispatch } from "./cli/dispatch.ts";

try {
  await dispatch(Deno.args);
  Deno.exit(0);
} catch (error) {
  // A reader such as `head` may close the pipe early, which is no failure.
  if (error instanceof Deno.errors.BrokenPipe) Deno.exit(0);
  console.error(error instanceof Error ? error.message : error);
  Deno.exit(error instanceof InputError ? 2 : 1);
}
