import { createHash, randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import * as v from "valibot";
import { InputError } from "../../shared/engine/errors.ts";
import { decodeText } from "../../shared/text/decode.ts";
import { syncFolder } from "../disk.ts";
import { log } from "../log.ts";
import { causeOf, unusable } from "../store/folder.ts";

const FILE = "host.json";
const FORMAT_VERSION = 2;
const TOKEN = v.pipe(v.string(), v.regex(/^[!-~]+$/));
const STORED = v.variant("version", [
  v.object({ version: v.literal(1), token: TOKEN }),
  v.object({ version: v.literal(2), token: TOKEN, revoked: v.array(v.string()) }),
]);
const PRIVATE_AND_SYNCED = { mode: 0o600, flush: true };
const SHORTEST = 16;
const FEWEST_UNPATTERNED = 12;

interface StoredToken {
  readonly token: string;
  /** The digests of the tokens that have been replaced. */
  readonly revoked: readonly string[];
}

export interface HostToken {
  /** The one in force at the start. */
  readonly token: string;
  /** Keeps a new one and revokes the last, durably. Throws an `InputError` if it does neither. */
  saveToken(token: string): Promise<void>;
}

function draftOf(path: string): string {
  return `${path}.${Deno.pid}.tmp`;
}

function digestOf(token: string): string {
  return createHash("sha256").update(token).digest("base64url");
}

function format(kept: StoredToken): string {
  return `${JSON.stringify({ version: FORMAT_VERSION, ...kept })}\n`;
}

function parse(path: string, text: string): StoredToken {
  let stored: { version?: unknown } | null = null;
  try {
    stored = JSON.parse(text);
  } catch { /* Reported below, with the other kinds of damage. */ }
  if (typeof stored?.version === "number" && stored.version > FORMAT_VERSION) {
    throw new Error(
      `${path} was written by a newer Hoik Arena. Upgrade, or choose another --data.`,
    );
  }
  if (v.is(STORED, stored)) {
    return { token: stored.token, revoked: stored.version === 1 ? [] : stored.revoked };
  }
  throw new Error(
    `${path} is damaged. Delete it to get a new host link, and change HOIK_HOST_TOKEN if it is set.`,
  );
}

export function newHostToken(): string {
  return randomBytes(24).toString("base64url");
}

/** Whether a token is short, or mostly runs ("aaaa", "1234") and repeats of its own earlier text. */
function isWeak(token: string): boolean {
  const step = (at: number) => token.charCodeAt(at) - token.charCodeAt(at - 1);
  const unpatterned = [...token].filter((_, at) =>
    at < 2 || !(Math.abs(step(at)) <= 1 && step(at) === step(at - 1)) &&
      token.indexOf(token.slice(at - 2, at + 1)) === at - 2
  );
  return token.length < SHORTEST || unpatterned.length < FEWEST_UNPATTERNED;
}

function checkGiven(token: string): void {
  if (!/^[ -~]+$/.test(token)) {
    throw new InputError("HOIK_HOST_TOKEN travels in a header, so it must be printable ASCII.");
  }
  if (!isWeak(token)) return;
  throw new InputError(
    `HOIK_HOST_TOKEN is too easy to guess: it needs at least ${SHORTEST} characters, without ` +
      "long runs or repeats. Unset it, and the server makes and keeps a token of its own, or " +
      'set it to the output of "openssl rand -hex 24".',
  );
}

function read(folder: string, path: string): StoredToken | null {
  let text: string;
  try {
    text = decodeText(Deno.readFileSync(path));
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return null;
    throw unusable(folder, error);
  }
  return parse(path, text);
}

function make(folder: string, path: string): string {
  const token = newHostToken();
  try {
    Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(draftOf(path), format({ token, revoked: [] }), PRIVATE_AND_SYNCED);
    Deno.renameSync(draftOf(path), path);
  } catch (error) {
    throw unusable(folder, error);
  }
  return token;
}

async function write(folder: string, path: string, kept: StoredToken): Promise<void> {
  try {
    await writeFile(draftOf(path), format(kept), PRIVATE_AND_SYNCED);
    await Deno.rename(draftOf(path), path);
  } catch (error) {
    await Deno.remove(draftOf(path)).catch(() => {});
    const message = `Cannot keep a new host token, so the old one stays: ${causeOf(error)}.`;
    throw new InputError(message, "storage");
  }
  // The new token is in place, so a failure here must not keep the old one in force.
  await syncFolder(folder).catch(() => {});
}

/**
 * Chooses the host token: the one given, unless it has been replaced, or else the one kept in the
 * data folder, which is made if there is none. Synchronous, since a server needs it to start.
 *
 * @param given The value of `HOIK_HOST_TOKEN`. A weak one throws an `InputError`.
 */
export function openHostToken(folder: string, given?: string): HostToken {
  if (given) checkGiven(given);
  const path = join(folder, FILE);
  const kept = read(folder, path);
  let revoked = kept?.revoked ?? [];
  const replaced = !!given && revoked.includes(digestOf(given));
  if (replaced) {
    log.warn(
      `HOIK_HOST_TOKEN has been replaced, and opens nothing. The token in force is in ${path} ` +
        "and in the host link. Unset the variable, or set it to a new token.",
    );
  }
  let token = given && !replaced ? given : kept?.token ?? make(folder, path);
  if (isWeak(token)) {
    throw new InputError(`The token in ${path} is too easy to guess. Delete it to get a new one.`);
  }
  return {
    token,
    async saveToken(next) {
      const more = [...revoked, digestOf(token)];
      await write(folder, path, { token: next, revoked: more });
      [token, revoked] = [next, more];
    },
  };
}
