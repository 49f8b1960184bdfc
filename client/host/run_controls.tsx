import type { VNode } from "preact";
import { isSteered } from "../../shared/rules/game_info.ts";
import type { ArenaInfo } from "../../shared/protocol/messages.ts";
import { useOptimistic } from "../kit/controls.tsx";
import { Icon } from "../kit/icon.tsx";
import type { HostControls } from "../play/host_controls.ts";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];

/** Pause, single-step and speed, and the buttons that lock placing and clear the pieces. */
export function RunControls({ host, arena }: { host: HostControls; arena: ArenaInfo }): VNode {
  const { paused, settings } = arena;
  const [speed, setSpeed] = useOptimistic(
    settings.speed,
    (speed) => host.edit({ settings: { speed } }),
  );
  const speedButton = (label: string, icon: "minus" | "plus", to: number | undefined) => (
    <button
      type="button"
      class="round"
      aria-label={label}
      title={label}
      aria-disabled={to === undefined}
      onClick={() => to !== undefined && setSpeed(to)}
    >
      <Icon name={icon} />
    </button>
  );
  async function step(): Promise<void> {
    if (!paused) await host.edit({ paused: true });
    await host.act("step");
  }
  return (
    <>
      <div class="pace">
        <button type="button" class="primary" onClick={() => host.edit({ paused: !paused })}>
          <Icon name={paused ? "play" : "pause"} />
          {paused ? "Resume" : "Pause"}
        </button>
        <button type="button" title="Stop, and take one step" onClick={step}>Step</button>
        {speedButton("Slower", "minus", SPEEDS.filter((each) => each < speed).at(-1))}
        <output aria-label="Speed">{speed}×</output>
        {speedButton("Faster", "plus", SPEEDS.find((each) => each > speed))}
      </div>
      <div class="halves">
        <button
          type="button"
          aria-pressed={settings.locked}
          onClick={() => host.edit({ settings: { locked: !settings.locked } })}
        >
          <Icon name={settings.locked ? "locked" : "unlocked"} />
          Lock {isSteered(settings.mode) ? "steering" : "placing"}
        </button>
        {!isSteered(settings.mode) && (
          <button
            type="button"
            title="Take out every piece that a player has placed"
            onClick={() => host.act("clear")}
          >
            <Icon name="remove" />
            Clear pieces
          </button>
        )}
      </div>
    </>
  );
}
