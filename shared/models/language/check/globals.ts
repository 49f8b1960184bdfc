import { ACTIONS } from "./actions.ts";
import type { Context } from "./context.ts";
import { DECLARATIONS } from "./declarations.ts";
import { FUNCTIONS } from "./functions.ts";
import { number, type Value } from "./values.ts";

/** The names that every file starts with. It may use any of them for something of its own. */
export const GLOBALS: Readonly<Record<string, (context: Context) => Value>> = {
  ...Object.fromEntries(
    Object.entries({ ...DECLARATIONS, ...ACTIONS, ...FUNCTIONS })
      .map(([name, value]) => [name, () => value]),
  ),
  PI: ({ g }) => number(g.constant(Math.PI)),
  world: () => ({ type: "world" }),
};
