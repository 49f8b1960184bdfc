// Builds the package for `npm pack`, `npm install` and an install from a git URL. It runs on Node,
// since a fresh clone has no Deno yet.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import process from "node:process";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

/** npm hands its flags down in the environment. These would keep `npm exec` from fetching Deno. */
const OUTER_FLAGS = /^npm_config_(global|location|dry_run|omit|package_lock_only|package|call)$/i;
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !OUTER_FLAGS.test(name)),
);

function run(program, ...args) {
  // Standard output stays npm's, which prints the tarball's name there.
  const { status, error } = spawnSync(program, args, { env, stdio: ["ignore", 2, 2] });
  if (error) console.error(`Cannot run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

const npm = /npm-cli\.js$/.test(env.npm_execpath) ? [process.execPath, env.npm_execpath] : ["npm"];
run(...npm, "exec", "--yes", "--", `deno@${dependencies.deno}`, "install", "--quiet");
run(process.execPath, "node_modules/deno/bin.cjs", "task", "--quiet", "build", "library");
