/** The part of `@exodus/bytes` in use. Its own types need Node's, which `shared` must not see. */
export function legacyHookDecode(input: Uint8Array): string;
