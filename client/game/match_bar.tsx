import type { VNode } from "preact";
import { formatNumber } from "../kit/format.ts";
import type { GameState } from "../play/game_state.ts";
import { firstCatchOf } from "../play/standings.ts";
import { TeamName } from "./scoreboard.tsx";

/**
 * How the teams stand. The first half sets a target, and in the second the meter shows the catch
 * against it: whichever is greater pulls past the middle.
 */
export function MatchBar({ game }: { game: GameState }): VNode | null {
  const matchScore = game.matchScore.value;
  if (matchScore === null) return null;
  const { teams, caught, target, saves } = matchScore;
  const firstCatch = firstCatchOf(game.info.value!);
  // Between rounds the phase card shows this in full.
  const raised = !game.between.value && firstCatch !== undefined && target! > firstCatch;
  // One is added to each, so that neither end of the meter vanishes.
  const pull = target === null ? 0.5 : (caught + 1) / (caught + target + 2);
  const hunters = [caught, "caught"] as const;
  const keepers = target === null ? [saves, "saved"] as const : [target, "to beat"] as const;
  return (
    <div class="match-bar" role="group" aria-label="Teams">
      {([0, 1] as const).map((team) => {
        const [count, unit] = team === teams.hunters ? hunters : keepers;
        return (
          <p key={team}>
            <TeamName team={team} /> <b>{formatNumber(count)}</b> <span class="quiet">{unit}</span>
          </p>
        );
      })}
      <div class={target === null ? "match-meter slack" : "match-meter"}>
        <div style={{ width: `${100 * (teams.hunters === 0 ? pull : 1 - pull)}%` }} />
      </div>
      {raised && (
        <small class="quiet">Up from {formatNumber(firstCatch)}, as more are playing</small>
      )}
    </div>
  );
}
