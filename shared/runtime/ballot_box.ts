import type { Ballot, VoteTotals } from "../protocol/cup.ts";
import type { ArenaMirror } from "./stream/mirror.ts";

interface Vote {
  readonly voter: string | undefined;
  option: number;
  /** How many connections stand behind it, such as a browser's tabs. */
  connections: number;
}

/**
 * The votes of one process's connections, and the totals that relays report. A vote goes when its
 * connection does, so nobody gains one by connecting again, here or at another relay.
 */
export class BallotBox {
  readonly #mirror: () => ArenaMirror;
  readonly #byConnection = new Map<object, Vote>();
  readonly #byVoter = new Map<string, Vote>();
  readonly #relayed = new Map<object, VoteTotals>();
  #own: { readonly ballot: number; readonly votes: number[] } | undefined;

  constructor(mirror: () => ArenaMirror) {
    this.#mirror = mirror;
  }

  /** The ballot that takes votes now, if one does. */
  get open(): Ballot | null {
    const { roster: { cup }, tick } = this.#mirror();
    return cup?.ballot?.winner === null && tick < cup.ballot.closes ? cup.ballot : null;
  }

  /** This process's own count, while the ballot is still to be decided. */
  get totals(): VoteTotals | undefined {
    const ballot = this.#mirror().roster.cup?.ballot;
    return ballot?.winner === null && ballot.id === this.#own?.ballot ? this.#own : undefined;
  }

  /** Casts or changes a vote in the open ballot, which must have that option. */
  cast(connection: object, option: number, voter?: string): void {
    const { id, options } = this.open!;
    if (id !== this.#own?.ballot) {
      this.#own = { ballot: id, votes: options.map(() => 0) };
      this.#byConnection.clear();
      this.#byVoter.clear();
    }
    this.#release(connection);
    const shared = voter === undefined ? undefined : this.#byVoter.get(voter);
    if (shared !== undefined) this.#own.votes[shared.option]--;
    const vote = shared ?? { voter, option, connections: 0 };
    vote.option = option;
    vote.connections++;
    this.#byConnection.set(connection, vote);
    if (voter !== undefined) this.#byVoter.set(voter, vote);
    this.#own.votes[option]++;
  }

  optionOf(connection: object, ballot: number): number | null {
    return ballot === this.#own?.ballot ? this.#byConnection.get(connection)?.option ?? null : null;
  }

  /** Replaces a relay's totals. */
  report(relay: object, totals: VoteTotals | undefined): void {
    if (totals) this.#relayed.set(relay, totals);
  }

  /** Call when a client's connection or a relay's link ends. Once a ballot has closed, votes stay. */
  withdraw(source: object): void {
    if (this.open === null) return void this.#byConnection.delete(source);
    this.#release(source);
    this.#relayed.delete(source);
  }

  /** The votes for each of a ballot's options, here and at relays. */
  count(ballot: number, options: number): number[] {
    for (const [relay, totals] of this.#relayed) {
      if (totals.ballot !== ballot) this.#relayed.delete(relay);
    }
    const all = [...this.#own?.ballot === ballot ? [this.#own] : [], ...this.#relayed.values()];
    return Array.from(
      { length: options },
      (_, option) => all.reduce((sum, { votes }) => sum + (votes[option] ?? 0), 0),
    );
  }

  #release(connection: object): void {
    const vote = this.#byConnection.get(connection);
    this.#byConnection.delete(connection);
    if (vote === undefined || --vote.connections > 0) return;
    if (vote.voter !== undefined) this.#byVoter.delete(vote.voter);
    this.#own!.votes[vote.option]--;
  }
}
