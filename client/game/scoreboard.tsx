import type { VNode } from "preact";
import type { Player } from "../../shared/protocol/messages.ts";
import type { Side, Team } from "../../shared/rules/game_info.ts";
import { TEAM_NAMES } from "../../shared/rules/sides.ts";
import { formatNumber } from "../kit/format.ts";
import { leaders } from "../play/ranks.ts";
import type { MatchScore, ScoreLine } from "../play/standings.ts";
import { colourOf, css, playerMark } from "../render/theme/palette.ts";

const UNITS: Readonly<Record<Side, string>> = { hunters: "catches", keepers: "saves" };
const EMBLEMS: Readonly<Record<Team, string>> = {
  0: "M12 7a5 5 0 1 0 0 10a5 5 0 0 0 0-10M12 1.5v2M12 20.5v2M1.5 12h2M20.5 12h2M4.6 4.6L6 6M18 18l1.4 1.4M4.6 19.4L6 18M18 6l1.4-1.4",
  1: "M10 3a9 9 0 1 0 11 11a8 8 0 0 1-11-11",
};

/** A player's mark in their colour, as the arena writes it before their name. */
export function PlayerMark({ player }: { player: Pick<Player, "colour" | "team"> }): VNode {
  return (
    <span class="mark" style={{ color: css(colourOf(player)) }} aria-hidden="true">
      {playerMark(player.colour)}
    </span>
  );
}

/** Goes behind the name of a bot. */
export function BotTag({ player }: { player: Pick<Player, "bot"> }): VNode | null {
  return player.bot ? <span class="bot">bot</span> : null;
}

/** A team's emblem and name, in its colour. */
export function TeamName({ team }: { team: Team }): VNode {
  return (
    <span class={`team team-${team}`}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={EMBLEMS[team]} />
      </svg>
      {TEAM_NAMES[team]}
    </span>
  );
}

interface Props {
  readonly lines: readonly ScoreLine[];
  /** With a match, each team has a list of its own. */
  readonly matchScore: MatchScore | null;
  /** The most lines in one list. */
  readonly most: number;
  /** The viewer's id. They are listed wherever they stand. */
  readonly me?: number;
}

/** Players with their ranks and scores. */
export function Scoreboard({ lines, matchScore, most, me }: Props): VNode {
  if (matchScore === null) {
    const unit = lines[0]?.unit ?? "catches";
    const [main, hunting] = [true, false].map((same) =>
      lines.filter((line) => (line.unit === unit) === same)
    );
    // In Survive, those who hunt have up to a third of the room.
    const room = Math.min(hunting.length, Math.max(1, Math.floor(most / 3)));
    return (
      <div class="lists">
        <List lines={leaders(main, most - room, me)} label={`Players by ${unit}`} me={me} />
        {room > 0 && (
          <div class="hunting">
            <p class="caption quiet">Predators, by catches</p>
            <List lines={leaders(hunting, room, me)} label="Predators by catches" me={me} />
          </div>
        )}
      </div>
    );
  }
  return (
    <div class="teams">
      {([0, 1] as const).map((team) => {
        const side = matchScore.teams.hunters === team ? "hunters" : "keepers";
        const members = leaders(lines.filter((line) => line.team === team), most, me);
        return (
          <div key={team}>
            <p class="caption">
              <TeamName team={team} /> <span class="quiet">{UNITS[side]}</span>
            </p>
            <List lines={members} label={`Team ${TEAM_NAMES[team]} by ${UNITS[side]}`} me={me} />
          </div>
        );
      })}
    </div>
  );
}

function List(
  { lines, label, me }: { lines: readonly ScoreLine[]; label: string; me?: number },
): VNode {
  return (
    <ol class="scores" aria-label={label}>
      {lines.map(({ id, name, colour, online, score, rank, team, bot }) => (
        <li key={id} class={id === me ? "own" : online ? undefined : "quiet"}>
          <span class="rank">{score > 0 ? rank : ""}</span>
          <PlayerMark player={{ colour, team }} />
          <bdi translate={false}>{name}</bdi>
          <BotTag player={{ bot }} />
          {(id === me || !online) && <small>{id === me ? "you" : "away"}</small>}
          <b>{formatNumber(score)}</b>
        </li>
      ))}
    </ol>
  );
}
