import type { Player } from "../../shared/protocol/messages.ts";
import type { GameInfo } from "../../shared/rules/game_info.ts";
import type { Cue } from "./cues.ts";

/** The last seconds of a countdown and of a round, which are counted aloud. */
const COUNTED: Partial<Record<GameInfo["phase"], number>> = { countdown: 3, playing: 5 };

/** The game at one moment, as far as it makes a sound. */
export interface Moment {
  readonly game: GameInfo | undefined;
  /** Until the phase ends. */
  readonly seconds: number | null;
  readonly me: Player | undefined;
  /** Whether the viewer's predator is slow from feeding. Undefined if none is shown. */
  readonly slow: boolean | undefined;
}

/** What has happened from one moment to the next. */
export function cuesBetween(before: Moment, { game, seconds, me, slow }: Moment): Cue[] {
  const cues: Cue[] = [];
  const [from, to] = [before.game?.phase, game?.phase];
  if (from === "countdown" && to === "playing") cues.push("go");
  if (from === "playing" && to === "results") {
    cues.push(me && game!.results.at(-1)?.winners.includes(me.id) ? "win" : "end");
  }
  if (to && seconds && seconds === (before.seconds ?? 0) - 1 && seconds <= (COUNTED[to] ?? 0)) {
    cues.push("count");
  }
  const was = before.me;
  if (me === undefined || was?.id !== me.id) return cues;
  if (me.score > was.score || (me.saves ?? 0) > (was.saves ?? 0)) cues.push("catch");
  if (to !== "countdown" && me.caught && me.caught.tick !== was.caught?.tick) cues.push("caught");
  else if (to === "playing" && me.prey !== undefined && was.prey === undefined) {
    cues.push("comeback");
  }
  if (slow !== undefined && before.slow === !slow) cues.push(slow ? "slowed" : "quickened");
  return cues;
}
