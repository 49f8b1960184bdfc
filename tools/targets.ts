import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import type { BuildOptions, Plugin } from "esbuild";
import { readModelText } from "../shared/text/model_text.ts";
import { FINGERPRINTS_FILE, fingerprintsModule } from "./fingerprints.ts";
import { kernelFolders, kernelModule, kernelSources } from "./kernels.ts";
import { noticesFor } from "./notices.ts";

export const ROOT: string = dirname(dirname(fileURLToPath(import.meta.url)));
const DIST = join(ROOT, "dist");

export interface Target {
  readonly name: string;
  /** The files and folders that it is made from. */
  readonly sources: readonly string[];
  /** Whether it generates source that other targets import, and so is built for each of them. */
  readonly generated?: boolean;
  /** Returns its files, by their paths. */
  make(): Promise<Map<string, Uint8Array>>;
}

/** The `main` of jsonc-parser loads its parts in a way that a bundler cannot follow. */
export const RESOLVING: BuildOptions = {
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
};

export async function bundle(options: BuildOptions): Promise<Map<string, Uint8Array>> {
  const esbuild = await import("esbuild");
  try {
    const { outputFiles, metafile } = await esbuild.build({
      absWorkingDir: ROOT,
      bundle: true,
      format: "esm",
      logLevel: "warning",
      ...RESOLVING,
      ...options,
      metafile: true,
      write: false,
    });
    const notices = await noticesFor(Object.keys(metafile.inputs).map((path) => join(ROOT, path)));
    return new Map(outputFiles.map(({ path, contents }) => [path, contents]))
      .set(join(ROOT, options.outdir!, "THIRD_PARTY_NOTICES.txt"), notices);
  } finally {
    await esbuild.stop();
  }
}

/**
 * Oak's npm build brings stand-ins for Deno and `fetch`, and warns on import that its `send()`,
 * which we never call, needs Deno. The bundle runs on Deno, so it gets the real ones, and no warning.
 */
const oakOnDeno: Plugin = {
  name: "oak-on-deno",
  setup(build) {
    build.onLoad({ filter: /oak[\\/]esm[\\/]_dnt\.shims\.js$/ }, () => ({
      contents: "export const dntGlobalThis = globalThis;" +
        "export const { Deno, Blob, crypto, FormData, Headers, Request, Response } = globalThis;",
    }));
    build.onLoad({ filter: /oak[\\/]esm[\\/]send\.js$/ }, async ({ path }) => ({
      contents: (await Deno.readTextFile(path)).replace(/console\.warn\(.*\);/, ""),
    }));
  },
};

const FOR_BROWSERS: BuildOptions = {
  loader: { ".html": "copy", ".svg": "copy" },
  jsx: "automatic",
  jsxImportSource: "preact",
  target: ["es2022", "safari15"],
  minify: true,
};

/** What the server's page and the static site have in common. */
const PAGE_PARTS = [
  { in: "client/style.css", out: "app" },
  { in: "client/icon.svg", out: "icon" },
  { in: "client/replay/table_worker.ts", out: "table_worker" },
  { in: "client/tracks/worker.ts", out: "tracks_worker" },
  { in: "client/lab/lab.css", out: "lab" },
  { in: "client/lab/worker.ts", out: "lab_worker" },
  { in: "client/site/worker.ts", out: "arena_worker" },
  { in: "client/site/edit.ts", out: "edit" },
  { in: "client/editor/edit.css", out: "edit" },
];

const EXAMPLE_MODELS = "examples/models";

/** The editor's gallery, as client/editor/examples.ts expects it. */
function gallery(): Record<string, string> {
  const folder = join(ROOT, EXAMPLE_MODELS);
  const files = readdirSync(folder).filter((name) => name.endsWith(".flock")).sort()
    .map((name) => [name, readModelText(readFileSync(join(folder, name)))]);
  return { EXAMPLE_FILES: JSON.stringify(Object.fromEntries(files)) };
}

/** The static site. It has classic scripts, since a local file or a sandbox cannot load modules. */
async function makeSite(): Promise<Map<string, Uint8Array>> {
  const options: BuildOptions = { ...FOR_BROWSERS, outdir: "dist/public/static", format: "iife" };
  const files = await bundle({
    ...options,
    entryPoints: [
      { in: "client/site/main.tsx", out: "app" },
      { in: "client/site/index.html", out: "index" },
      { in: "client/site/edit.html", out: "edit" },
      { in: "client/site/lab.ts", out: "lab" },
      { in: "client/site/lab.html", out: "lab" },
      ...PAGE_PARTS,
    ],
    define: gallery(),
  });
  const hash = createHash("sha256");
  for (const [path, bytes] of files) {
    hash.update(bytes);
    if (!path.endsWith("_worker.js")) continue;
    // As client/api/workers.ts expects it.
    const [name, source] = [basename(path), new TextDecoder().decode(bytes)].map((text) =>
      JSON.stringify(text)
    );
    files.set(path, new TextEncoder().encode(`(self.hoikWorkers ??= {})[${name}] = ${source};\n`));
  }
  const names = [...files.keys()].map((path) => basename(path));
  const site = {
    files: names.filter((name) => !name.endsWith(".txt")),
    digest: hash.digest("hex"),
  };
  const serviceWorker = await bundle({
    ...options,
    entryPoints: ["client/site/service_worker.ts"],
    define: { SITE: JSON.stringify(site) },
  });
  return new Map([...serviceWorker, ...files]);
}

