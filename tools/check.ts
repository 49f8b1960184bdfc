/** Checks formatting, lint and types. `shared/` is checked both as server and as browser code. */
import { join } from "node:path";
import project from "../deno.json" with { type: "json" };
import manifest from "../package.json" with { type: "json" };
import { filesIn, isTypeScript } from "./files.ts";
import { build } from "./launch.ts";
import { succeeds } from "./programs.ts";
import { ROOT } from "./targets.ts";

const sources = (...folders: string[]): string[] => filesIn(...folders).filter(isTypeScript);
const deno = (args: string[]): Promise<boolean> => succeeds(Deno.execPath(), args, { cwd: ROOT });

/** Deno reads package.json only beside its main configuration, so this one repeats the versions. */
async function writeBrowserConfig(): Promise<string> {
  const packages = Object.entries({ ...manifest.dependencies, ...manifest.devDependencies });
  const config = {
    lock: false,
    imports: Object.fromEntries(
      packages.map(([name, version]) => [name, `npm:${name}@${version}`]),
    ),
    compilerOptions: {
      ...project.compilerOptions,
      lib: ["esnext", "dom", "dom.iterable"],
      types: [],
    },
  };
  const path = join(ROOT, "dist", "browser.deno.json");
  await Deno.writeTextFile(path, JSON.stringify(config));
  return path;
}

// The build comes first, since it generates some of the source.
if (!await build()) Deno.exit(1);

/** The client's entry for Node, which no browser loads. */
const NODE_ENTRY = "client/node.ts";
const CHECKS: Record<string, string[]> = {
  "format": ["fmt", "--check"],
  "lint": ["lint", "--quiet"],
  "types for Deno": [
    "check",
    "--quiet",
    NODE_ENTRY,
    ...sources("server", "shared", "tools", "examples"),
  ],
  "types for browsers": [
    ...["check", "--quiet", "--config", await writeBrowserConfig()],
    ...sources("client", "shared").filter((path) => path !== NODE_ENTRY),
  ],
};

for (const [name, args] of Object.entries(CHECKS)) {
  const passed = await deno(args);
  console.log(`${name}: ${passed ? "ok" : "FAILED"}`);
  if (!passed) Deno.exitCode = 1;
}
