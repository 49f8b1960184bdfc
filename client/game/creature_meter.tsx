import type { VNode } from "preact";
import type { Company } from "../../shared/rules/game_info.ts";
import type { Page } from "../play/page.ts";

const PLACES: Readonly<Record<Company["place"], string>> = {
  alone: "Alone",
  edge: "At the edge",
  middle: "In the middle",
};
/** The share of the size gauge that lies below the size at which a predator turns slow. */
const NOTCH = 0.6;

/** In a game that is steered: how big the viewer's predator is, or where their prey is. */
export function CreatureMeter({ page }: { page: Page }): VNode | null {
  const { role } = page.play.game;
  if (role.value === null) return null;
  return role.value === "prey" ? <Place page={page} /> : <Size page={page} />;
}

function Size({ page: { creature, state } }: { page: Page }): VNode | null {
  const { speed = 0, slowSpeed } = state.arena.value?.handling?.predator ?? {};
  if (slowSpeed === undefined || slowSpeed >= speed) return null;
  const slow = creature.slow.value;
  const share = slow === undefined ? 0 : Math.min(1, NOTCH * creature.fullness.value);
  const text = slow ? `Full: ${Math.round((100 * slowSpeed) / speed)}% speed` : "Lean and fast";
  return (
    <div
      class={slow ? "creature-meter amiss" : "creature-meter"}
      role="meter"
      aria-label="Size"
      aria-valuenow={Math.round(100 * share)}
      aria-valuetext={text}
    >
      <b>{text}</b>
      <div class="gauge">
        <div style={{ transform: `scaleX(${share})` }} />
        <i style={{ left: `${100 * NOTCH}%` }} />
      </div>
    </div>
  );
}

function Place({ page: { creature, play: { game } } }: { page: Page }): VNode {
  const [place, points] = [creature.place.value, creature.points.value];
  // It keeps its room, or the arena would shift at each catch.
  if (place === null || game.info.value?.phase === "results") {
    return <p class="creature-meter vacant" />;
  }
  const lacking = place === "alone" ? "no points" : "steer to score";
  return (
    <p class={points === 0 ? "creature-meter amiss" : "creature-meter"}>
      <b>{PLACES[place]}</b>{" "}
      <span class="quiet">
        {points === 0 ? lacking : `+${2 * points} a second`}
      </span>
    </p>
  );
}
