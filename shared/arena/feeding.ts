/** Carries out a host's feed. */
import { InputError } from "../engine/errors.ts";
import { type Feed, readFeed } from "../engine/feed.ts";
import type { Model } from "../engine/model.ts";
import type { Params } from "../engine/params.ts";
import type { Failure } from "../protocol/messages.ts";
import { releaseLostPrey } from "./adoption.ts";
import type { ArenaContext } from "./context.ts";

/** Checks a feed against a world. Throws an `InputError`. */
export function feedFor(model: Model, params: Params, given: Parameters<typeof readFeed>[1]): Feed {
  const spec = model.feedSpec?.(params);
  if (spec !== undefined) return readFeed(spec, given);
  const message = 'This world takes no feed. Reset the arena with the preset "machine".';
  throw new InputError(message, "no_feed");
}

export function feed(arena: ArenaContext, given: Feed): Failure | null {
  try {
    const checked = feedFor(arena.model, arena.params, given);
    arena.simulation.feed!(checked);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { type: "error", reason: error.reason, message: error.message };
  }
  releaseLostPrey(arena);
  return null;
}
