import { mix } from "../engine/random.ts";

const LANES = [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f];

/** JSON in which equal values are equal text, whatever the order of their fields. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value ?? null, (_, part) => {
    if (typeof part !== "object" || part === null || Array.isArray(part)) return part;
    return Object.fromEntries(Object.keys(part).sort().map((name) => [name, part[name]]));
  });
}

/** 128 bits of a value, in hexadecimal. It tells values apart, and is no defence against forgery. */
export function fingerprint(value: unknown): string {
  const text = canonicalJson(value);
  return LANES.map((factor) => {
    let state = factor;
    for (let at = 0; at < text.length; at++) {
      state = mix((Math.imul(state, factor) + text.charCodeAt(at)) | 0);
    }
    return (state >>> 0).toString(16).padStart(8, "0");
  }).join("");
}

/** Equal for equal tasks, whatever code does them. */
export function taskKey(kind: string, input: unknown): string {
  return fingerprint([kind, input]);
}
