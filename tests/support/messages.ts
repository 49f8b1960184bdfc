import * as fc from "fast-check";
import { pack } from "../../shared/protocol/pack.ts";

/** One well-formed message of each type that a client sends. */
export const VALID = [
  { type: "hello", version: 1, role: "player", name: "Ada", resume: "secret" },
  { type: "join", name: "Ada" },
  { type: "rename", name: "Grace" },
  { type: "place", seq: 1, kind: "obstacle", x: 10.5, y: 20 },
  { type: "remove", seq: 2, id: 7 },
  { type: "view", x: -5, y: 0, width: 100, height: 50 },
  { type: "stream", on: true },
  { type: "inspect", kind: "prey", id: 0 },
  { type: "ping", time: 1.5 },
];

const anyValue = fc.oneof(
  fc.double().map((value) => value + 0),
  fc.nat(2000),
  fc.maxSafeInteger(),
  fc.string({ unit: "binary", maxLength: 100 }),
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom("predator", "prey", false, 1e308, -1e308),
);

/** A well-formed message in which some fields may have been given any value. */
export const anyMessage = fc.tuple(
  fc.constantFrom(...VALID),
  fc.array(fc.tuple(fc.nat(), anyValue), { maxLength: 3 }),
).map(([message, changes]) => {
  const names = Object.keys(message);
  const changed = changes.map(([at, value]) => [names[at % names.length], value]);
  return { ...message, ...Object.fromEntries(changed) };
});

/** Noise, or a well-formed message with some bytes overwritten. */
export const anyBytes = fc.oneof(
  fc.uint8Array({ maxLength: 80 }),
  fc.tuple(fc.constantFrom(...VALID), fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 3 }))
    .map(([message, changes]) => {
      const bytes = pack(message);
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
      return bytes;
    }),
);
