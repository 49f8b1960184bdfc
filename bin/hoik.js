#!/usr/bin/env node
// Starts the Deno that came with this package on the bundled program.
import { spawn } from "node:child_process";
import { closeSync } from "node:fs";
import { constants } from "node:os";
import process from "node:process";
import { isatty } from "node:tty";
import { fileURLToPath } from "node:url";
import installer from "deno/install_api.cjs";

const main = fileURLToPath(new URL("../dist/server/main.js", import.meta.url));
const permissions = ["net", "read", "write", "env", "sys"].map((name) => `--allow-${name}`);
const flags = ["--quiet", "--no-config", "--no-lock", "--no-prompt", ...permissions];

function fail({ message }) {
  console.error(`Cannot start the Deno that hoik runs on: ${message}`);
  process.exit(1);
}

const terminals = [0, 1, 2].filter((descriptor) => isatty(descriptor));

function exit(code, signal) {
  // At its exit Node resets the terminal, and aborts if that has been closed meanwhile.
  for (const descriptor of terminals) if (!isatty(descriptor)) closeSync(descriptor);
  process.exit(code ?? 128 + constants.signals[signal]);
}

try {
  const args = process.argv.slice(2);
  const browser = args[0] === "serve"
    ? (await import("../dist/server/browser_launcher.js")).offerBrowser(args)
    : {};
  const deno = spawn(installer.runInstall(), ["run", ...flags, main, ...args], {
    stdio: "inherit",
    env: { ...process.env, ...browser, DENO_NO_PACKAGE_JSON: "1", DENO_NO_UPDATE_CHECK: "1" },
  });
  // The command decides what a hang-up means, since it outlives one under `nohup`.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    // On Windows the console sends Ctrl-C to Deno too, and `kill` would allow it no goodbye.
    process.on(signal, () => process.platform === "win32" || deno.kill(signal));
  }
  deno.on("error", fail);
  deno.on("exit", exit);
} catch (error) {
  fail(error);
}
