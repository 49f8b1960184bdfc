import type { Answer, Player } from "../protocol/messages.ts";
import type { GameStanding } from "../rules/game_info.ts";
import type { Naming, Review, Withheld } from "../rules/name_review.ts";

/** A client has far fewer requests than this in flight when its connection drops. */
const REMEMBERED_ANSWERS = 128;

/** What a player has scored. */
export interface Score {
  readonly score: number;
  readonly wins: number;
  readonly saves: number;
}

export const NO_POINTS: Score = { score: 0, wins: 0, saves: 0 };

export function sumOf({ score, wins, saves }: Score): number {
  return score + wins + saves;
}

/** What makes someone the same player again after their seat has gone. */
export interface Identity extends Naming {
  readonly id: number;
  readonly key: string;
  readonly name: string;
  readonly lastSeq: number;
  /** In all the arena's worlds, and in those before the present one. */
  readonly total: Score;
  readonly earlier: Score;
}

/** A member in a checkpoint. One of version 1 has no `chosen` and no `earlier`. */
export interface SavedMember {
  readonly id: number;
  readonly key: string;
  readonly colour: number;
  readonly name: string;
  readonly chosen?: string;
  readonly namedByHost: boolean;
  readonly review?: Review;
  readonly muted?: boolean;
  readonly score: number;
  readonly earlier?: Score;
  readonly bot?: boolean;
  readonly standing?: GameStanding;
  readonly readyAt: number;
  readonly lastSeq: number;
  readonly connection: number | null;
  readonly leftAt: number;
  readonly accepted: readonly (readonly [seq: number, id: number, tick: number])[];
  readonly forgottenSeq: number;
}

type Accepted = Extract<Answer, { type: "accepted" }>;

/** Those of the two fields that are set. */
function moderationOf({ review, muted }: Pick<Naming, "review" | "muted">): Partial<Naming> {
  return { ...review && { review }, ...muted && { muted } };
}

/** A player, as the arena keeps them. */
export class Member {
  score = 0;
  /** What they scored in the arena's earlier worlds. */
  earlier: Score = NO_POINTS;
  /** The name that they asked for, or that the host gave them. Empty for a generated one. */
  chosen = "";
  /** Replaced at each change. */
  standing: GameStanding = {};
  namedByHost = false;
  review: Review | undefined;
  muted = false;
  /** Follows from the fields above and the arena's settings, so it is not saved. */
  withheld: Withheld | undefined;
  bot = false;
  /** The first tick at which they may place. */
  readyAt = 0;
  lastSeq = 0;
  /** The connection that speaks for them, or null since the tick `leftAt`. */
  connection: number | null = null;
  leftAt = 0;
  readonly #accepted = new Map<number, Accepted>();
  #forgottenSeq = -1;

  constructor(
    readonly id: number,
    readonly key: string,
    readonly colour: number,
    /** What everyone sees. No two members' look alike. */
    public name = "",
  ) {}

  static returning({ total, earlier, ...identity }: Identity, colour: number): Member {
    const { id, key, chosen, namedByHost, lastSeq } = identity;
    const member = new Member(id, key, colour);
    const [wins, saves] = [total.wins - earlier.wins, total.saves - earlier.saves];
    member.score = total.score - earlier.score;
    member.standing = { ...saves && { saves }, ...wins && { wins } };
    member.#forgottenSeq = lastSeq || -1;
    return Object.assign(member, { chosen, namedByHost, lastSeq, earlier }, moderationOf(identity));
  }

  static restore(saved: SavedMember): Member {
    const { id, key, colour, name, accepted, forgottenSeq } = saved;
    const { namedByHost, score, readyAt, lastSeq, connection, leftAt } = saved;
    const member = new Member(id, key, colour, name);
    for (const [seq, piece, tick] of accepted) member.accept(seq, piece, tick);
    member.#forgottenSeq = forgottenSeq;
    member.standing = saved.standing ?? {};
    member.bot = saved.bot ?? false;
    member.chosen = saved.chosen ?? name;
    member.earlier = saved.earlier ?? NO_POINTS;
    Object.assign(member, moderationOf(saved));
    return Object.assign(member, { namedByHost, score, readyAt, lastSeq, connection, leftAt });
  }

  save(): SavedMember {
    const accepted: [number, number, number][] = [];
    for (const { seq, id, tick } of this.#accepted.values()) accepted.push([seq, id, tick]);
    // Spelled out, since copying by spread makes a stadium's checkpoint hold up a tick for longer.
    return {
      id: this.id,
      key: this.key,
      colour: this.colour,
      name: this.name,
      score: this.score,
      earlier: this.earlier,
      chosen: this.chosen,
      standing: this.standing,
      namedByHost: this.namedByHost,
      bot: this.bot,
      readyAt: this.readyAt,
      lastSeq: this.lastSeq,
      connection: this.connection,
      leftAt: this.leftAt,
      accepted,
      forgottenSeq: this.#forgottenSeq,
      ...moderationOf(this),
    };
  }

  identity(): Identity {
    const { id, key, name, chosen, namedByHost, lastSeq, earlier, standing } = this;
    const total = {
      score: earlier.score + this.score,
      wins: earlier.wins + (standing.wins ?? 0),
      saves: earlier.saves + (standing.saves ?? 0),
    };
    return { id, key, name, chosen, namedByHost, lastSeq, total, earlier, ...moderationOf(this) };
  }

  /** Takes away all that they have scored, but for their score in a round under way. */
  erasePoints(): void {
    const { wins, saves } = this.standing;
    this.score = 0;
    this.earlier = NO_POINTS;
    this.standing = { ...this.standing, ...saves && { saves: 0 }, ...wins && { wins: 0 } };
  }

  get online(): boolean {
    return this.connection !== null;
  }

  get hasPlayed(): boolean {
    return this.#accepted.size > 0;
  }

  /** What everyone may know. */
  describe(): Player {
    const { id, name, colour, score, online, bot, withheld, standing } = this;
    return {
      id,
      name,
      colour,
      score,
      online,
      ...bot && { bot },
      ...withheld && { withheld },
      ...standing,
    };
  }

  /** The answer to a request that may have been applied before, or null for a new one. */
  earlierAnswer(seq: number): Answer | null {
    const answer = this.#accepted.get(seq);
    if (answer !== undefined || seq > this.#forgottenSeq) return answer ?? null;
    const message = `That request is too old. Number new ones from ${this.lastSeq + 1}.`;
    return { type: "rejected", seq, reason: "stale", message };
  }

  /** Answers a request, and keeps the answer for when the request is sent again. */
  accept(seq: number, id: number, tick: number): Answer {
    const answer: Accepted = { type: "accepted", seq, id, tick };
    this.#accepted.set(seq, answer);
    this.lastSeq = Math.max(this.lastSeq, seq);
    this.keepAnswers(REMEMBERED_ANSWERS);
    return answer;
  }

  /** Forgets all but so many of the latest answers. */
  keepAnswers(count: number): void {
    for (const oldest of this.#accepted.keys()) {
      if (this.#accepted.size <= count) return;
      this.#accepted.delete(oldest);
      this.#forgottenSeq = Math.max(this.#forgottenSeq, oldest);
    }
  }
}
