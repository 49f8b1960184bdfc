import type { VNode } from "preact";
import { isSteered } from "../../../shared/rules/game_info.ts";
import { Dialog } from "../../kit/dialog.tsx";
import type { ArenaState } from "../arena_state.ts";
import { GameRules } from "./game_rules.tsx";
import { Legend } from "./legend.tsx";

const KEYS = [
  ["Arrows", "Move the cursor"],
  ["Enter", "Use the tool"],
  ["1 to 5", "Choose a tool"],
  ["Shift + arrows", "Pan, or orbit in 3-D"],
  ["+ − 0", "Zoom in, out, to fit"],
  ["F", "Follow the inspected agent"],
  ["Esc", "Stop inspecting"],
  ["H", "Say where to go"],
  ["M", "Mute"],
];

const STEERING_KEYS = [["Arrows", "Steer, as do W A S D"], ["Space", "Dash"]];
const DEPTH_KEYS = [["E, Q", "Climb, dive"]];

/** The rules, what the shapes mean, and the controls. */
export function HelpDialog({ state, onClose }: { state: ArenaState; onClose(): void }): VNode {
  const solid = state.model.value?.dimensions === 3;
  const mode = state.arena.value?.settings.mode ?? "sandbox";
  const steers = mode === "sandbox" || isSteered(mode);
  return (
    <Dialog title="How to play" onClose={onClose}>
      <p>{state.model.value?.summary}</p>
      <GameRules state={state} />
      {steers && (
        <>
          <p>
            <b>Steering.</b>{" "}
            Hold a finger or the mouse where you want to go, or use a gamepad's stick. Let go, and
            the creature acts by itself. To dash, press Dash, tap with a second finger, or
            right-click.
            {solid && " It climbs and dives by itself, to the prey ahead."}
          </p>
          <Keys rows={solid ? [...STEERING_KEYS, ...DEPTH_KEYS] : STEERING_KEYS} />
        </>
      )}
      <Legend state={state} />
      {solid && !isSteered(mode) && (
        <p>
          A piece lands on the level plane through the middle of the flock, which shows while you
          aim. An obstacle is a column through the whole world.
        </p>
      )}
      <p>
        Scroll or pinch to zoom. {steers ? "While you do not steer, drag" : "Drag"} to{" "}
        {solid ? "orbit" : "pan"}. With the arena in focus:
      </p>
      <Keys rows={KEYS} />
    </Dialog>
  );
}

function Keys({ rows }: { rows: readonly string[][] }): VNode {
  return (
    <dl class="facts">
      {rows.map(([keys, effect]) => (
        <div key={keys}>
          <dt>
            <kbd>{keys}</kbd>
          </dt>
          <dd>{effect}</dd>
        </div>
      ))}
    </dl>
  );
}
