import type { VNode } from "preact";
import type { Player } from "../../shared/protocol/messages.ts";
import type { Side, Team } from "../../shared/rules/game_info.ts";
import { SIDE_NAMES, TEAM_NAMES } from "../../shared/rules/sides.ts";
import { formatNumber } from "../kit/format.ts";
import { leaders } from "../play/ranks.ts";
import type { MatchScore, ScoreLine } from "../play/standings.ts";
import { EMBLEMS } from "../render/theme/emblems.ts";
import { colourOf, css, playerMark, SIDE_COLOURS } from "../render/theme/palette.ts";

const UNITS: Readonly<Record<Side, string>> = { hunters: "catches", keepers: "saves" };

function Emblem({ side }: { side: number }): VNode {
  return (
    <svg viewBox="0 0 24 24" aria-hidden="true">
      <path d={EMBLEMS[side]} />
    </svg>
  );
}

/** A player's mark in their colour, as the arena writes it before their name. */
export function PlayerMark(
  { player }: { player: Pick<Player, "colour" | "team" | "side"> },
): VNode {
  return (
    <span class="mark" style={{ color: css(colourOf(player)) }} aria-hidden="true">
      {player.side === undefined ? playerMark(player.colour) : <Emblem side={player.side} />}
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
      <Emblem side={team} />
      {TEAM_NAMES[team]}
    </span>
  );
}

/** The same for a side of a stadium. */
export function SideName({ side }: { side: number }): VNode {
  return (
    <span class="team" style={{ color: css(SIDE_COLOURS[side]) }}>
      <Emblem side={side} />
      <span class="name">{SIDE_NAMES[side]}</span>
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
  const last = lines.findLast(({ score }) => score > 0)?.rank ?? 0;
  return (
    <ol class="scores" aria-label={label} style={{ "--digits": formatNumber(last).length }}>
      {lines.map(({ id, name, colour, online, score, rank, team, side, bot, gap }) => (
        <li
          key={id}
          class={[id === me ? "own" : !online && "quiet", gap && "gap"].filter(Boolean).join(" ") ||
            undefined}
        >
          <span class="rank">{score > 0 ? formatNumber(rank) : ""}</span>
          <PlayerMark player={{ colour, team, side }} />
          <bdi translate={false}>{name}</bdi>
          <BotTag player={{ bot }} />
          {(id === me || !online) && <small>{id === me ? "you" : "away"}</small>}
          <b>{formatNumber(score)}</b>
        </li>
      ))}
    </ol>
  );
}
