import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { systemCause } from "../disk.ts";
import { FileLock } from "../file_lock.ts";

export const DATABASE_FILE = "arenas.db";
const LOCK_FILE = "server.lock";
const RESERVE_FILE = "reserve";
/** Half for the commands that are under way when the disk fills, and half for deleting an arena. */
export const RESERVE_BYTES: number = 1 << 20;

export const FULL = "the disk is full";

/** What went wrong with a file or the database, in a few words. */
export function causeOf(error: unknown): string {
  const { message } = error as Error;
  if (/disk is full|no space left|quota/i.test(message)) return FULL;
  if (/read-?only/i.test(message)) return "the disk is read-only";
  if (/malformed|not a database/i.test(message)) return "the database is damaged";
  if (/disk I\/O|file too large/i.test(message)) return `${FULL} or failing`;
  return systemCause(error);
}

/** The error for a data folder that the server cannot start on. */
export function unusable(folder: string, error: unknown): Error {
  return new Error(
    `Cannot use the data folder ${folder}: ${causeOf(error)}. Choose another with --data.`,
  );
}

/** Makes the folder if need be, and keeps other servers out of it until the lock is released. */
export function lockFolder(folder: string): FileLock {
  try {
    Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
    const lock = FileLock.take(join(folder, LOCK_FILE), 0o600);
    if (lock !== null) return lock;
  } catch (error) {
    throw unusable(folder, error);
  }
  throw new Error(
    `Another Hoik Arena is using the data folder ${folder}. Stop it, or choose another with --data.`,
  );
}

/** A file that reserves disk space, to be released when the disk is full. */
export class DiskReserve {
  readonly #path: string;

  constructor(folder: string) {
    this.#path = join(folder, RESERVE_FILE);
  }

  /** Grows the file to this size. Throws if the disk has no room for that. */
  take(bytes: number = RESERVE_BYTES): void {
    using file = Deno.openSync(this.#path, { create: true, append: true, mode: 0o600 });
    // Random, since a file system may store zeros in no space at all.
    let rest: Uint8Array = randomBytes(Math.max(0, bytes - file.statSync().size));
    while (rest.length > 0) rest = rest.subarray(file.writeSync(rest));
  }

  /** Truncates the file to `kept` bytes. */
  release(kept = 0): void {
    try {
      if (Deno.statSync(this.#path).size > kept) Deno.truncateSync(this.#path, kept);
    } catch { /* It is not there, or the disk is read-only and room would not help. */ }
  }
}

/** Whether a write failed for what was written, so that no repair of the disk would help. */
export function isBadRow(error: unknown): boolean {
  return /constraint failed|cannot store|datatype mismatch|too big|cannot be bound|circular|BigInt/i
    .test((error as Error).message);
}
