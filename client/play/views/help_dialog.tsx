import type { VNode } from "preact";
import { Dialog } from "../../kit/dialog.tsx";
import type { ArenaState } from "../arena_state.ts";
import { GameRules } from "./game_rules.tsx";
import { Legend } from "./legend.tsx";

const KEYS = [
  ["Arrows", "Move the cursor"],
  ["Enter", "Use the tool"],
  ["1 to 4", "Choose a tool"],
  ["Shift + arrows", "Pan, or orbit in 3-D"],
  ["+ − 0", "Zoom in, out, to fit"],
  ["F", "Follow the inspected agent"],
  ["Esc", "Stop inspecting"],
  ["H", "Say where to go"],
  ["M", "Mute"],
];

/** The rules, what the shapes mean, and the controls. */
export function HelpDialog({ state, onClose }: { state: ArenaState; onClose(): void }): VNode {
  const solid = state.model.value?.dimensions === 3;
  return (
    <Dialog title="How to play" onClose={onClose}>
      <p>{state.model.value?.summary}</p>
      <GameRules state={state} />
      <Legend state={state} />
      {solid && (
        <p>
          A piece lands on the level plane through the middle of the flock, which shows while you
          aim. An obstacle is a column through the whole world.
        </p>
      )}
      <p>
        Scroll or pinch to zoom,{" "}
        {solid ? "and drag to orbit" : "then drag to pan"}. With the arena in focus:
      </p>
      <dl class="facts">
        {KEYS.map(([keys, effect]) => (
          <div key={keys}>
            <dt>
              <kbd>{keys}</kbd>
            </dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
