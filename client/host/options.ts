import type { ModelInfo } from "../../shared/engine/model.ts";
import type { Visibility } from "../../shared/protocol/messages.ts";
import type { FlatSettings, Mode } from "../../shared/rules/settings.ts";
import { TUNING } from "../../shared/rules/tuning.ts";
import { SCENARIO_PRESETS } from "../../shared/scenario/presets.ts";
import { STATIC_SITE } from "../api/backend.ts";
import type { Options } from "../kit/controls.tsx";

export const GAME_MODES: Options<Mode> = {
  sandbox: ["Sandbox", "Free play, with no clock."],
  hunt: ["Hunt", "Timed rounds. Placing costs energy, and most catches wins."],
  teams: ["Hunters and keepers", "One team hunts, and the other saves the flock."],
  chase: ["Chase", "Each player flies one predator. Most catches wins."],
  survive: ["Survive", "Each player is a prey. Stay alive, and in company."],
  stadium: ["Stadium", "Four sides. Each player places a predator and steers it."],
};

/** The modes that are not offered with a model, each with why. */
export function unfitModes(model: ModelInfo | null | undefined): Readonly<Record<string, string>> {
  return Object.fromEntries(
    Object.entries(model?.games?.unfit ?? {}).map((
      [mode, why],
    ) => [mode, `Not with this model. ${why}`]),
  );
}

/** The change to a mode. For someone `alone`, as on the static site, every game has bots. */
export function modeSettings(mode: Mode, alone = STATIC_SITE): Partial<FlatSettings> {
  return alone && mode !== "sandbox" ? { mode, bots: TUNING.bots } : { mode };
}

export const VISIBILITIES: Options<Visibility> = {
  public: ["Public", "Shown in the lobby."],
  unlisted: ["Unlisted", "Open to anyone who has the link."],
  passcode: ["Passcode", "Not in the lobby, and asks for a word that you choose."],
};

/** The presets for an occasion that a model has, such as a lesson: each name with its help. */
export function occasionsOf({ id }: ModelInfo): [string, { readonly help: string }][] {
  return Object.entries(SCENARIO_PRESETS).filter(([, { model }]) => model === id);
}