const COMMON = ["shared", "tools/targets.ts", "package.json"];

export const TARGETS: readonly Target[] = [
  // Kernels come first, since the bundles import what they are compiled to.
  ...kernelFolders(ROOT).map((folder): Target => ({
    name: `kernel-${folder.split("/")[2]}`,
    sources: [...kernelSources(ROOT, folder), "tools/kernels.ts", "package.json"],
    generated: true,
    make: async () =>
      new Map([[
        join(ROOT, folder, "code.gen.ts"),
        new TextEncoder().encode(await kernelModule(ROOT, folder)),
      ]]),
  })),
  {
    name: "fingerprints",
    sources: ["tools/fingerprints.ts", ...COMMON],
    generated: true,
    make: async () =>
      new Map([[
        join(ROOT, FINGERPRINTS_FILE),
        new TextEncoder().encode(await fingerprintsModule(ROOT, RESOLVING)),
      ]]),
  },
  {
    name: "page",
    sources: ["client", EXAMPLE_MODELS, ...COMMON],
    make: () =>
      bundle({
        entryPoints: [
          { in: "client/main.tsx", out: "app" },
          { in: "client/index.html", out: "index" },
          { in: "client/pages/lab/main.tsx", out: "lab" },
          { in: "client/lab/lab.html", out: "lab" },
          { in: "client/lesson/point_worker.ts", out: "point_worker" },
          { in: "client/editor/edit.html", out: "edit" },
          ...PAGE_PARTS,
        ],
        define: gallery(),
        outdir: "dist/public",
        ...FOR_BROWSERS,
      }),
  },
  { name: "site", sources: ["client", EXAMPLE_MODELS, ...COMMON], make: makeSite },
  {
    name: "server",
    sources: ["server", ...COMMON],
    make: () =>
      bundle({
        entryPoints: [
          { in: "server/main.ts", out: "main" },
          { in: "server/cli/browser_launcher.ts", out: "browser_launcher" },
          { in: "server/arenas/worker.ts", out: "arena_worker" },
          { in: "server/store/worker.ts", out: "store_worker" },
          { in: "server/recordings/worker.ts", out: "recording_worker" },
          { in: "server/threads/helper.ts", out: "kernel_helper" },
          { in: "server/lab/worker.ts", out: "lab_worker" },
        ],
        outdir: "dist/server",
        platform: "node",
        // A command reads only the code that it needs. The chunks lie beside the entries, since
        // server/files.ts finds those from wherever it is put.
        splitting: true,
        plugins: [oakOnDeno],
        // The CommonJS packages in the bundle load Node's own modules with `require`.
        banner: {
          js: `import { createRequire as __createRequire } from "node:module";` +
            `const require = __createRequire(import.meta.url);`,
        },
      }),
  },
];

async function lastChange(path: string): Promise<number> {
  const info = await Deno.stat(path).catch(() => null);
  let latest = info?.mtime?.getTime() ?? 0;
  if (info?.isDirectory) {
    for await (const { name } of Deno.readDir(path)) {
      latest = Math.max(latest, await lastChange(join(path, name)));
    }
  }
  return latest;
}

/**
 * Renames the file into place, so that a program starting meanwhile never reads half of it. One
 * that is the same is left, or a file generated among its own sources would always be stale.
 */
async function writeWhole(path: string, bytes: Uint8Array): Promise<void> {
  if ((await readFile(path).catch(() => null))?.equals(bytes)) return;
  await Deno.mkdir(dirname(path), { recursive: true });
  const draft = `${path}.${Deno.pid}.tmp`;
  await Deno.writeFile(draft, bytes);
  await Deno.rename(draft, path);
}

/** Builds each target whose sources have changed. Its stamp holds their time, and its files. */
export async function buildStale(
  names: readonly string[] = [],
  targets: readonly Target[] = TARGETS,
): Promise<void> {
  for (const target of targets) {
    if (names.length > 0 && !names.includes(target.name) && !target.generated) continue;
    const stamp = join(DIST, ".built", target.name);
    const changes = await Promise.all(target.sources.map((path) => lastChange(join(ROOT, path))));
    const latest = String(Math.max(...changes));
    const [builtFrom, ...built] = (await Deno.readTextFile(stamp).catch(() => "")).split("\n");
    if (latest === builtFrom) continue;
    const files = await target.make();
    for (const [path, bytes] of files) await writeWhole(path, bytes);
    // A chunk is named after its contents, so old ones would pile up and be packed.
    for (const path of built.map((path) => join(ROOT, path))) {
      if (!files.has(path)) await rm(path, { force: true });
    }
    const paths = [...files.keys()].map((path) => relative(ROOT, path));
    await writeWhole(stamp, new TextEncoder().encode([latest, ...paths].join("\n")));
  }
}
