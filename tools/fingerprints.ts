/** Fingerprints the code of each model and of each kind of lab task, for `task_code.ts`. */
import { createHash } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import type { BuildOptions, Plugin } from "esbuild";

export const FINGERPRINTS_FILE = "shared/lab/fingerprints.gen.ts";
const KINDS_FILE = "shared/lab/task_kinds.ts";
/** It calls a task, and makes JSON of the result. */
const EXECUTOR_FILE = "shared/lab/executor.ts";

/** A task reaches its model through the registry, which would bring in every other model. */
const withoutRegistry: Plugin = {
  name: "without-registry",
  setup(build) {
    build.onResolve(
      { filter: /\/registry\.ts$/ },
      ({ path, resolveDir }) =>
        /[\\/]models[\\/]registry\.ts$/.test(join(resolveDir, path))
          ? { path: "registry", external: true }
          : undefined,
    );
  },
};

/** Each file bundled alone, without types, comments, layout and unused code. */
async function bundles(root: string, files: readonly string[], options: BuildOptions) {
  const esbuild = await import("esbuild");
  return esbuild.build({
    ...options,
    absWorkingDir: root,
    entryPoints: files.map((file, at) => ({ in: file, out: String(at) })),
    outdir: ".",
    bundle: true,
    format: "esm",
    minifyWhitespace: true,
    legalComments: "none",
    logLevel: "warning",
    plugins: [withoutRegistry],
    metafile: true,
    write: false,
  });
}

/** The file that defines each kind of task, by the kind's name. */
async function kindFiles(root: string, options: BuildOptions): Promise<Map<string, string>> {
  const load = (file: string) => import(pathToFileURL(join(root, file)).href);
  const kinds: { name: string }[] = (await load(KINDS_FILE)).TASK_KINDS;
  const { metafile } = await bundles(root, [KINDS_FILE], options);
  const files = new Map<string, string>();
  // A file is listed after those that it imports, so the first to export a kind defines it.
  for (const file of Object.keys(metafile.inputs).filter((one) => one.startsWith("shared/"))) {
    const exported = Object.values(await load(file));
    for (const kind of kinds) {
      if (!files.has(kind.name) && exported.includes(kind)) files.set(kind.name, file);
    }
  }
  // One that no file exports is taken to depend on all of them.
  return new Map(kinds.map(({ name }) => [name, files.get(name) ?? KINDS_FILE]));
}

/**
 * The text of `FINGERPRINTS_FILE`. The kernels must have been compiled.
 *
 * @param options Those that the product's own bundles are resolved with.
 */
export async function fingerprintsModule(root: string, options: BuildOptions): Promise<string> {
  const models = new Map(
    readdirSync(join(root, "shared/models")).sort()
      .map((id) => [id, `shared/models/${id}/mod.ts`] as const)
      .filter(([, file]) => existsSync(join(root, file))),
  );
  try {
    const kinds = await kindFiles(root, options);
    const files = [...new Set([EXECUTOR_FILE, ...models.values(), ...kinds.values()])];
    const { outputFiles } = await bundles(root, files, options);
    const code = new Map(
      outputFiles.map(({ path, text }) => [files[parseInt(relative(root, path))], text]),
    );
    const table = (of: Map<string, string>, common = "") =>
      JSON.stringify(Array.from(of, ([name, file]) => [
        name,
        createHash("sha256").update(common + code.get(file)).digest("hex").slice(0, 32),
      ]));
    const declare = (name: string, entries: string) =>
      `export const ${name}: ReadonlyMap<string, string> = new Map(${entries});\n`;
    return `// Built from the models and the lab's tasks by "deno task build".\n` +
      declare("MODEL_CODE", table(models)) +
      declare("KIND_CODE", table(kinds, code.get(EXECUTOR_FILE)));
  } finally {
    await (await import("esbuild")).stop();
  }
}
