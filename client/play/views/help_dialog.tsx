import type { VNode } from "preact";
import { TICKS_PER_SECOND } from "../../../shared/engine/clock.ts";
import { Dialog } from "../../kit/dialog.tsx";
import { formatNumber } from "../../kit/format.ts";
import type { ArenaState } from "../arena_state.ts";
import { Legend } from "./legend.tsx";

const KEYS = [
  ["Arrows", "Move the cursor"],
  ["Enter", "Use the tool"],
  ["1 to 4", "Choose a tool"],
  ["Shift + arrows", "Pan, or orbit in 3-D"],
  ["+ − 0", "Zoom in, out, to fit"],
  ["F", "Follow the inspected agent"],
  ["Esc", "Stop inspecting"],
];

/** The rules, what the shapes mean, and the controls. */
export function HelpDialog({ state, onClose }: { state: ArenaState; onClose(): void }): VNode {
  const predator = state.noun("predator");
  const solid = state.model.value?.dimensions === 3;
  return (
    <Dialog title="How to play" onClose={onClose}>
      <p>
        {state.model.value?.summary} Tap the arena to place a piece. Each catch by your {predator}
        {" "}
        scores a point.
      </p>
      <Rules state={state} />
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

/** The rules of the game that is being played, with its own figures. */
function Rules({ state }: { state: ArenaState }): VNode | null {
  const { arena: { value: arena }, model: { value: model } } = state;
  if (arena?.game === undefined || model === null) return null;
  const { mode, patience, energy: { capacity, refill, cost } } = arena.game;
  const hunger = formatNumber(patience / TICKS_PER_SECOND);
  const tires = model.channels.predators.some(({ name }) => name === "slow");
  const { roundSeconds } = arena.settings;
  const predator = state.noun("predator");
  return (
    <>
      {mode === "hunt"
        ? (
          <p>
            <b>Hunt.</b> Whoever catches the most in a round of {roundSeconds} seconds wins it.
          </p>
        )
        : (
          <p>
            <b>Hunters and keepers.</b> One team places{" "}
            {model.nouns.predator[1]}. The other places obstacles, which stop a {predator}{" "}
            that enters their ring. After {roundSeconds}{" "}
            seconds the teams swap, and the one that caught more wins.
          </p>
        )}
      <p>
        <b>Where and when.</b> A {predator} leaves after {hunger}{" "}
        seconds without a catch, so drop it into a crowd.{tires &&
          " A well-fed one is slow, so a fresh one catches more."}
      </p>
      <p>
        <b>Energy.</b> A {predator} costs {cost.predator} and an obstacle{" "}
        {cost.obstacle}. You hold up to {capacity}, and regain {refill} a second.
      </p>
    </>
  );
}
