import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { findProgram } from "../../tools/programs.ts";
import { ROOT } from "../../tools/targets.ts";

/** A command as a user's shell would start it: outside any task, and with no say in Git's state. */
export function command(cwd, [program, ...args], more = {}) {
  const inherited = Object.entries(Deno.env.toObject())
    .filter(([name]) =>
      !/^(INIT_CWD|GIT_(DIR|INDEX_FILE|WORK_TREE)|npm_config_(local_prefix|package|call))$/.test(
        name,
      )
    );
  const env = { ...Object.fromEntries(inherited), NO_COLOR: "1", ...more };
  const pipes = { stdin: "null", stdout: "piped", stderr: "piped" };
  return new Deno.Command(program, { args, cwd, clearEnv: true, env, ...pipes });
}

export async function attempt(cwd, words, env) {
  const { code, stdout, stderr } = await command(cwd, words, env).output();
  const text = (bytes) => new TextDecoder().decode(bytes);
  return { code, stdout: text(stdout), stderr: text(stderr) };
}

/** Runs a command that has to succeed, and returns its output. */
export async function succeed(cwd, words, env) {
  const { code, stdout, stderr } = await attempt(cwd, words, env);
  assert.equal(code, 0, `${words.join(" ")}\n${stdout}\n${stderr}`);
  return stdout;
}

/** A temporary folder. In it, `source` is a copy of the working tree as a clone would have it. */
export async function copyProject() {
  const folder = await Deno.realPath(await Deno.makeTempDir({ prefix: "hoik package " }));
  const source = join(folder, "source");
  await Deno.mkdir(source);
  await succeed(source, ["git", "init", "--quiet"]);
  // The new repository does the listing, so the project itself need not be one.
  const git = ["git", "--git-dir", join(source, ".git"), "--work-tree", ROOT];
  const listed = await succeed(ROOT, [...git, "ls-files", "-z", "--others", "--exclude-standard"]);
  for (const path of listed.split("\0").filter(Boolean)) {
    await Deno.mkdir(dirname(join(source, path)), { recursive: true });
    await Deno.copyFile(join(ROOT, path), join(source, path));
  }
  return { folder, source, [Symbol.asyncDispose]: () => Deno.remove(folder, { recursive: true }) };
}

/** Asserts that a server gives the page, and the script and style that it names. */
export async function assertServesPage(url) {
  const page = await (await fetch(url)).text();
  const names = [...page.matchAll(/(?:src|href)="([^"]+\.(?:js|css))[^"]*"/g)].map(([, name]) =>
    name
  );
  assert.equal(names.length, 2, page);
  for (const name of names) {
    const response = await fetch(new URL(name, url));
    assert.equal(response.status, 200, name);
    assert.ok((await response.text()).length > 1000, name);
  }
}

/** An environment whose PATH has Node, npm and git, with what those need, and so has no Deno. */
export async function withOnlyNode(folder) {
  const PATH = join(folder, "path");
  await Deno.mkdir(PATH);
  for (const name of ["node", "npm", "npx", "git", "sh", "sed", "basename", "uname"]) {
    await Deno.symlink(findProgram(name), join(PATH, name));
  }
  return { PATH };
}
