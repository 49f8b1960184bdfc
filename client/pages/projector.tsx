import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { CupView } from "../../shared/protocol/cup.ts";
import { CupCard, TwistName } from "../cup/cup_card.tsx";
import { CupTable } from "../cup/standings.tsx";
import { Announcer } from "../game/announcer.tsx";
import { playCues } from "../game/feedback.ts";
import { HeadCount } from "../game/head_count.tsx";
import { MatchBar } from "../game/match_bar.tsx";
import { RoundClock } from "../game/round_clock.tsx";
import { Scoreboard } from "../game/scoreboard.tsx";
import { SideShares } from "../game/side_shares.tsx";
import { BackAndNext, useClicker } from "../host/lessons/pacing.tsx";
import { counted } from "../kit/format.ts";
import { useWakeLock } from "../kit/wake_lock.ts";
import { layoutOf, Slide } from "../lesson/slide.tsx";
import { followAction } from "../play/follow_action.ts";
import type { Page } from "../play/page.ts";
import { Banners } from "../play/views/banners.tsx";
import { CatchChart } from "../play/views/charts.tsx";
import { Headlines } from "../play/views/headlines.tsx";
import { HostChanges } from "../play/views/host_changes.tsx";
import { JoinInfo } from "../play/views/join_info.tsx";
import { FullScreen } from "../play/views/top_bar.tsx";
import { MuteButton } from "../sound/controls.tsx";

/** More players than this take two columns, and the QR code gives up some of its room. */
const ONE_COLUMN = 10;
/** More lines than this could not be read from the back of a room. */
const MAX_LINES = 40;

/** The arena, the scores and how to join, for a projector. A host can only turn its slides. */
export function Projector({ page }: { page: Page }): VNode {
  const { renderer: { element }, state, play: { game } } = page;
  const field = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    element.className = "viewport";
    element.setAttribute("role", "img");
    element.setAttribute("aria-label", "The arena");
    field.current!.prepend(element);
  }, []);
  useWakeLock();
  useLayoutEffect(() => playCues(page), []);
  // A large world opens zoomed in, and nobody is here to zoom out. A whole crowd would be specks.
  const scoped = state.scoped.value;
  useLayoutEffect(
    () => scoped ? followAction(page) : page.selection.showAll(),
    [state.arena.value?.epoch, scoped],
  );
  useClicker(state);

  const lesson = state.lesson.value;
  const cup = state.cup.view.value;
  const layout = lesson && layoutOf(lesson, state.arena.value?.game !== undefined);
  const crowded = game.lines.value.length > ONE_COLUMN ? "crowded" : "";
  return (
    <main
      class={`projector ${layout ?? (game.stadium.value ? "stadium" : crowded)}`}
    >
      <h1 class="unseen">Hoik Arena</h1>
      {layout && <Slide state={state} lesson={lesson!} />}
      <div class="ground" ref={field}>
        <div class="overlay">
          <div class="middle">
            <Headlines state={state} />
            <div class="centre">
              <Banners page={page} />
              <HostChanges page={page} />
              <CupCard page={page} />
              {game.locked.value && lesson === null && (
                <p class="banner">{game.steered.value ? "Steering" : "Placing"} is locked</p>
              )}
            </div>
            <div class="corner">
              {page.host.active.value && lesson !== null && (
                <BackAndNext state={state} lesson={lesson} />
              )}
              <MuteButton sound={page.sound} />
              {document.fullscreenEnabled && <FullScreen />}
            </div>
          </div>
        </div>
      </div>
      <div class="status">
        <RoundClock game={game} />
        <TwistName page={page} />
        <MatchBar game={game} />
        {game.stadium.value
          ? <SideShares catches={game.catches.value} />
          : <CatchChart state={state} />}
        {(scoped || game.stadium.value) && <HeadCount state={state} />}
      </div>
      {cup !== null && cup.phase !== "round" ? <CupScores cup={cup} /> : <Scores page={page} />}
      {game.doorClosed.value
        ? <p class="address closed">The door is closed to new players.</p>
        : <JoinInfo state={state} />}
      <Announcer page={page} />
    </main>
  );
}

/** In a cup's breaks, its table takes the place of the round's. */
function CupScores({ cup }: { cup: CupView }): VNode {
  // A stadium's sides take half of the column.
  const rows = Math.min(cup.leaders.length, cup.sides === null ? ONE_COLUMN : ONE_COLUMN / 2);
  const unlisted = cup.entrants - rows;
  return (
    <section class="standings" aria-label="Cup">
      <div class="board" style={{ "--columns": 1, "--rows": rows + 1 }}>
        <div>
          <p class="caption quiet">Cup points</p>
          <CupTable cup={cup} most={rows} />
        </div>
      </div>
      {unlisted > 0 && <p class="quiet">and {counted(unlisted, "more player")}</p>}
    </section>
  );
}

function Scores({ page: { play: { game } } }: { page: Page }): VNode {
  const [lines, matchScore] = [game.lines.value, game.listedMatch.value];
  const lists = matchScore === null
    ? [lines.length]
    : [0, 1].map((team) => lines.filter((line) => line.team === team).length);
  const most = MAX_LINES / lists.length;
  const unlisted = lists.reduce((sum, length) => sum + Math.max(0, length - most), 0);
  const longest = Math.min(most, Math.max(...lists));
  const columns = matchScore !== null || longest > ONE_COLUMN ? 2 : 1;
  // A team's list has a caption, which takes a row.
  // So has the list of Survive's predators, and either of its lists may end in half a row.
  const extra = lines.some(({ unit }) => unit !== lines[0].unit) ? columns : 0;
  const rows = matchScore === null ? Math.ceil(longest / columns) + extra : longest + 1;
  return (
    <section class="standings" aria-label="Scores">
      <div
        class={columns > 1 ? "board split" : "board"}
        style={{ "--columns": columns, "--rows": Math.max(1, rows) }}
      >
        {lines.length === 0
          ? <p class="quiet">Nobody is playing yet.</p>
          : <Scoreboard lines={lines} matchScore={matchScore} most={most} />}
      </div>
      {unlisted > 0 && <p class="quiet">and {counted(unlisted, "more player")}</p>}
    </section>
  );
}
