import { createHash } from "node:crypto";
import { lstatSync } from "node:fs";
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError, quote } from "../../shared/engine/errors.ts";
import { systemCause } from "../disk.ts";
import { SITE_FOLDER } from "../files.ts";
import { print } from "../output.ts";
import type { Command } from "./command.ts";

/** Lists the files that the command wrote, so that it can tell them from anyone else's. */
const MANIFEST = "hoik-site.json";
const MANIFEST_VERSION = 1;

/** For each file, the SHA-256 digests of what the command may have left there. */
type Digests = Map<string, string[]>;

function digestOf(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex");
}

function inTheWay(out: string, names: readonly string[]): InputError {
  return new InputError(
    `Cannot write the site to ${quote(out)}: it would replace ${names.join(", ")}, which ` +
      `"hoik site" did not write, or which changed since. Choose another folder, or make room.`,
  );
}

/** Null if nothing has that name. Anything but a plain file has no bytes. */
async function existing(path: string): Promise<{ bytes?: Uint8Array } | null> {
  const info = lstatSync(path, { throwIfNoEntry: false });
  return info === undefined ? null : info.isFile() ? { bytes: await readFile(path) } : {};
}

async function readManifest(out: string): Promise<Digests> {
  const found = await existing(join(out, MANIFEST));
  if (found === null) return new Map();
  try {
    const { version, files } = JSON.parse(new TextDecoder().decode(found.bytes));
    const entries = Object.entries<string[]>(files);
    const valid = entries.every(([name, list]) => /^\w[\w.]*$/.test(name) && Array.isArray(list));
    if (version === MANIFEST_VERSION && valid) return new Map(entries);
  } catch { /* Then it is someone else's. */ }
  throw inTheWay(out, [MANIFEST]);
}

async function replace(path: string, content: Uint8Array | string): Promise<void> {
  const draft = `${path}.${crypto.randomUUID()}.tmp`;
  try {
    await writeFile(draft, content, { flag: "wx" });
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

function writeManifest(out: string, digests: Digests): Promise<void> {
  const manifest = { version: MANIFEST_VERSION, files: Object.fromEntries(digests) };
  return replace(join(out, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`);
}

/** Writes files into a folder. It replaces or removes only what it wrote itself, unchanged. */
export async function writeSite(out: string, files: Map<string, Uint8Array>): Promise<void> {
  await mkdir(out, { recursive: true });
  const before = await readManifest(out);
  const after: Digests = new Map([...files].map(([name, bytes]) => [name, [digestOf(bytes)]]));
  const either: Digests = new Map();
  const foreign: string[] = [];
  for (const name of new Set([...before.keys(), ...after.keys()])) {
    const digests = [...before.get(name) ?? [], ...after.get(name) ?? []];
    const found = await existing(join(out, name));
    if (found === null || found.bytes && digests.includes(digestOf(found.bytes))) {
      either.set(name, digests);
    } else if (files.has(name)) foreign.push(name);
  }
  if (foreign.length > 0) throw inTheWay(out, foreign);
  // If this is cut short, the next run knows both the old files and the new.
  await writeManifest(out, either);
  for (const name of either.keys()) {
    const bytes = files.get(name);
    await (bytes ? replace(join(out, name), bytes) : rm(join(out, name), { force: true }));
  }
  await writeManifest(out, after);
}

export const siteCommand: Command = {
  name: "site",
  summary: "Write a static site that runs the arena and the lab with no server.",
  flags: { out: { value: "DIR", help: "The folder to write. Your own files in it are kept." } },
  examples: ["hoik site --out public/flocks"],
  async run(given) {
    const out = given.text("out");
    if (out === undefined) throw new InputError("Name the folder to write: --out DIR.");
    const files = new Map<string, Uint8Array>();
    for (const name of (await readdir(SITE_FOLDER)).sort()) {
      files.set(name, await readFile(new URL(name, SITE_FOLDER)));
    }
    await writeSite(out, files).catch((error) => {
      if (error instanceof InputError) throw error;
      throw new Error(`Cannot write the site to ${quote(out)}: ${systemCause(error)}.`);
    });
    print(`Wrote the site to ${out}. Put it on any file host, or open ${join(out, "index.html")}.`);
  },
};
