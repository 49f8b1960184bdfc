/** How a cup's changes are laid over the host's own world, and taken off again. */
import type { Params } from "../engine/params.ts";
import { modelOf } from "../models/registry.ts";
import type { Setup } from "../models/setup.ts";
import type { TwistCard } from "../protocol/cup.ts";
import type { FlatSettings } from "../rules/settings.ts";

/** All that a cup may change of the settings. The others are always as the host has them now. */
export const CUP_SETTINGS = [
  "mode",
  "bots",
  "roundSeconds",
  "breakSeconds",
  "speed",
  "held",
  "predatorsPerPlayer",
  "predators",
  "obstacles",
] as const;

export type CupSettings = Partial<Pick<FlatSettings, typeof CUP_SETTINGS[number]>>;

export interface World extends Setup {
  readonly settings: FlatSettings;
}

export interface Changes {
  /** Another built-in model, of which `params` is then the full set. */
  readonly model?: string;
  readonly params?: Params;
  readonly settings?: CupSettings;
}

export interface Twist extends TwistCard, Changes {}

export function cardOf({ kind, title, help }: Twist): TwistCard {
  return { kind, title, help };
}

export function withChanges(own: World, { model, params, settings }: Changes): World {
  const setup = model === undefined
    ? { model: own.model, source: own.source, params: { ...own.params, ...params } }
    : { model, source: undefined, params: params! };
  return { ...setup, seed: own.seed, settings: { ...own.settings, ...settings } };
}

/** `now`, with each value that is still as `changed` made it put back to what it was `before`. */
function undo<T extends object>(now: T, changed: Partial<T> = {}, before: T): T {
  const untouched = (Object.keys(changed) as (keyof T)[])
    .filter((name) => now[name] === changed[name]);
  return { ...now, ...Object.fromEntries(untouched.map((name) => [name, before[name]])) };
}

/**
 * The host's own world, with whatever they have changed themselves since it was `before`.
 *
 * @param now The arena, with the changes in force.
 */
export function withoutChanges<T extends World>(now: T, changes: Changes, before: T): T {
  const settings = undo<FlatSettings>(now.settings, changes.settings, before.settings);
  if (now.model !== (changes.model ?? before.model)) return { ...now, settings };
  if (changes.model !== undefined) return { ...before, settings };
  return { ...now, params: undo(now.params, changes.params, before.params), settings };
}

/** Whether only a reset can take an arena from one world to another. */
export function needsReset(from: Setup, to: Setup): boolean {
  if (from.model !== to.model || from.source !== to.source) return true;
  return Object.entries(modelOf(to).info.params)
    .some(([name, { live }]) => !live && from.params[name] !== to.params[name]);
}
