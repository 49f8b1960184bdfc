/**
 * A setup as the fragment of a link, such as `v=1&model=hoik&seed=7&params.prey=300`. This file
 * imports no model, so any page can write one.
 */
import { InputError, quote, unknownName } from "../engine/errors.ts";
import type { PieceKind } from "../engine/model.ts";
import { defaultParams, type ParamSchema } from "../engine/params.ts";
import type { Setup } from "../models/setup.ts";
import { changeSettings, DEFAULT_SETTINGS, flatSettings } from "../rules/settings.ts";
import type { Scenario, ScenarioRequest, WildPiece } from "./scenario.ts";

/** Version 2 adds `source`. A link without one is written as version 1. */
export const LINK_VERSION = 2;
/** Room for a scenario with all the pieces that it may have. */
export const MAX_LINK_LENGTH = 200_000;

const FIELDS = ["v", "model", "source", "preset", "seed", "params.NAME", "settings.NAME", "piece"];
/** Whoever opens a link is alone in the arena, and must be able to play. */
const OPEN = { doorClosed: false, locked: false };

function differences(prefix: string, values: object, defaults: object): string[][] {
  return Object.entries(values).filter(([name, value]) => value !== Reflect.get(defaults, name))
    .map(([name, value]) => [`${prefix}.${name}`, String(value)]);
}

/** Names only the values that differ from their defaults. A stored moment is left out. */
export function writeLink(scenario: Setup & Partial<Scenario>, schema: ParamSchema): string {
  const { model, source, seed, params, settings, pieces = [] } = scenario;
  const { mode = DEFAULT_SETTINGS.mode } = settings ?? {};
  const { bots } = changeSettings(DEFAULT_SETTINGS, { mode });
  const usual = { ...flatSettings(DEFAULT_SETTINGS), bots };
  const query = new URLSearchParams([
    ["v", String(source === undefined ? 1 : LINK_VERSION)],
    ["model", model],
    ["seed", String(seed)],
    ...differences("params", params, defaultParams(schema, params)),
    ...differences("settings", { ...settings, ...OPEN }, usual),
    ...pieces.map(({ kind, x, y, option }) => ["piece", [kind, x, y, option ?? []].flat().join()]),
    ...source === undefined ? [] : [["source", source]],
  ]);
  return String(query).replaceAll("%2C", ",");
}

function readNumeral(name: string, text: string): number {
  if (text.trim() !== "" && Number.isFinite(Number(text))) return Number(text);
  throw new InputError(`Cannot read "${name}": expected a number, got ${quote(text)}.`);
}

function readPiece(text: string): WildPiece {
  const [kind, x = "", y = "", ...option] = text.split(",");
  const place = { kind: kind as PieceKind, x: readNumeral("x", x), y: readNumeral("y", y) };
  return option.length > 0 ? { ...place, option: option.join() } : place;
}

/** What a fragment asks for, for `resolveScenario` to check. Throws an `InputError`. */
export function readLink(fragment: string): ScenarioRequest {
  if (fragment.length > MAX_LINK_LENGTH) {
    throw new InputError(`A link holds at most ${MAX_LINK_LENGTH} characters.`, "too_large");
  }
  const query = new URLSearchParams(fragment.replace(/^#/, ""));
  if (!["1", String(LINK_VERSION)].includes(query.get("v") ?? "1")) {
    throw new InputError("This link is from another version of Hoik Arena.", "version");
  }
  for (const name of query.keys()) {
    const known = FIELDS.includes(name.replace(/\..*/s, ".NAME"));
    if (!known) throw unknownName("field", name, FIELDS);
  }
  const group = (prefix: string, read: (text: string) => unknown) =>
    Object.fromEntries(
      [...query].filter(([name]) => name.startsWith(prefix))
        .map(([name, text]) => [name.slice(prefix.length), read(text)]),
    );
  const seed = query.get("seed");
  return {
    model: query.get("model") ?? undefined,
    ...query.has("source") && { source: query.get("source")! },
    preset: query.get("preset") ?? undefined,
    seed: seed === null ? undefined : readNumeral("seed", seed),
    params: group("params.", String),
    settings: group("settings.", (text) => text === "true" || text !== "false" && text),
    pieces: query.getAll("piece").map(readPiece),
  };
}
