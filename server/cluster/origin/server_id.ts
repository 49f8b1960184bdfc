import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { decodeText } from "../../../shared/text/decode.ts";
import { writeAtomically } from "../../lab/atomic_write.ts";
import { unusable } from "../../store/folder.ts";

const FILE = "cluster.json";
const FORMAT_VERSION = 1;
const STORED = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ version: v.number(), server: v.optional(v.string()) }),
);

export function newIdentity(): string {
  return randomBytes(8).toString("hex");
}

/** The name under which a data folder's arenas are claimed. It is made at the first call. */
export function loadIdentity(folder: string): string {
  const path = join(folder, FILE);
  let text: string;
  try {
    if (!existsSync(path)) {
      const server = newIdentity();
      writeAtomically(path, `${JSON.stringify({ version: FORMAT_VERSION, server })}\n`);
    }
    text = decodeText(Deno.readFileSync(path));
  } catch (error) {
    throw unusable(folder, error);
  }
  const { success, output } = v.safeParse(STORED, text);
  if (success && output.version > FORMAT_VERSION) {
    throw new Error(`${path} was written by a newer Hoik Arena. Upgrade, or leave out --nats.`);
  }
  if (success && output.server) return output.server;
  throw new Error(`${path} is damaged. Delete it, and free its arenas' ids with "hoik release".`);
}
