// Builds the package for `npm pack`, `npm install` and an install from a git URL. It runs on Node,
// since a fresh clone has no Deno yet.
import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";

const { name, dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

/** npm hands its flags down in the environment. These would keep `npm exec` from fetching Deno. */
const OUTER_FLAGS = /^npm_config_(global|location|dry_run|omit|package_lock_only|package|call)$/i;
const env = Object.fromEntries(
  Object.entries(process.env).filter(([key]) => !OUTER_FLAGS.test(key)),
);

function run(program, ...args) {
  // Standard output stays npm's, which prints the tarball's name there.
  const { status, error } = spawnSync(program, args, { env, stdio: ["ignore", 2, 2] });
  if (error) console.error(`Cannot run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * To prepare a git URL, npm runs `npm install` in a temporary clone. Under `npm install -g` that
 * one is global too, and links the package's folder to the clone, which is deleted with whatever is
 * unpacked into it. This puts the folder back. The package has a `bundleDependencies` so that npm
 * unpacks it before its dependencies, and not while the folder is away.
 */
function unlinkTemporaryClone() {
  const { _PACOTE_NO_PREPARE_: forGitUrl, npm_config_global_prefix: prefix } = process.env;
  if (!forGitUrl || !prefix) return;
  const folder = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", name);
  if (!existsSync(folder) || !lstatSync(folder).isSymbolicLink()) return;
  if (realpathSync(folder) !== realpathSync(".")) return;
  unlinkSync(folder);
  mkdirSync(folder);
}

unlinkTemporaryClone();
const npm = /npm-cli\.js$/.test(env.npm_execpath) ? [process.execPath, env.npm_execpath] : ["npm"];
run(...npm, "exec", "--yes", "--", `deno@${dependencies.deno}`, "install", "--quiet");
run(process.execPath, "node_modules/deno/bin.cjs", "task", "--quiet", "build", "library");
