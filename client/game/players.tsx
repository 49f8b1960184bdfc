import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { counted } from "../kit/format.ts";
import type { ArenaState } from "../play/arena_state.ts";
import { linesOf, matchScoreOf } from "../play/standings.ts";
import { Scoreboard } from "./scoreboard.tsx";

/** How many are listed, the viewer among them, until they ask for all. */
const LEADERS = 7;

/** The players by score, and how many others are watching. */
export function Players({ state }: { state: ArenaState }): VNode {
  const all = useSignal(false);
  const players = state.players.value;
  const me = state.seat.value?.id;
  const game = state.arena.value?.game;
  const most = all.value ? Infinity : LEADERS;
  return (
    <section>
      <div class="heading">
        <h2>Players</h2>
        <span class="quiet">{counted(state.spectators.value, "spectator")}</span>
      </div>
      {players.length === 0 ? <p class="quiet">Nobody yet. Be the first.</p> : (
        <Scoreboard
          lines={linesOf(players, game)}
          matchScore={matchScoreOf(players, game)}
          most={most}
          me={me}
        />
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
