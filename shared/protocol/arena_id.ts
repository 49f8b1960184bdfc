import { InputError, quote } from "../engine/errors.ts";

/** An id is also a link, `/ID`, so it is plain enough to be read aloud. */
const ID = /^[a-z0-9][a-z0-9-]{0,30}[a-z0-9]$/;
/** The server's own addresses, and some that it or a proxy in front of it may come to want. */
const RESERVED =
  "admin api assets docs edit healthz host lab lobby metrics recording recordings static"
    .split(" ");

export function isArenaId(text: string): boolean {
  return ID.test(text) && !RESERVED.includes(text);
}

/** The id that a host typed, in lower case. Throws an `InputError` if it cannot be one. */
export function checkArenaId(typed: string): string {
  const id = typed.trim().toLowerCase();
  if (isArenaId(id)) return id;
  const why = RESERVED.includes(id)
    ? "the server keeps that word for itself"
    : "expected 2 to 32 letters from a to z and digits, with hyphens only between them";
  throw new InputError(`Cannot use the id ${quote(typed)}: ${why}.`, "invalid_id");
}
