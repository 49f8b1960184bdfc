import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { run } from "../../shared/mod.ts";
import { adopt } from "../support/server.ts";
import {
  assertServesPage,
  attempt,
  command,
  copyProject,
  succeed,
  withOnlyNode,
} from "./project.ts";

const INSTALL = ["npm", "install", "--no-audit", "--no-fund", "--prefer-offline"];

const PROGRAM = `
import { run } from "hoik-arena";
import * as engine from "hoik-arena/engine";
import { ArenaClient, connect } from "hoik-arena/client";
import process from "node:process";
const client = await connect(process.argv[2], { role: "player" });
const answer = await client.place("predator", 1, 1);
console.log(JSON.stringify({
  hash: run({ seed: 7, steps: 200 }).hash,
  same: engine.run === run && client instanceof ArenaClient,
  prey: client.scene.prey.count,
  answer: answer.type,
}));
client.close();
`;

const TYPED = `
import { run, type RunResult } from "hoik-arena";
import { connect } from "hoik-arena/client";
export const result: RunResult = run({ steps: 1 });
// @ts-expect-error A hash is text.
export const hash: number = result.hash;
const client = await connect("http://localhost:8080");
export const x: Float32Array = client.scene.prey.x;
// @ts-expect-error There is no such piece.
client.place("dragon", 1, 1);
`;

/** Installs the package in a folder of its own, and plays on the server that its command starts. */
async function installAndPlay(folder, from, env) {
  const app = join(folder, "app");
  await Deno.mkdir(app);
  await Deno.writeTextFile(join(app, "package.json"), '{ "private": true, "type": "module" }');
  await Deno.writeTextFile(join(app, "program.js"), PROGRAM);
  await succeed(app, [...INSTALL, from], env);

  const home = join(folder, "home");
  await Deno.mkdir(home);
  await Deno.writeTextFile(join(home, "deno.json"), "not even JSON");
  const hoik = join(app, "node_modules/.bin/hoik");
  assert.equal((await attempt(home, [hoik, "run", "--steps", "-1"], env)).code, 2);
  await succeed(home, [hoik, "site", "--out", "site"], env);
  assert.match(await Deno.readTextFile(join(home, "site/index.html")), /data-static-site/);
  const server = await adopt(command(home, [hoik, "serve", "--port", "0"], env).spawn());
  try {
    await assertServesPage(server.url);
    const { hash } = run({ seed: 7, steps: 200 });
    for (const runtime of [["node"], [Deno.execPath(), "run", "-A"]]) {
      const result = JSON.parse(await succeed(app, [...runtime, "program.js", server.url]));
      assert.deepEqual(result, { hash, same: true, prey: 100, answer: "accepted" });
    }
  } finally {
    assert.equal((await server.stop("SIGTERM")).code, 0);
  }
  assert.match(server.output.stdout, /Stopped/);
  assert.equal(server.output.stderr, "");
  assert.ok((await Deno.stat(join(home, "hoik-data"))).isDirectory);
  return app;
}

Deno.test("the package from npm pack serves the page, and exports typed code", async () => {
  await using project = await copyProject();
  const { folder, source } = project;
  const env = await withOnlyNode(folder);
  const packed = await succeed(source, ["npm", "pack", "--pack-destination", folder], env);
  await Deno.remove(source, { recursive: true });
  const app = await installAndPlay(folder, join(folder, packed.trim().split("\n").at(-1)), env);

  await Deno.writeTextFile(join(app, "typed.ts"), TYPED);
  await succeed(app, [Deno.execPath(), "check", "typed.ts"]);
  for (const [part, name] of [["public", "preact"], ["server", "ws"], ["lib", "msgpackr"]]) {
    const path = join(app, "node_modules/hoik-arena/dist", part, "THIRD_PARTY_NOTICES.txt");
    assert.match(await Deno.readTextFile(path), new RegExp(`^${name} \\d[^]*?Copyright`, "m"));
  }
});

Deno.test("the package from a git URL serves the page", async (t) => {
  await using project = await copyProject();
  const { folder, source } = project;
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"];
  await succeed(source, ["git", "add", "."]);
  await succeed(source, [
    "git",
    ...settings.flatMap((pair) => ["-c", pair]),
    "commit",
    "-m",
    "Copy",
  ]);
  const env = await withOnlyNode(folder);
  const url = `git+${pathToFileURL(source)}`;

  await t.step("as a dependency", async () => void await installAndPlay(folder, url, env));

  await t.step("as a global command", async () => {
    const prefix = join(folder, "global");
    await succeed(folder, [...INSTALL, "--global", "--prefix", prefix, url], env);
    const serve = [join(prefix, "bin/hoik"), "serve", "--port", "0"];
    const server = await adopt(command(folder, serve, env).spawn());
    try {
      await assertServesPage(server.url);
    } finally {
      assert.equal((await server.stop("SIGTERM")).code, 0);
    }
  });
});
