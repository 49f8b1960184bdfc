import { join } from "node:path";
import { succeeds } from "./programs.ts";
import { ROOT } from "./targets.ts";

const PERMISSIONS = ["net", "read", "write", "env", "sys"].map((name) => `--allow-${name}`);

/** Builds what is stale, and returns whether that worked. The compilers end with their process. */
export function build(): Promise<boolean> {
  return succeeds(Deno.execPath(), ["run", "-A", "--quiet", "tools/build.ts"], { cwd: ROOT });
}

/** Starts the built command as the package does, in the folder that the task was called from. */
export function spawnHoik(
  args: readonly string[],
  env: Record<string, string> = {},
): Deno.ChildProcess {
  const main = join(ROOT, "dist/server/main.js");
  return new Deno.Command(Deno.execPath(), {
    args: ["run", "--quiet", "--no-config", ...PERMISSIONS, main, ...args],
    cwd: Deno.env.get("INIT_CWD"),
    env,
  }).spawn();
}
