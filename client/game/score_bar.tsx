import type { VNode } from "preact";
import { formatNumber, ordinal } from "../kit/format.ts";
import type { Page } from "../play/page.ts";
import { fieldSize } from "../play/standings.ts";
import { MatchBar } from "./match_bar.tsx";
import { RoundClock } from "./round_clock.tsx";
import { PlayerMark, TeamName } from "./scoreboard.tsx";

/** The strip over the arena: how the viewer stands, the clock, and who leads. */
export function ScoreBar({ page }: { page: Page }): VNode {
  const { game } = page.play;
  const mode = game.info.value?.mode ?? "sandbox";
  return (
    <section class={`score-bar ${mode}-mode`} aria-label="Score">
      <OwnScore page={page} />
      <RoundClock game={game} />
      {mode === "teams" ? <MatchBar game={game} /> : <Leader page={page} />}
    </section>
  );
}

function OwnScore({ page: { state, play: { game } } }: { page: Page }): VNode {
  const lines = game.lines.value;
  const me = lines.find(({ id }) => id === state.seat.value?.id);
  if (me === undefined) return <p class="standing quiet">Watching</p>;
  const side = game.side.value;
  const among = fieldSize(lines, me);
  return (
    <p class="standing own">
      <span class="who">
        <PlayerMark colour={me.colour} />
        {side === null ? <bdi translate={false}>{me.name}</bdi> : (
          <>
            <TeamName team={me.team!} /> {side === "hunters" ? "hunter" : "keeper"}
          </>
        )}
      </span>{" "}
      <span>
        <b key={me.score} class="points">{formatNumber(me.score)}</b>{" "}
        {me.score > 0 && <span class="quiet">{ordinal(me.rank)} of {among}</span>}
      </span>
    </p>
  );
}

/** The player to beat: the best of the others. */
function Leader({ page: { state, play: { game } } }: { page: Page }): VNode | null {
  const rival = game.lines.value.find(({ id }) => id !== state.seat.value?.id);
  if (rival === undefined || rival.score === 0) return null;
  return (
    <p class="standing rival">
      <span class="who">
        <PlayerMark colour={rival.colour} />
        <bdi translate={false}>{rival.name}</bdi>
      </span>{" "}
      <span>
        <b>{formatNumber(rival.score)}</b> <span class="quiet">{ordinal(rival.rank)}</span>
      </span>
    </p>
  );
}
