import { type ReadonlySignal, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { BroadcastOptions, BroadcastPart } from "../../api/broadcast_link.ts";
import { CupCard, TwistName } from "../../cup/cup_card.tsx";
import { HeadCount } from "../../game/head_count.tsx";
import { MatchBar } from "../../game/match_bar.tsx";
import { RoundClock } from "../../game/round_clock.tsx";
import { BotTag, PlayerMark, Scoreboard } from "../../game/scoreboard.tsx";
import { SideShares } from "../../game/side_shares.tsx";
import { ordinal } from "../../kit/format.ts";
import { followAction } from "../../play/follow_action.ts";
import type { GameState } from "../../play/game_state.ts";
import type { Page } from "../../play/page.ts";
import { JoinInfo } from "../../play/views/join_info.tsx";
import { css } from "../../render/theme/palette.ts";
import { useRecovery } from "./recovery.ts";

const TOP = 5;

/** The arena as a source for OBS: it fills the frame, and there is nothing to press or to fix. */
export function Broadcast({ page, options }: { page: Page; options: BroadcastOptions }): VNode {
  const { renderer, state, play: { game } } = page;
  const frame = useRef<HTMLElement>(null);
  const followed = useSignal<number | null>(null);
  const shows = (part: BroadcastPart) => !options.hidden.includes(part);
  const lost = useRecovery(state);
  useLayoutEffect(() => {
    renderer.element.className = "viewport";
    renderer.element.setAttribute("role", "img");
    renderer.element.setAttribute("aria-label", "The arena");
    frame.current!.prepend(renderer.element);
    document.documentElement.classList.toggle("transparent", options.transparent);
    if (options.camera === "action") return followAction(page, followed);
  }, []);
  useLayoutEffect(() => {
    if (options.camera === "whole") page.selection.showAll();
  }, [state.arena.value?.epoch]);
  const style = page.preferences.style.value;
  useLayoutEffect(() => {
    // With the rim that everything has on a clear background, a faint trail is a solid dark line.
    const trails = style.trails && !options.transparent;
    renderer.style = { ...style, trails, names: shows("names") };
  }, [style]);

  const arena = state.arena.value;
  // Beside the cup's winner, the last round's leaders would read as a second result.
  const podium = shows("cards") && state.cup.view.value?.phase === "podium";
  const floor = state.theme.value?.colours.floor;
  return (
    <main
      ref={frame}
      class={lost ? "broadcast lost" : "broadcast"}
      style={floor === undefined ? undefined : { "--floor": css(floor) }}
    >
      <h1 class="unseen">Hoik Arena</h1>
      {arena !== null && !lost && (
        <div class="graphics">
          {shows("scores") && (
            <>
              {!podium && <TopFive game={game} />}
              {arena.game && (
                <div class="plate state">
                  <RoundClock game={game} />
                  <TwistName page={page} />
                  <MatchBar game={game} />
                  <SideShares catches={game.catches.value} />
                  <HeadCount state={state} />
                </div>
              )}
            </>
          )}
          <div class="centre">
            {shows("cards") && (
              <>
                {arena.paused && <p class="banner">Paused</p>}
                {arena.round?.result && <p class="banner">{arena.round.result}</p>}
                <CupCard page={page} />
              </>
            )}
          </div>
          {shows("names") && <OnCamera game={game} followed={followed} />}
          {shows("join") && !game.doorClosed.value && (
            <div class="plate join">
              <JoinInfo state={state} onAir />
            </div>
          )}
        </div>
      )}
    </main>
  );
}

function TopFive({ game }: { game: GameState }): VNode | null {
  const lines = game.lines.value;
  if (lines.length === 0) return null;
  return (
    <section class="plate top" aria-label="Scores">
      <Scoreboard lines={lines} matchScore={game.listedMatch.value} most={TOP} />
    </section>
  );
}

function OnCamera(
  { game, followed }: { game: GameState; followed: ReadonlySignal<number | null> },
): VNode | null {
  const line = game.lines.value.find(({ id }) => id === followed.value);
  if (line === undefined || game.between.value) return null;
  return (
    <p class="plate who on-camera">
      <span class="quiet">Following</span>
      <PlayerMark player={line} />
      <bdi translate={false}>{line.name}</bdi>
      <BotTag player={line} />
      {line.score > 0 && <b>{ordinal(line.rank)}</b>}
    </p>
  );
}
