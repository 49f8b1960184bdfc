import type { ModelInfo } from "../../shared/engine/model.ts";
import type { Visibility } from "../../shared/protocol/messages.ts";
import type { Mode } from "../../shared/rules/settings.ts";
import { SCENARIO_PRESETS } from "../../shared/scenario/presets.ts";
import type { Options } from "../kit/controls.tsx";

export const GAME_MODES: Options<Mode> = {
  sandbox: ["Sandbox", "Free play, with no clock."],
  hunt: ["Hunt", "Timed rounds. Placing costs energy, and most catches wins."],
  teams: ["Hunters and keepers", "One team hunts, and the other saves the flock."],
  chase: ["Chase", "Each player flies one predator. Most catches wins."],
  survive: ["Survive", "Each player is a prey. Stay alive, and in company."],
};

export const VISIBILITIES: Options<Visibility> = {
  public: ["Public", "Shown in the lobby."],
  unlisted: ["Unlisted", "Open to anyone who has the link."],
  passcode: ["Passcode", "Not in the lobby, and asks for a word that you choose."],
};

/** The presets for an occasion that a model has, such as a lesson: each name with its help. */
export function occasionsOf({ id }: ModelInfo): [string, { readonly help: string }][] {
  return Object.entries(SCENARIO_PRESETS).filter(([, { model }]) => model === id);
}
