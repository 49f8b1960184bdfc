import assert from "node:assert/strict";
import { posix } from "node:path";
import * as esbuild from "esbuild";
import { filesIn, isTypeScript } from "../tools/files.ts";

const MAY_IMPORT = {
  shared: ["shared"],
  server: ["server", "shared", "package.json"],
  client: ["client", "shared"],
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
