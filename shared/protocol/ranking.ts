/** What stands in for the whole roster in a scoped arena: the leaders, and one's own rank. */
import type { GameInfo, GameStanding, Team } from "../rules/game_info.ts";
import { SIDE_NAMES } from "../rules/sides.ts";

const LEADERS = 10;
/** So many on each side of a player are their neighbours in rank. */
const NEIGHBOURS = 2;

/** A line of a ranking. Equal scores share a rank, and the ranks after them are skipped. */
export interface RankLine {
  readonly id: number;
  readonly name: string;
  /** In a game, the round's. */
  readonly score: number;
  readonly rank: number;
  readonly side?: number;
  /** As in `Player`. Only for one who has no `side`. */
  readonly colour?: number;
  readonly team?: Team;
  /** Where their creature is, if they have one. Only for leaders. */
  readonly x?: number;
  readonly y?: number;
}

/** The same for everyone. */
export interface Ranking {
  readonly type: "ranking";
  /** How many are online. */
  readonly players: number;
  /** The best, at most ten. */
  readonly leaders: readonly RankLine[];
  /** In `stadium`, each side's score and its players online. */
  readonly sides?: readonly { readonly score: number; readonly players: number }[];
  /** In `teams`, each team's score. */
  readonly teams?: readonly number[];
  /** How many wait for a seat. */
  readonly queue: number;
}

/** For one player. */
export interface Rank {
  readonly type: "rank";
  readonly rank: number;
  /** How many are ranked: those online, and those away who have scored. */
  readonly of: number;
  readonly score: number;
  /** Up to two on each side, and the player among them. */
  readonly neighbours: readonly RankLine[];
  /** Where their creature is, if they have one. */
  readonly x?: number;
  readonly y?: number;
}

type Entrant = GameStanding & Pick<RankLine, "id" | "name" | "score" | "colour"> & {
  readonly online: boolean;
};

/** Everyone in order of score, as they stood when it was made. */
export class Leaderboard {
  readonly ranking: Ranking;
  readonly #lines: RankLine[] = [];
  #rows: Map<number, number> | undefined;

  constructor(players: Iterable<Entrant>, game: Pick<GameInfo, "mode"> | undefined, queue = 0) {
    const sides = SIDE_NAMES.map(() => ({ score: 0, players: 0 }));
    const lines: { -readonly [Key in keyof RankLine]: RankLine[Key] }[] = this.#lines;
    const teams = [0, 0];
    let present = 0;
    for (const { id, name, online, side, team, colour, score: total, roundScore = 0 } of players) {
      const score = game === undefined ? total : roundScore;
      if (!online && score === 0) continue;
      present += +online;
      if (team !== undefined) teams[team] += score;
      if (side === undefined) {
        lines.push({ id, name, score, rank: 0, colour, ...team !== undefined && { team } });
      } else {
        lines.push({ id, name, score, rank: 0, side });
        sides[side].score += score;
        sides[side].players += +online;
      }
    }
    lines.sort((a, b) => b.score - a.score || a.id - b.id);
    lines.forEach((line, row) => {
      line.rank = row > 0 && line.score === lines[row - 1].score ? lines[row - 1].rank : row + 1;
    });
    this.ranking = {
      ...{ type: "ranking", players: present, leaders: lines.slice(0, LEADERS), queue },
      ...game?.mode === "stadium" && { sides },
      ...game?.mode === "teams" && { teams },
    };
  }

  /** Undefined for one who was not there. */
  rankOf(player: number): Rank | undefined {
    const lines = this.#lines;
    const row = (this.#rows ??= new Map(lines.map(({ id }, row) => [id, row]))).get(player);
    if (row === undefined) return undefined;
    const neighbours = lines.slice(Math.max(0, row - NEIGHBOURS), row + NEIGHBOURS + 1);
    const { rank, score } = lines[row];
    return { type: "rank", rank, of: lines.length, score, neighbours };
  }
}
