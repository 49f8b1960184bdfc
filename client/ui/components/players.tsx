import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { css, playerColour } from "../../render/palette.ts";
import type { ArenaState } from "../arena_state.ts";
import { counted, figure } from "../words.ts";

/** How many are listed, besides the viewer, until they ask for all. */
const LEADERS = 6;

/** The players by score, and how many others are watching. */
export function Players({ state }: { state: ArenaState }): VNode {
  const all = useSignal(false);
  const players = state.players.value;
  const me = state.seat.value?.id;
  return (
    <section>
      <div class="heading">
        <h2>Players</h2>
        <span class="quiet">{counted(state.spectators.value, "spectator")}</span>
      </div>
      {players.length === 0
        ? <p class="quiet">Nobody yet. Be the first.</p>
        : (
          <ol class="players" aria-label="Players by catches">
            {players.map(({ id, name, colour, online, score }, place) =>
              (all.value || place < LEADERS || id === me) && (
                <li key={id} class={online ? undefined : "quiet"}>
                  <span class="place">{place + 1}</span>
                  <span class="swatch" style={{ background: css(playerColour(colour)) }} />
                  <bdi>{name}</bdi>
                  <span class="quiet">{id === me ? "you" : online ? "" : "away"}</span>
                  <b title="Catches">{figure(score)}</b>
                </li>
              )
            )}
          </ol>
        )}
      {players.length > LEADERS && (
        <button
          type="button"
          class="plain"
          onClick={() => all.value = !all.value}
        >
          {all.value ? "Show the leaders" : `Show all ${players.length}`}
        </button>
      )}
    </section>
  );
}
