import { join } from "node:path";
import { findProgram, isFile, succeeds } from "./programs.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

function usualPlaces(): string[] {
  const within = (folders: (string | undefined)[], paths: string[]): string[] =>
    folders.flatMap((folder) => folder ? paths.map((path) => join(folder, path)) : []);
  if (Deno.build.os === "darwin") {
    const apps = ["Chromium", "Google Chrome", "Microsoft Edge"];
    return within(
      ["/", Deno.env.get("HOME")],
      apps.map((app) => `Applications/${app}.app/Contents/MacOS/${app}`),
    );
  }
  return within(
    ["LOCALAPPDATA", "ProgramFiles", "ProgramFiles(x86)"].map((name) => Deno.env.get(name)),
    [
      "Chromium/Application/chrome.exe",
      "Google/Chrome/Application/chrome.exe",
      "Microsoft/Edge/Application/msedge.exe",
    ],
  );
}

function findChromium(): string | undefined {
  return NAMES.map(findProgram).find(Boolean) ?? usualPlaces().find(isFile);
}

/** Finds a browser for the tests, and installs one if it runs as root with apt. */
export async function provideChromium(): Promise<{ path: string } | { missing: string }> {
  const chosen = Deno.env.get("HOIK_CHROMIUM");
  if (chosen) {
    const path = isFile(chosen) ? chosen : findProgram(chosen);
    return path ? { path } : { missing: `HOIK_CHROMIUM is "${chosen}", which is no program` };
  }
  const apt = findProgram("apt-get");
  if (findChromium() === undefined && apt !== undefined && Deno.uid() === 0) {
    console.log("Installing Chromium for the browser tests.");
    const options = { env: { DEBIAN_FRONTEND: "noninteractive" }, stdout: "null" } as const;
    await succeeds(apt, ["update"], options);
    await succeeds(apt, ["install", "--yes", "--no-install-recommends", "chromium"], options);
  }
  const path = findChromium();
  if (path !== undefined) return { path };
  return { missing: "there is no Chromium or Chrome: install one, or name it in HOIK_CHROMIUM" };
}
