/**
 * Opens a browser for `hoik serve`, which may start no program itself. This runs in the launcher,
 * under Node or Deno. The command asks by writing a file's path to the file that `REQUEST` names.
 */
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { clearInterval, setInterval } from "node:timers";
import { isatty } from "node:tty";
import open from "open";
import { REQUEST } from "./host_page.ts";

const POLL_MS = 100;

/** Whether someone sits at this computer's own screen, and has not said no. */
function wantsBrowser(args: readonly string[]): boolean {
  const { env, platform } = process;
  const screen = platform !== "linux" || env.DISPLAY || env.WAYLAND_DISPLAY || env.WSL_DISTRO_NAME;
  return args[0] === "serve" && !args.includes("--no-open") && isatty(0) && isatty(1) &&
    !env.CI && !env.SSH_CONNECTION && Boolean(screen);
}

/** Waits for the request of the command with these arguments. Returns what to add to its environment. */
export function offerBrowser(args: readonly string[]): Record<string, string> {
  if (!wantsBrowser(args)) return {};
  let folder: string;
  try {
    folder = mkdtempSync(join(tmpdir(), "hoik-"));
  } catch {
    return {};
  }
  const request = join(folder, "open");
  const tidy = () => rmSync(folder, { recursive: true, force: true });
  process.once("exit", tidy);
  // `Deno.exit` fires only this event.
  globalThis.addEventListener?.("unload", tidy);
  const timer = setInterval(() => {
    let line: string;
    try {
      line = readFileSync(request, "utf8");
    } catch {
      return;
    }
    if (!line.endsWith("\n")) return;
    clearInterval(timer);
    tidy();
    // Without a browser, the banner still has the host link.
    open(line.slice(0, -1)).then((child) => child.on("error", () => {}), () => {});
  }, POLL_MS).unref();
  return { [REQUEST]: request };
}
