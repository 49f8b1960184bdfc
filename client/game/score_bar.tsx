import type { ComponentChildren, VNode } from "preact";
import { formatNumber, ordinal } from "../kit/format.ts";
import type { Page } from "../play/page.ts";
import { MatchBar } from "./match_bar.tsx";
import { RoundClock } from "./round_clock.tsx";
import { BotTag, PlayerMark, TeamName } from "./scoreboard.tsx";
import { SideShares } from "./side_shares.tsx";

/** The strip over the arena: how the viewer stands, the clock, and who leads. In a sandbox, the
 * children stand in for the clock. */
export function ScoreBar({ page, children }: { page: Page; children?: ComponentChildren }): VNode {
  const { game } = page.play;
  const mode = game.info.value?.mode ?? "sandbox";
  return (
    <section class={`score-bar ${mode}-mode`} aria-label="Score">
      <OwnScore page={page} />
      {mode === "sandbox" ? children : <RoundClock game={game} />}
      {mode === "teams" ? <MatchBar game={game} /> : <Leader page={page} />}
      <SideShares catches={game.catches.value} own={page.state.me.value?.side} />
    </section>
  );
}

function OwnScore({ page: { state, play: { game } } }: { page: Page }): VNode {
  const me = game.ownLine.value;
  if (me === undefined) {
    return <p class="standing quiet">{state.queuePlace.value === null ? "Watching" : "Waiting"}</p>;
  }
  const side = game.side.value;
  const among = formatNumber(game.among(me));
  return (
    <p class="standing own">
      <span class="who">
        <PlayerMark player={me} />
        {side === null ? <bdi translate={false}>{me.name}</bdi> : (
          <>
            <TeamName team={me.team!} /> {side === "hunters" ? "hunter" : "keeper"}
          </>
        )}
      </span>{" "}
      <span>
        <b key={me.score} class="points">{formatNumber(me.score)}</b>{" "}
        {me.score > 0 && me.rank > 0 && <span class="quiet">{ordinal(me.rank)} of {among}</span>}
      </span>
    </p>
  );
}

/** The player to beat: the best of the others. */
function Leader({ page: { play: { game } } }: { page: Page }): VNode | null {
  const me = game.ownLine.value;
  const rival = game.lines.value.find((line) =>
    line.id !== me?.id && (!me || line.unit === me.unit)
  );
  if (rival === undefined || rival.score === 0) return null;
  return (
    <p class="standing rival">
      <span class="who">
        <PlayerMark player={rival} />
        <bdi translate={false}>{rival.name}</bdi>
        <BotTag player={rival} />
      </span>{" "}
      <span>
        <b>{formatNumber(rival.score)}</b> <span class="quiet">{ordinal(rival.rank)}</span>
      </span>
    </p>
  );
}
