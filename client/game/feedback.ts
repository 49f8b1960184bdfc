import { effect } from "@preact/signals";
import { ownBody } from "../play/creature_status.ts";
import type { Page } from "../play/page.ts";
import { cuesBetween, type Moment } from "../sound/game_cues.ts";
import { NearMissDetector } from "../sound/near_miss.ts";
import { nearestRival } from "./targets.ts";

/** A pass within this share of a predator's striking distance is close. */
const CLOSE_SHARE = 0.5;

/** Has the game's events make their sounds. Returns a function that stops it. */
export function playCues({ state, play: { game }, renderer, sound, creature }: Page): () => void {
  const misses = new NearMissDetector();
  let before: Moment | undefined;
  const stopEvents = effect(() => {
    const now: Moment = {
      game: game.info.value,
      seconds: game.seconds.value,
      me: state.me.value,
      slow: creature.slow.value,
    };
    for (const cue of before ? cuesBetween(before, now) : []) {
      if (cue === "catch" || cue === "caught") misses.noteCatch(performance.now());
      sound.cue(cue);
    }
    before = now;
  });
  const stopMisses = renderer.on("frame", (frame) => {
    const own = renderer.live ? ownBody(frame) : null;
    const strike = frame.roster.arena.handling?.predator.strike;
    if (own === null || strike === undefined || game.halted.value) return misses.reset();
    const close = nearestRival(frame, own).distance < CLOSE_SHARE * strike;
    if (misses.update(close, frame.now)) sound.cue("nearMiss");
  });
  return () => {
    stopEvents();
    stopMisses();
  };
}
