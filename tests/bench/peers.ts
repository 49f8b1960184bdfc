import { fileURLToPath } from "node:url";
import { findProgram, succeeds } from "../../tools/programs.ts";
import manifest from "./package.json" with { type: "json" };

function installed(name, version) {
  try {
    const path = new URL(`node_modules/${name}/package.json`, import.meta.url);
    return JSON.parse(Deno.readTextFileSync(path)).version === version;
  } catch {
    return false;
  }
}

/** Installs the packages of this folder's package.json, unless they are there. */
export async function installPeers() {
  if (
    Object.entries(manifest.dependencies).every((entry) => installed(...entry))
  ) return;
  const npm = findProgram("npm");
  if (npm === undefined) {
    throw new Error("Its peers need Node and npm, and the PATH has no npm.");
  }
  const args = [
    "install",
    "--no-package-lock",
    "--no-audit",
    "--no-fund",
    "--loglevel=error",
  ];
  const cwd = fileURLToPath(new URL(".", import.meta.url));
  if (!await succeeds(npm, args, { cwd, stdout: "null" })) {
    throw new Error("npm install failed.");
  }
}

/** Starts a script of `peers/` on a recording. Only the bare broadcast runs on Deno. */
function spawnPeer(name, args) {
  const script = fileURLToPath(new URL(`peers/${name}`, import.meta.url));
  const config = fileURLToPath(new URL("../../deno.json", import.meta.url));
  const [program, ...flags] = name.endsWith(".ts")
    ? [Deno.execPath(), "run", "-A", "--quiet", "--config", config]
    : ["node"];
  return new Deno.Command(program, {
    args: [...flags, script, ...args],
    env: { NODE_ENV: "production" },
    stdin: "piped",
    stdout: "piped",
  }).spawn();
}

/** Starts a peer, and resolves to the JSON on its first line. It ends when its input closes. */
export async function startPeer(name, recording, ...args) {
  const file = await Deno.makeTempFile({ prefix: "hoik-", suffix: ".json" });
  await Deno.writeTextFile(file, JSON.stringify(recording));
  const child = spawnPeer(name, [file, ...args]);
  const stop = async () => {
    await child.stdin.close().catch(() => {});
    await child.status;
    await Deno.remove(file);
  };
  let text = "";
  for await (const part of child.stdout.pipeThrough(new TextDecoderStream())) {
    text += part;
    if (text.includes("\n")) {
      return { ...JSON.parse(text), [Symbol.asyncDispose]: stop };
    }
  }
  await stop();
  throw new Error(`The peer ${name} ended without an answer.`);
}
