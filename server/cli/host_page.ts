import { rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import process from "node:process";
import { setTimeout } from "node:timers";

/** The variable by which a launcher offers to open a browser. */
export const REQUEST = "HOIK_BROWSER_REQUEST";
const FILE = "open-as-host.html";
/** Long enough for a browser to start on a slow computer. */
const LIFETIME_MS = 120_000;

/**
 * Has the launcher open the host link, if it has offered to. Any user can read a command line, so
 * the browser is given a private file that leads there. That lies in the data folder, since a
 * sandboxed browser has a temporary folder of its own.
 *
 * @returns Whether it asked.
 */
export function openHostPage(link: string, data: string): boolean {
  const page = resolve(data, FILE);
  const remove = () => {
    try {
      rmSync(page, { force: true });
    } catch { /* It is as private as the token's own file. */ }
  };
  // A server that was killed may have left one.
  remove();
  const request = process.env[REQUEST];
  if (!request) return false;
  const target = link.replace(/[&"'<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Hoik Arena</title>` +
    `<meta http-equiv="refresh" content="0;url=${target}"><a href="${target}">Open Hoik Arena</a>\n`;
  try {
    writeFileSync(page, html, { mode: 0o600, flag: "wx" });
    writeFileSync(request, `${page}\n`);
  } catch {
    remove();
    return false;
  }
  addEventListener("unload", remove);
  setTimeout(remove, LIFETIME_MS).unref();
  return true;
}
