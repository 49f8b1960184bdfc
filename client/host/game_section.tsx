import type { VNode } from "preact";
import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import type { NumberSpec } from "../../shared/engine/params.ts";
import type { ArenaInfo } from "../../shared/protocol/messages.ts";
import { isSteered } from "../../shared/rules/game_info.ts";
import { type FlatSettings, SETTINGS_SCHEMA, SWITCHES } from "../../shared/rules/settings.ts";
import { Choices, Switch } from "../kit/controls.tsx";
import { Field } from "../kit/fields.tsx";
import { spaced } from "../kit/format.ts";
import type { HostControls } from "../play/host_controls.ts";
import { confirmed } from "./confirm.tsx";
import { GAME_MODES, modeSettings, unfitModes } from "./options.ts";
import type { SectionProps } from "./types.ts";

/** The settings that have a control elsewhere. Every other one in the schema is a cap. */
const NOT_CAPS = ["mode", "roundSeconds", "breakSeconds", "cupRounds", "bots", "hunters", "speed"];
const LABELS: Readonly<Record<string, string>> = {
  roundSeconds: "Round length",
  breakSeconds: "Break between rounds",
  bots: "Fill with bots up to",
  hunters: "Players who hunt",
  predators: "Predators in all",
  obstacles: "Obstacles in all",
  cooldown: "Wait between placements",
};

function Setting({ page: { host }, arena, name }: SectionProps & { name: string }): VNode {
  const spec = SETTINGS_SCHEMA[name] as NumberSpec;
  // Shown in seconds, not ticks.
  const ticks = spec.unit === "ticks";
  const shown = (value: number) => ticks ? +(value / TICKS_PER_SECOND).toFixed(2) : value;
  const sent = (value: number) => ticks ? Math.round(value * TICKS_PER_SECOND) : value;
  const range = { default: shown(spec.default), min: shown(spec.min), max: shown(spec.max) };
  return (
    <Field
      label={LABELS[name] ?? spaced(name)}
      spec={ticks ? { ...spec, ...range, kind: "number", unit: "s" } : spec}
      value={shown(Number(arena.settings[name as keyof FlatSettings]))}
      onChange={(value) => host.edit({ settings: { [name]: sent(Number(value)) } })}
    />
  );
}

async function mayInterrupt({ game }: ArenaInfo, title: string, verb: string): Promise<boolean> {
  const text = "The round under way ends with no result.";
  return game?.phase !== "playing" || await confirmed({ title, verb, text });
}

/** Starts a round now, in a paused arena too. */
export function StartRound({ host, arena }: { host: HostControls; arena: ArenaInfo }): VNode {
  async function start(): Promise<void> {
    if (!await mayInterrupt(arena, "Start a new round?", "Start")) return;
    await host.act("round");
    if (arena.paused) await host.edit({ paused: false });
  }
  return <button type="button" onClick={start}>Start a round</button>;
}

/** The game mode, the length of its rounds, and who else takes part. */
export function GameSection(props: SectionProps): VNode {
  const { page: { state, host }, arena } = props;
  return (
    <>
      <Choices
        legend="Game mode"
        options={GAME_MODES}
        barred={unfitModes(state.model.value)}
        value={arena.settings.mode}
        onChange={async (mode) =>
          await mayInterrupt(arena, "Change the game?", "Change") &&
          host.edit({ settings: modeSettings(mode) })}
      />
      <Switch
        label="Hold the rounds"
        help={SWITCHES.held}
        on={arena.settings.held}
        onChange={(held) => host.edit({ settings: { held } })}
      />
      {arena.settings.mode !== "sandbox" && <Setting {...props} name="roundSeconds" />}
      {arena.settings.mode !== "sandbox" && <Setting {...props} name="breakSeconds" />}
      {arena.settings.mode !== "sandbox" && <Setting {...props} name="bots" />}
      {arena.settings.mode === "survive" && <Setting {...props} name="hunters" />}
    </>
  );
}

/** How much players may place, and how many may play. */
export function CapsSection(props: SectionProps): VNode {
  // Nobody places in a game that is steered.
  const caps = isSteered(props.arena.settings.mode)
    ? ["players"]
    : Object.keys(SETTINGS_SCHEMA).filter((name) => !NOT_CAPS.includes(name));
  return (
    <>
      {caps.map((name) => <Setting key={name} {...props} name={name} />)}
      <Switch
        label="Queue for seats"
        help={SWITCHES.queue}
        on={props.arena.settings.queue}
        onChange={(queue) => props.page.host.edit({ settings: { queue } })}
      />
    </>
  );
}
