import type { VNode } from "preact";
import type { GameState } from "../play/game_state.ts";

/** The viewer's energy, with a notch at each piece of the chosen kind that it pays for. */
export function EnergyMeter({ game, cost }: { game: GameState; cost?: number }): VNode | null {
  // In a stadium a dash has its cost between rounds too.
  const rules = (game.stadium.value ? game.info : game.binding).value?.energy;
  if (rules === undefined) return null;
  const { capacity } = rules;
  const energy = game.energy.value;
  const notches = cost ? Math.ceil(capacity / cost) - 1 : 0;
  return (
    <div
      class={energy < (cost ?? 0) ? "energy short" : "energy"}
      role="meter"
      aria-label="Energy"
      aria-valuemin={0}
      aria-valuemax={capacity}
      aria-valuenow={Math.floor(energy)}
    >
      <Bolt />
      <div class="gauge">
        <div style={{ transform: `scaleX(${energy / capacity})` }} />
        {Array.from(
          { length: notches },
          (_, index) => (
            <i key={index} style={{ left: `${(100 * (index + 1) * cost!) / capacity}%` }} />
          ),
        )}
      </div>
      <b>{Math.floor(energy)}</b>
    </div>
  );
}

/** The sign for energy. */
export function Bolt(): VNode {
  return (
    <svg class="bolt" viewBox="0 0 16 24" aria-hidden="true">
      <path d="M10 1L1 14h6l-1 9l9-13H9z" />
    </svg>
  );
}
