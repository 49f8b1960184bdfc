import type { VNode } from "preact";
import { minutes } from "../../shared/text/duration.ts";
import type { GameState } from "../play/game_state.ts";
import { roundName } from "./phrases.ts";

/** A round's last seconds, during which the clock stands out. */
export const LAST_SECONDS = 10;

/** The round and the time that it has left. */
export function RoundClock({ game }: { game: GameState }): VNode | null {
  const info = game.info.value;
  if (info === undefined) return null;
  const seconds = game.seconds.value ?? 0;
  const { phase } = info;
  const shown = {
    waiting: "Warm-up",
    countdown: "Ready",
    playing: minutes(seconds),
    results: "Time!",
  };
  const urgent = phase === "playing" && seconds <= LAST_SECONDS;
  return (
    <p class={`clock ${phase}${urgent ? " urgent" : ""}`} role="timer">
      <span class="quiet">
        {roundName(info, game.cup.value)}
      </span>{" "}
      <b translate={phase !== "playing"}>{shown[phase]}</b>
    </p>
  );
}
