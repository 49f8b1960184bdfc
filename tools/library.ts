import { join } from "node:path";
import { bundle, ROOT, type Target } from "./targets.ts";

/** The declarations of the package's entries, by their paths in `dist/`. */
async function declarations(): Promise<Map<string, Uint8Array>> {
  const folder = await Deno.makeTempDir({ prefix: "hoik-types-" });
  const files = new Map<string, Uint8Array>();
  const gather = async (path: string): Promise<void> => {
    for await (const { name, isDirectory } of Deno.readDir(join(folder, path))) {
      if (isDirectory) await gather(join(path, name));
      if (!name.endsWith(".d.ts")) continue;
      const text = (await Deno.readTextFile(join(folder, path, name)))
        .replace(/^\/\/\/ <amd-module .*\n/m, "")
        .replace(/("\.\.?\/[^"]+)\.ts"/g, '$1.js"');
      files.set(join(ROOT, "dist/lib/types", path, name), new TextEncoder().encode(text));
    }
  };
  try {
    const args = [
      "transpile",
      "--declaration",
      "--outdir",
      folder,
      "shared/mod.ts",
      "client/mod.ts",
    ];
    const { success, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: ROOT })
      .output();
    if (!success) throw new Error(`Cannot declare the types:\n${new TextDecoder().decode(stderr)}`);
    await gather(".");
    return files;
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

/** What the package exports. Only packing needs it, so it is built only when it is named. */
export const LIBRARY: Target = {
  name: "library",
  sources: ["client", "shared", "tools", "package.json"],
  async make() {
    const code = await bundle({
      entryPoints: [
        { in: "shared/mod.ts", out: "engine" },
        { in: "client/mod.ts", out: "client" },
        { in: "client/node.ts", out: "client_node" },
      ],
      outdir: "dist/lib",
      splitting: true,
      external: ["ws"],
      target: "es2022",
    });
    return new Map([...code, ...await declarations()]);
  },
};
