import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { run } from "../../shared/mod.ts";
import { edited, EXAMPLES } from "../support/model_files.ts";
import { Peer } from "../support/peer.ts";
import { call } from "../support/relay_cluster.ts";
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

/** With only the package: adds a rule to an example, sweeps it, serves it, and verifies it elsewhere. */
async function addRule(folder, app, env) {
  const home = join(folder, "models");
  await Deno.mkdir(home);
  const path = join(app, "node_modules/.bin/hoik");
  const hoik = (line) => succeed(home, [path, ...line.split(" ")], env);
  const examples = join(app, "node_modules/hoik-arena/examples/models");
  const read = (...path) => Deno.readTextFileSync(join(...path));
  assert.deepEqual(readdirSync(examples).sort().map((name) => read(examples, name)), EXAMPLES);
  const source = edited(
    read(examples, "fish.flock"),
    "  me.seen =",
    '  steer("current", current * vector(1, 0));\n  me.seen =',
  ).replace("\nconst ", "\nconst current = param(0.2, { max: 1 });$&") +
    'metric("eastward", world.prey.mean((fish) => fish.heading.x));\n';
  await Deno.writeTextFile(join(home, "fish.flock"), source);
  await hoik("check fish.flock");

  await hoik("lab sweep --model fish.flock --vary current=0,0.5 --seeds 3 --steps 200 --out swept");
  const [names, ...rows] = read(home, "swept/settings.csv").trim().split(/\r?\n/)
    .map((line) => line.split(","));
  const [still, strong] = rows.map((row) => Number(row[names.indexOf("eastward")]));
  assert.ok(strong > 0.9 && strong > still, `${still}, ${strong}`);

  await using stack = new AsyncDisposableStack();
  async function serve(line) {
    const words = [path, "serve", "--port", "0", ...line.split(" ")];
    const server = await adopt(command(home, words, env).spawn());
    stack.defer(() => server.stop("SIGTERM"));
    const { token } = server;
    const api = async (method, path, body) => {
      const reply = await call(server, method, `api/${path}`, { token, body });
      assert.ok(reply.status < 300, reply.body.message);
      return reply.body;
    };
    return { ...server, api };
  }
  const [first, second] = [await serve("--data a --model fish.flock"), await serve("--data b")];
  await assertServesPage(`${first.url}edit`);
  const player = stack.adopt(await Peer.play(first), ({ socket }) => socket.terminate());
  assert.equal(player.welcome.file.source, source);
  await player.place("predator", 100, 100);
  await player.watch(30);
  const turned = edited(source, "vector(1, 0)", "vector(0, 1)");
  await first.api("PATCH", "arenas/main", { source: turned });
  await player.watch(30);
  await first.api("PATCH", "arenas/main", { paused: true });
  const { hash, tick } = await first.api("GET", "arenas/main/state");
  const saved = await first.api("POST", "arenas/main/recordings", {});
  const file = await first.api("GET", `recordings/${saved.id}/file`);
  await first.stop("SIGTERM");
  await Deno.remove(join(home, "fish.flock"));

  const { id } = await second.api("POST", "recordings", file);
  const fork = await second.api("POST", `recordings/${id}/fork`, { tick });
  assert.equal(fork.fork.exact, true);
  assert.equal((await second.api("GET", `arenas/${fork.id}/state`)).hash, hash);
  await Deno.writeFile(join(home, "a.hoik"), await second.api("GET", `recordings/${id}/file`));
  assert.ok((await hoik("replay verify a.hoik")).includes(hash));
  assert.equal(await hoik("replay model a.hoik"), turned);
}

Deno.test("the package from npm pack serves the page, and exports typed code", async (t) => {
  await using project = await copyProject();
  const { folder, source } = project;
  const env = await withOnlyNode(folder);
  const packed = await succeed(source, ["npm", "pack", "--pack-destination", folder], env);
  await Deno.remove(source, { recursive: true });
  const app = await installAndPlay(folder, join(folder, packed.trim().split("\n").at(-1)), env);
  await t.step("and takes a new rule in a model file", () => addRule(folder, app, env));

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
