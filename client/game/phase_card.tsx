import type { VNode } from "preact";
import type { GameInfo } from "../../shared/rules/game_info.ts";
import type { Page } from "../play/page.ts";
import { contestants, fieldSize } from "../play/standings.ts";
import {
  awaited,
  goalOf,
  halfOf,
  hintFor,
  ownResult,
  roundName,
  targetNote,
  verdictOf,
} from "./phrases.ts";
import { Scoreboard, TeamName } from "./scoreboard.tsx";

/** How many of a round's best the results list, in all and for each team. */
const LISTED = { players: 5, team: 3 };

/** What stands over the arena between rounds: the wait, the countdown or the results. */
export function PhaseCard({ page }: { page: Page }): VNode | null {
  const { state, play: { game } } = page;
  const info = game.info.value;
  if (info === undefined || state.status.value !== "live") return null;
  switch (info.phase) {
    case "waiting":
      return <p class="banner awaiting">{awaited(info, state.players.value)}</p>;
    case "countdown":
      return <Countdown page={page} info={info} />;
    case "results":
      return <Results page={page} info={info} />;
    case "playing":
      return null;
  }
}

function TargetNote({ info }: { info: GameInfo }): VNode | null {
  const note = targetNote(info);
  return note === "" ? null : <p class="quiet">{note}</p>;
}

function Countdown({ page, info }: { page: Page; info: GameInfo }): VNode {
  const { state: { me, model }, play: { game } } = page;
  const side = game.side.value;
  const seconds = Math.max(1, game.seconds.value ?? 0);
  return (
    <section class="phase-card countdown" aria-label="Countdown">
      <h2>
        {side === null ? roundName(info) : (
          <>
            <TeamName team={me.value!.team!} />:{" "}
            {side === "hunters" ? "you hunt" : "save the flock"}
          </>
        )}
      </h2>
      <b key={seconds} class="count">{seconds}</b>
      <p>{goalOf(info, side)}</p>
      <TargetNote info={info} />
      {side !== "keepers" && model.value && <p class="quiet">{hintFor(model.value)}</p>}
    </section>
  );
}

function Results({ page, info }: { page: Page; info: GameInfo }): VNode | null {
  const { state, play: { game } } = page;
  const result = info.results.at(-1);
  if (result === undefined) return null;
  const [lines, matchScore, id] = [game.lines.value, game.matchScore.value, state.seat.value?.id];
  const me = lines.find((line) => line.id === id);
  const won = id !== undefined && result.winners.includes(id);
  const most = matchScore ? LISTED.team : LISTED.players;
  return (
    <section class={won ? "phase-card results won" : "phase-card results"} aria-label="Results">
      <h2>{verdictOf(result, state.players.value, id)}</h2>
      {matchScore && <p>{halfOf(result)}</p>}
      <TargetNote info={info} />
      <Scoreboard lines={contestants(lines)} matchScore={matchScore} most={most} me={id} />
      {me && <p class="yours">{ownResult(me, fieldSize(lines, me), game.side.value)}</p>}
      <NextRound page={page} swap={result.match?.half === 1} />
    </section>
  );
}

function NextRound({ page, swap }: { page: Page; swap: boolean }): VNode {
  return (
    <p class="quiet" role="timer">
      {swap ? "Teams swap" : "Next round"} in {page.play.game.seconds.value ?? 0} s
    </p>
  );
}
