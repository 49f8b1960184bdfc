/**
 * A lock is what is stored of a passcode: `1.SALT.HASH`, which is the format's version, 16 random
 * bytes, and the passcode's scrypt hash. It is never sent, since passes are made from it.
 */
import { createHash, createHmac, randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { InputError } from "../../shared/engine/errors.ts";
import { MAX_PASSCODE_LENGTH } from "../../shared/protocol/api.ts";

const FORMAT_VERSION = "1";
const COST = { N: 16_384, r: 8, p: 1 };
/** Far more than there are arenas and recordings in use at one time. */
const MOST_REMEMBERED = 4096;

/** Compares in constant time. Digests have one length, so the time hides the lengths too. */
export function sameSecret(given: string, wanted: string): boolean {
  const digest = (text: string) => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(given), digest(wanted));
}

export function sign(key: string, text: string): string {
  return createHmac("sha256", key).update(text).digest("base64url").slice(0, 22);
}

/** A passcode without what a phone's keyboard adds: spaces, capitals, curly quotes, wide forms. */
export function plainPasscode(typed: string): string {
  return typed.normalize("NFKC").replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "")
    .replace(/[‘’]/g, "'").replace(/[“”]/g, '"').toUpperCase().toLowerCase();
}

/** The stand-in for a lock's passcode. */
export function passOf(lock: string): string {
  return sign(lock, "pass");
}

/** Proof that the player with this secret has opened this lock with this passcode before. */
export function sealOf(lock: string, secret: string, passcode: string): string {
  return sign(lock, JSON.stringify(["seal", secret, plainPasscode(passcode)]));
}

function slowHash(passcode: string, salt: string): Promise<string> {
  return new Promise((resolve, reject) => {
    scrypt(passcode, salt, 32, COST, (error, hash) => {
      if (error) reject(error);
      else resolve(hash.toString("base64url"));
    });
  });
}

/** Hashes passcodes, and checks guesses against such a hash, which is stored as a `lock`. */
export class PasscodeHasher {
  /** A quick hash of each lock's passcode, once seen, so that a class costs one slow hash. */
  readonly #known = new Map<string, string>();
  readonly #key = randomBytes(32).toString("hex");
  /** Slow hashes run one after another, so guesses never take more than one core. */
  #hashing: Promise<unknown> = Promise.resolve();

  /** Throws an `InputError` for a passcode that is empty or too long. */
  async make(typed: string): Promise<string> {
    const passcode = plainPasscode(typed);
    if (passcode === "" || typed.length > MAX_PASSCODE_LENGTH) {
      const message = `A passcode needs 1 to ${MAX_PASSCODE_LENGTH} characters, not all spaces.`;
      throw new InputError(message, "invalid_passcode");
    }
    const salt = randomBytes(16).toString("base64url");
    const lock = [FORMAT_VERSION, salt, await slowHash(passcode, salt)].join(".");
    this.#remember(lock, passcode);
    return lock;
  }

  /** Whether a passcode opens a lock. Nothing opens a damaged one, or one of another format. */
  async opens(lock: string, typed: string): Promise<boolean> {
    const passcode = plainPasscode(typed);
    const quickly = () => {
      const known = this.#known.get(lock);
      return known === undefined ? undefined : sameSecret(sign(this.#key, passcode), known);
    };
    const slowly = async () => {
      const [version, salt, hash] = lock.split(".");
      if (version !== FORMAT_VERSION || hash === undefined) return false;
      const right = sameSecret(await slowHash(passcode, salt), hash);
      if (right) this.#remember(lock, passcode);
      return right;
    };
    const verdict = quickly();
    if (verdict !== undefined) return verdict;
    const later = this.#hashing.then(() => quickly() ?? slowly());
    this.#hashing = later.catch(() => {});
    return await later;
  }

  #remember(lock: string, passcode: string): void {
    if (this.#known.size >= MOST_REMEMBERED) this.#known.delete(this.#known.keys().next().value!);
    this.#known.set(lock, sign(this.#key, passcode));
  }
}
