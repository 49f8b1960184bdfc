import type { ComponentChildren, VNode } from "preact";
import type { GameInfo } from "../../shared/rules/game_info.ts";
import type { Page } from "../play/page.ts";
import { contestants } from "../play/standings.ts";
import { BestNote } from "./best_note.tsx";
import {
  adviceFor,
  awaited,
  goalOf,
  halfOf,
  hintFor,
  ownResult,
  roleOf,
  roundName,
  targetNote,
  verdictOf,
  whyCaught,
  winningSides,
} from "./phrases.ts";
import { RiskTable } from "./risk_table.tsx";
import { Scoreboard, SideName, TeamName } from "./scoreboard.tsx";
import { SideShares } from "./side_shares.tsx";

/** How many of a round's best the results list, in all and for each team. */
const LISTED = { players: 5, team: 3, besideTable: 3 };

/**
 * What stands over the arena while the viewer does not play: the wait, the countdown, why they were
 * caught, or the results. The children go with the wait and the results.
 */
export function PhaseCard(
  { page, children }: { page: Page; children?: ComponentChildren },
): VNode | null {
  const { state, play: { game } } = page;
  const info = game.info.value;
  if (info === undefined || state.status.value !== "live") return null;
  switch (info.phase) {
    case "waiting":
      return (
        <p class="banner awaiting">
          {state.arena.value?.settings.held
            ? "The host starts each round"
            : awaited(info, state.online.value)} {children}
        </p>
      );
    case "countdown":
      return <Countdown page={page} info={info} />;
    case "results":
      return <Results page={page} info={info}>{children}</Results>;
    case "playing":
      return <Caught page={page} />;
  }
}

function Caught({ page: { creature } }: { page: Page }): VNode | null {
  const [company, seconds] = [creature.caught.value, creature.comeback.value];
  if (company === null || seconds === null) return null;
  return (
    <section class="phase-card caught" aria-label="Caught">
      <h2>Caught!</h2>
      <p class="yours">{whyCaught(company)}</p>
      <p class="quiet" role="timer">Back in {seconds} s</p>
    </section>
  );
}

function TargetNote({ info }: { info: GameInfo }): VNode | null {
  const note = targetNote(info);
  return note === "" ? null : <p class="quiet">{note}</p>;
}

function Countdown({ page, info }: { page: Page; info: GameInfo }): VNode {
  const { state, play: { game } } = page;
  const { me, model } = state;
  const [side, role] = [game.side.value, game.role.value];
  const advised = role ?? (info.mode === "survive" ? "prey" : "predator");
  const hint = model.value && side !== "keepers" &&
    (game.steered.value || game.stadium.value
      ? adviceFor(model.value, advised)
      : hintFor(model.value));
  const ownSide = me.value?.side;
  const raised = role !== null || ownSide !== undefined;
  const twist = game.cup.value?.twist;
  const seconds = Math.max(1, game.seconds.value ?? 0);
  return (
    <section
      class={raised ? "phase-card countdown raised" : "phase-card countdown"}
      aria-label="Countdown"
    >
      <h2>
        {ownSide !== undefined
          ? (
            <>
              You are with <SideName side={ownSide} />
            </>
          )
          : role !== null
          ? roleOf(state.noun(role))
          : side === null
          ? roundName(info, game.cup.value)
          : (
            <>
              <TeamName team={me.value!.team!} />:{" "}
              {side === "hunters" ? "you hunt" : "save the flock"}
            </>
          )}
      </h2>
      <b key={seconds} class="count">{seconds}</b>
      <p>{goalOf(info, side, role)}</p>
      <TargetNote info={info} />
      {twist
        ? (
          <p class="twist-note">
            <b>{twist.title}.</b> {twist.help}
          </p>
        )
        : hint && <p class="quiet">{hint}</p>}
      <BestNote page={page} />
    </section>
  );
}

function Results(
  { page, info, children }: { page: Page; info: GameInfo; children: ComponentChildren },
): VNode | null {
  const { state, play: { game } } = page;
  const result = info.results.at(-1);
  if (result === undefined) return null;
  const [lines, matchScore, id] = [game.lines.value, game.listedMatch.value, state.seat.value?.id];
  const me = game.ownLine.value;
  const won = me !== undefined &&
    (result.winners.includes(me.id) || winningSides(result.sides ?? []).includes(me.side ?? -1));
  const most = matchScore
    ? LISTED.team
    : result.risk || result.sides
    ? LISTED.besideTable
    : LISTED.players;
  return (
    <section class={won ? "phase-card results won" : "phase-card results"} aria-label="Results">
      <h2>{verdictOf(result, state.players.value, id)}</h2>
      {result.match && <p>{halfOf(result)}</p>}
      <TargetNote info={info} />
      <SideShares catches={result.sides} own={me?.side} />
      <Scoreboard lines={contestants(lines)} matchScore={matchScore} most={most} me={id} />
      {me && <p class="yours">{ownResult(me, game.among(me), game.rankedSide.value)}</p>}
      <BestNote page={page} result={result} />
      {result.risk && <RiskTable risk={result.risk} />}
      <div class="next">
        <NextRound page={page} swap={result.match?.half === 1} />
        {children}
      </div>
    </section>
  );
}

function NextRound({ page, swap }: { page: Page; swap: boolean }): VNode {
  if (page.state.arena.value?.settings.held) {
    return <p class="quiet">The host starts the next round</p>;
  }
  return (
    <p class="quiet" role="timer">
      {swap ? "Teams swap" : "Next round"} in {page.play.game.seconds.value ?? 0} s
    </p>
  );
}
