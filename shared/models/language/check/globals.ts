import { ACTIONS } from "./actions.ts";
import type { Meaning } from "./call.ts";
import { DECLARATIONS } from "./declarations.ts";
import { FUNCTIONS } from "./functions.ts";
import { number } from "./values.ts";

/** The names that every file starts with. It may use any of them for something of its own. */
export const GLOBALS: Readonly<Record<string, Meaning>> = {
  ...DECLARATIONS,
  ...ACTIONS,
  ...FUNCTIONS,
  PI: ({ g }) => number(g.constant(Math.PI)),
  world: () => ({ type: "world" }),
};
