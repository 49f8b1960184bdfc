import type { VNode } from "preact";
import { COLOURS, playerColour } from "../../render/palette.ts";
import { SHAPE } from "../../render/sprites.ts";
import type { ArenaState } from "../arena_state.ts";
import { capital } from "../words.ts";
import { Dialog } from "./dialog.tsx";
import { Figure } from "./icon.tsx";

const KEYS = [
  ["Arrows", "Move the cursor"],
  ["Enter", "Use the tool"],
  ["1 to 4", "Choose a tool"],
  ["Shift + arrows", "Pan"],
  ["+ − 0", "Zoom in, out, to fit"],
  ["F", "Follow the inspected agent"],
  ["Esc", "Stop inspecting"],
];

/** What the shapes mean, and the controls. */
export function HelpDialog({ state, onClose }: { state: ArenaState; onClose(): void }): VNode {
  const predator = state.noun("predator");
  const slows = state.arena.value?.channels.predators.some(({ name }) => name === "slow");
  const own = playerColour(state.me.value?.colour ?? 0);
  return (
    <Dialog title="How to play" onClose={onClose}>
      <p>
        {state.model.value?.summary} Tap the arena to place a piece. Each catch by your {predator}
        {" "}
        scores a point.
      </p>
      <ul class="legend">
        <li>
          <Figure shape={SHAPE.prey} colour={COLOURS.prey} />
          {capital(state.noun("prey"))}
        </li>
        <li>
          <Figure shape={SHAPE.fast} colour={COLOURS.wild} />
          Wild {predator}: it has no name
        </li>
        {slows && (
          <li>
            <Figure shape={SHAPE.slow} colour={COLOURS.wild} />
            Well fed, large and slow
          </li>
        )}
        <li>
          <Figure shape={SHAPE.egg} colour={own} />
          A player's {predator}, about to hatch
        </li>
        <li>
          <Figure shape={SHAPE.obstacle} colour={COLOURS.rock} />
          Obstacle
        </li>
      </ul>
      <p>Scroll or pinch to zoom, then drag to pan. With the arena in focus:</p>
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
