import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { counted } from "../kit/format.ts";
import type { Page } from "../play/page.ts";
import { HeadCount } from "./head_count.tsx";
import { Scoreboard } from "./scoreboard.tsx";

/** How many are listed, the viewer among them, until they ask for all. */
const LEADERS = 7;

/** The players by score, and how many others are watching. */
export function Players({ page: { state, play: { game } } }: { page: Page }): VNode {
  const all = useSignal(false);
  const lines = game.lines.value;
  const me = state.seat.value?.id;
  const scoped = state.scoped.value;
  const most = all.value || scoped ? Infinity : LEADERS;
  return (
    <section>
      <div class="heading">
        <h2>Players</h2>
        <span class="quiet">{counted(state.spectators.value, "spectator")}</span>
      </div>
      {scoped && <HeadCount state={state} />}
      {lines.length === 0 ? <p class="quiet">Nobody yet. Be the first.</p> : (
        <Scoreboard
          lines={lines}
          matchScore={game.listedMatch.value}
          most={most}
          me={me}
        />
      )}
      {!scoped && lines.length > LEADERS && (
        <button
          type="button"
          class="plain"
          onClick={() => all.value = !all.value}
        >
          {all.value ? "Show the leaders" : `Show all ${lines.length}`}
        </button>
      )}
    </section>
  );
}
