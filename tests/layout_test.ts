import assert from "node:assert/strict";
import { posix } from "node:path";
import * as esbuild from "esbuild";
import { filesIn, isTypeScript } from "../tools/files.ts";

const MAY_IMPORT = {
  shared: ["shared"],
  server: ["server", "shared", "package.json"],
  client: ["client", "shared"],
};
/** In each of these folders, an entry imports only from the lines below its own, types included. */
const ORDER = {
  shared: [
    "mod.ts",
    "lab recording",
    "runtime",
    "bots lesson cup",
    "arena",
    "scenario protocol",
    "rules",
    "models tracks",
    "csv measures",
    "text",
    "engine",
  ],
  server: [
    "main.ts",
    "cli",
    "server.ts load",
    "cluster",
    "gateway.ts",
    "http socket",
    "directory.ts",
    "access",
    "recordings lab",
    "arenas",
    "store threads screening",
    "log.ts telemetry.ts http_error.ts disk.ts file_lock.ts files.ts clock.ts random_id.ts version.ts",
    "output.ts",
  ],
  client: [
    "main.tsx mod.ts node.ts site",
    "pages connect.ts",
    "lab editor",
    "tracks",
    "host replay",
    "cup",
    "game lesson",
    "play",
    "render sound",
    "kit",
    "api",
    "net",
  ],
  "client/render": ["renderer.ts", "layers", "camera", "playback", "backend", "theme"],
};
const IMPURE = new RegExp(
  String.raw`(?<![.\w$#])(?:Math\.random|(?:Deno|process|performance|crypto|console|document|` +
    String.raw`window|navigator|localStorage|globalThis)\.\w+|Date\b|(?:fetch|setTimeout|` +
    String.raw`setInterval|requestAnimationFrame|Worker|WebSocket)\()`,
  "g",
);
/** What IEEE 754 or the language fixes to the last bit. Runtimes may differ in all the rest. */
const EXACT = "abs|ceil|floor|round|trunc|sign|min|max|sqrt|fround|imul|clz32|[A-Z][A-Z0-9_]*";
const INEXACT = new RegExp(String.raw`\bMath\.(?!(?:${EXACT})\b)\w+`, "g");

const read = (path) => Deno.readTextFileSync(new URL(`../${path}`, import.meta.url));

function forbiddenImports(path, source) {
  const [part] = path.split("/");
  const found = source.matchAll(/\b(?:from|import)\s*\(?\s*"([^"\s]+)"/g);
  return [...found].map((match) => match[1]).filter((name) => {
    if (name.startsWith("node:")) return part !== "server";
    if (!name.startsWith(".")) return false;
    return !MAY_IMPORT[part].includes(posix.join(posix.dirname(path), name).split("/")[0]);
  });
}

/** For each import, the two entries of the same folder that it leads from and to. */
function* dependencies(path, source) {
  const from = path.split("/");
  for (const [, name] of source.matchAll(/\b(?:from|import)\s*\(?\s*"(\.[^"\s]+\.tsx?)"/g)) {
    const to = posix.join(posix.dirname(path), name).split("/");
    const depth = from.findIndex((part, at) => part !== to[at]);
    if (depth > 0) {
      yield { folder: from.slice(0, depth).join("/"), from: from[depth], to: to[depth] };
    }
  }
}

function outOfOrder(path, source) {
  return [...dependencies(path, source)].filter(({ folder, from, to }) => {
    const line = (entry) =>
      ORDER[folder].findIndex((entries) => entries.split(" ").includes(entry));
    return folder in ORDER && !(line(from) >= 0 && line(from) < line(to));
  }).map(({ folder, to }) => `${folder}/${to}`);
}

/** The files and folders that are in a loop of imports, given the source of each file. */
function inLoops(sources) {
  let edges = Object.entries(sources).flatMap(([path, source]) =>
    [...dependencies(path, source)].map((
      { folder, from, to },
    ) => [`${folder}/${from}`, `${folder}/${to}`])
  );
  for (let before = Infinity; edges.length < before;) {
    before = edges.length;
    const [importing, imported] = [0, 1].map((end) => new Set(edges.map((edge) => edge[end])));
    edges = edges.filter(([from, to]) => imported.has(from) && importing.has(to));
  }
  return [...new Set(edges.map(([from]) => from))];
}

/** What matches in the code itself, once types and comments are gone. */
async function uses(source, pattern) {
  const { code } = await esbuild.transform(source, { loader: "ts", minifyWhitespace: true });
  return code.match(pattern) ?? [];
}

async function offences(folders, find) {
  const found = [];
  for (const path of filesIn(...folders).filter(isTypeScript)) {
    for (const what of await find(path, read(path))) found.push(`${path}: ${what}`);
  }
  await esbuild.stop();
  return found;
}

Deno.test("server and client import shared and never each other, and shared imports neither", async () => {
  const source = `import type { A } from "../../client/a.ts"; import "../../shared/b.ts";
    await import("../../server/c.ts"); export * from "node:fs";`;
  assert.deepEqual(forbiddenImports("server/net/x.ts", source), ["../../client/a.ts"]);
  assert.deepEqual(forbiddenImports("client/net/x.ts", source), ["../../server/c.ts", "node:fs"]);
  assert.equal(forbiddenImports("shared/engine/x.ts", source).length, 3);
  assert.deepEqual(await offences(["shared", "server", "client"], forbiddenImports), []);
});

Deno.test("each folder imports only from those below it", async () => {
  const source =
    `import type { A } from "../arena/a.ts"; import "../text/b.ts"; import "../new.ts";`;
  assert.deepEqual(outOfOrder("shared/rules/x.ts", source), ["shared/arena", "shared/new.ts"]);
  assert.deepEqual(await offences(["shared", "server", "client"], outOfOrder), []);
});

Deno.test("no files or folders import each other in a loop", () => {
  const looped = {
    "s/a.ts": 'import "./b/c.ts"',
    "s/b/d.ts": 'import "../a.ts"',
    "s/e.ts": 'import "./a.ts"',
  };
  assert.deepEqual(inLoops(looped), ["s/a.ts", "s/b"]);
  const paths = filesIn("shared", "server", "client").filter(isTypeScript);
  assert.deepEqual(inLoops(Object.fromEntries(paths.map((path) => [path, read(path)]))), []);
});

Deno.test("shared uses no runtime, page, clock, I/O or unseeded chance", async () => {
  const sample = "/** Date */ f(Math.random(), Deno.pid, new Date(), a.window.size, fetch(b));";
  assert.deepEqual(await uses(sample, IMPURE), ["Math.random", "Deno.pid", "Date", "fetch("]);
  assert.deepEqual(await offences(["shared"], (_, source) => uses(source, IMPURE)), []);
});

Deno.test("a step uses only maths that gives the same bits in every runtime", async () => {
  const sample =
    "f(Math.sqrt(a), Math.sin(a), Math.sign(a), Math.hypot(a), Math.PI, Math.log2(a));";
  assert.deepEqual(await uses(sample, INEXACT), ["Math.sin", "Math.hypot", "Math.log2"]);
  const folders = ["shared/engine", "shared/models", "shared/arena"];
  assert.deepEqual(await offences(folders, (_, source) => uses(source, INEXACT)), []);
});
