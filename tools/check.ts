/** Checks formatting, lint and types. `shared/` is checked both as server and as browser code. */
import { filesIn, isTypeScript } from "./files.ts";
import { succeeds } from "./programs.ts";
import { ROOT } from "./targets.ts";

const sources = (...folders: string[]): string[] => filesIn(...folders).filter(isTypeScript);
const deno = (args: string[]): Promise<boolean> => succeeds(Deno.execPath(), args, { cwd: ROOT });

// The build comes first, since it generates some of the source.
if (!await deno(["run", "-A", "--quiet", "tools/build.ts"])) Deno.exit(1);

/** The client's entry for Node, which no browser loads. */
const NODE_ENTRY = "client/node.ts";
const CHECKS: Record<string, string[]> = {
  "format": ["fmt", "--check", "--quiet"],
  "lint": ["lint", "--quiet"],
  "types for Deno": ["check", "--quiet", NODE_ENTRY, ...sources("server", "shared", "tools")],
  "types for browsers": [
    ...["check", "--quiet", "--config", "tools/browser.deno.json"],
    ...sources("client", "shared").filter((path) => path !== NODE_ENTRY),
  ],
};

for (const [name, args] of Object.entries(CHECKS)) {
  const passed = await deno(args);
  console.log(`${name}: ${passed ? "ok" : "FAILED"}`);
  if (!passed) Deno.exitCode = 1;
}
