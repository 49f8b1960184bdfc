import type { VNode } from "preact";
import type { CupLeader, CupView } from "../../shared/protocol/cup.ts";
import { stadiumSideOf } from "../../shared/rules/sides.ts";
import { BotTag, PlayerMark, SideName } from "../game/scoreboard.tsx";
import { formatNumber } from "../kit/format.ts";
import { nameOf } from "./words.ts";

interface Props {
  readonly cup: Pick<CupView, "leaders" | "sides">;
  /** The viewer's id. */
  readonly me?: number;
}

function Who({ cup, line }: Props & { line: CupLeader }): VNode {
  const side = cup.sides === null ? undefined : stadiumSideOf(line.player);
  return (
    <>
      <PlayerMark player={{ colour: line.colour, side }} />
      <bdi translate={false}>{nameOf(line)}</bdi>
      <BotTag player={line} />
    </>
  );
}

/** The cup's top places, with what the latest round brought each. */
export function CupTable({ cup, me, most = Infinity }: Props & { most?: number }): VNode {
  if (cup.leaders.length === 0) return <p class="quiet cup-table">Nobody has points yet.</p>;
  return (
    <ol class="scores cup-table" aria-label="Players by cup points">
      {cup.leaders.slice(0, most).map((line) => (
        <li key={line.player} class={line.player === me ? "own" : undefined}>
          <span class="rank">{line.rank}</span>
          <Who cup={cup} line={line} />
          {line.gained > 0 && line.gained < line.points && (
            <small>+{formatNumber(line.gained)}</small>
          )}
          <b>{formatNumber(line.points)}</b>
        </li>
      ))}
    </ol>
  );
}

/** The sides' cup points, the most first. */
export function CupSides({ cup: { sides } }: Props): VNode | null {
  const ranked = sides?.map((points, side) => ({ points, side })).sort((a, b) =>
    b.points - a.points
  );
  return ranked === undefined ? null : (
    <ol class="cup-sides" aria-label="Sides by cup points">
      {ranked.map(({ points, side }) => (
        <li key={side}>
          <SideName side={side} /> <b>{formatNumber(points)}</b>
        </li>
      ))}
    </ol>
  );
}

/** The best three. Those with equal points stand equally high. */
export function Podium({ cup, me }: Props): VNode | null {
  if (cup.leaders.length === 0) return null;
  return (
    <ol class="podium" aria-label="The podium">
      {cup.leaders.slice(0, 3).map((line) => (
        <li key={line.player} class={`place-${line.rank}${line.player === me ? " own" : ""}`}>
          <span class="name">
            <Who cup={cup} line={line} />
          </span>{" "}
          <span class="step">
            <b>{line.rank}</b> <span>{formatNumber(line.points)}</span>
            <span class="unseen">points</span>
          </span>
        </li>
      ))}
    </ol>
  );
}
