import { useComputed, useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import { SIDE_NAMES, TEAM_NAMES } from "../../shared/rules/sides.ts";
import type { Page } from "../play/page.ts";
import {
  awaited,
  goalOf,
  halfOf,
  ownResult,
  roundName,
  targetNote,
  verdictOf,
  whyCaught,
} from "./phrases.ts";
import { riskVerdict } from "./risk.ts";
import { LAST_SECONDS } from "./round_clock.tsx";

function newsOf({ state, play: { game } }: Page): string {
  const info = game.info.value;
  if (info === undefined) return "";
  const [side, me] = [game.side.value, state.me.value];
  const ownSide = me?.side === undefined ? "" : `You are with ${SIDE_NAMES[me.side]}. `;
  const team = side === null
    ? ownSide
    : `You are with the ${side}, in team ${TEAM_NAMES[me!.team!]}. `;
  switch (info.phase) {
    case "waiting":
      return `${awaited(info, state.online.value)}.`;
    case "countdown":
      return `${roundName(info, game.cup.value)} is about to start. ${team}${
        goalOf(info, side, game.role.value)
      }`;
    case "playing":
      return (game.seconds.value ?? 0) > LAST_SECONDS
        ? `Go! ${roundName(info, game.cup.value)} has started. ${team}`
        : `${roundName(info, game.cup.value)} is in its last ${LAST_SECONDS} seconds.`;
    case "results": {
      const result = info.results.at(-1);
      if (result === undefined) return "";
      const own = game.ownLine.value;
      const verdict = verdictOf(result, state.players.value, me?.id).replace(/!?$/, ".");
      const yours = own ? ownResult(own, game.among(own), game.rankedSide.value) : "";
      const risk = result.risk ? ` ${riskVerdict(result.risk)}` : "";
      return `${verdict} ${halfOf(result)} ${targetNote(info)} ${yours}${risk}`;
    }
  }
}

function fateOf({ creature: { caught } }: Page): string {
  return caught.value === null ? "" : `Caught! ${whyCaught(caught.value)}`;
}

/** Tells those who listen of each phase and each loss, once. The clocks themselves stay silent. */
export function Announcer({ page }: { page: Page }): VNode {
  const news = useComputed(() => newsOf(page));
  const fate = useComputed(() => fateOf(page));
  useSignalEffect(() => page.sound.speak(news.value));
  useSignalEffect(() => page.sound.speak(fate.value));
  return (
    <>
      <p class="unseen announcer" role="status">{news}</p>
      <p class="unseen" role="status">{fate}</p>
      <p class="unseen hint" role="status">{page.sound.caption}</p>
    </>
  );
}
