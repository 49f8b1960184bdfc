/**
 * A player is known by a secret. Their `resume` is that secret, and behind a passcode also a seal
 * that shows that they knew the passcode, so that they never wait among guessers to return.
 */
import { createHash, randomBytes } from "node:crypto";
import { sameSecret, sealOf } from "./passcode_hasher.ts";

export function newSecret(): string {
  return randomBytes(18).toString("base64url");
}

export function secretOf(resume: string): string {
  return resume.split(".", 1)[0];
}

/** The arena knows a player by this, so nothing that it holds lets anyone pose as them. */
export function keyOf(secret: string): string {
  return createHash("sha256").update(secret).digest("base64url");
}

export function resumeOf(secret: string, lock: string | null, passcode = ""): string {
  return lock === null ? secret : `${secret}.${sealOf(lock, secret, passcode)}`;
}

/** Whether `resume` was given out under this lock, to someone who brought this passcode. */
export function isSealed(resume: string | undefined, lock: string | null, passcode = ""): boolean {
  if (resume === undefined || lock === null) return false;
  return sameSecret(resume, resumeOf(secretOf(resume), lock, passcode));
}
