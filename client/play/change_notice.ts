import type { ModelInfo } from "../../shared/engine/model.ts";
import { defaultParams, type Params } from "../../shared/engine/params.ts";
import type { ArenaInfo } from "../../shared/protocol/messages.ts";
import { isSteered } from "../../shared/rules/game_info.ts";
import type { Mode } from "../../shared/rules/settings.ts";
import { spaced } from "../kit/format.ts";
import { mainControls } from "./main_controls.ts";

/** What a player is told of when the host changes it. */
export interface Conditions extends Pick<ArenaInfo, "params" | "settings"> {
  readonly model: ModelInfo;
  readonly source: string | null;
}

/** More changes than this are counted, and not named. */
const MOST_NAMED = 2;

const GAMES: Readonly<Record<Mode, string>> = {
  sandbox: "free play",
  hunt: "Hunt",
  teams: "Hunters and keepers",
  chase: "Chase",
  stadium: "Stadium",
  survive: "Survive",
};

/** The preset that has these values in all that any preset sets, if there is one. */
function presetOf({ params: schema, presets }: ModelInfo, params: Params): string | undefined {
  const names = Object.values(presets).flatMap((preset) => Object.keys(preset.params));
  return Object.keys(presets).find((preset) => {
    const wanted = { ...defaultParams(schema, presets[preset].params), ...presets[preset].params };
    return names.every((name) => params[name] === wanted[name]);
  });
}

function paramChanges(before: Conditions, { model, params }: Conditions): string[] {
  const changed = Object.keys(model.params).filter((name) => params[name] !== before.params[name]);
  const preset = changed.length > 1 ? presetOf(model, params) : undefined;
  if (preset !== undefined && preset !== presetOf(model, before.params)) {
    return [`chose the preset “${spaced(preset)}”`];
  }
  const labels = mainControls(model);
  const label = (name: string) => `“${labels.get(name) ?? spaced(name)}”`;
  if (changed.length > MOST_NAMED) {
    const first = changed.find((name) => labels.has(name)) ?? changed[0];
    return [`changed ${label(first)} and ${changed.length - 1} other settings`];
  }
  return changed.map((name) => {
    const [from, to] = [before.params[name], params[name]];
    if (to === "on" || to === "off") return `turned ${label(name)} ${to}`;
    if (typeof to === "string") return `set ${label(name)} to ${spaced(to).toLowerCase()}`;
    if (to === 0) return `turned ${label(name)} down to 0`;
    return `turned ${label(name)} ${to > Number(from) ? "up" : "down"} to ${+to.toPrecision(6)}`;
  });
}

function worldChanges(before: Conditions, after: Conditions): string[] {
  const { id, title } = after.model;
  const edited = after.source !== before.source;
  if (id !== before.model.id || edited && title !== before.model.title) {
    return [`changed the model to “${title}”`];
  }
  return edited ? ["edited the model's rules"] : paramChanges(before, after);
}

/** One sentence on what the host has changed, or "" if nothing that players are told of. */
export function changeNotice(before: Conditions, after: Conditions): string {
  const changes = worldChanges(before, after);
  const [was, { mode, roundSeconds, locked }] = [before.settings, after.settings];
  if (mode !== was.mode) changes.push(`changed the game to ${GAMES[mode]}`);
  else if (mode !== "sandbox" && roundSeconds !== was.roundSeconds) {
    changes.push(`set rounds to ${roundSeconds} seconds`);
  }
  // A lock has a banner of its own for as long as it lasts.
  if (was.locked && !locked) changes.push(`unlocked ${isSteered(mode) ? "steering" : "placing"}`);
  return changes.length === 0 ? "" : `The host ${changes.join(", and ")}.`;
}
