/** The released version, as a baseline. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathOf } from "./processes.ts";

export const RELEASE = "a6730a3";

async function run(cwd, program, ...args) {
  const { success, stderr } = await new Deno.Command(program, { args, cwd }).output();
  if (!success) throw new Error(`${program} ${args[0]}: ${new TextDecoder().decode(stderr)}`);
}

/**
 * The built `main.js` of the checkout that `HOIK_RELEASE` names, or else of one that git makes and
 * that goes when this is disposed of.
 */
export async function releaseBuild() {
  const given = Deno.env.get("HOIK_RELEASE");
  const folder = given ?? await Deno.makeTempDir({ prefix: "hoik-release-" });
  const main = join(folder, "dist/server/main.js");
  const remove = () => given ?? Deno.removeSync(folder, { recursive: true });
  try {
    if (given === undefined) {
      await run(folder, "git", "clone", "--quiet", "--no-checkout", pathOf("../.."), ".");
      await run(folder, "git", "checkout", "--quiet", RELEASE);
    }
    if (!existsSync(main)) await run(folder, Deno.execPath(), "task", "build");
  } catch (error) {
    remove();
    throw error;
  }
  return { main, [Symbol.dispose]: remove };
}
