import type { Ballot, VoteTotals } from "../protocol/cup.ts";
import type { ArenaMirror } from "./stream/mirror.ts";

/** Where a connection comes from. */
export interface VotingAddress {
  readonly address: string;
  /** The most that its votes weigh together. */
  readonly weight: number;
}

/** For a host that knows no addresses. */
const ANYWHERE: VotingAddress = { address: "", weight: Infinity };

/** The votes from one address, for each option. */
interface Tally extends VotingAddress {
  readonly votes: number[];
}

interface Vote {
  readonly voter: string | undefined;
  /** That of the address from which it was first cast. */
  readonly tally: Tally;
  option: number;
  /** How many connections stand behind it, such as a browser's tabs. */
  connections: number;
}

/**
 * The votes of one process's connections, and the totals that relays report. A vote goes when its
 * connection does, so nobody gains one by connecting again, here or at another relay. An address
 * may be a school or one program, so none of its votes is refused, but they share a bounded weight.
 */
export class BallotBox {
  readonly #mirror: () => ArenaMirror;
  readonly #byConnection = new Map<object, Vote>();
  readonly #byVoter = new Map<string, Vote>();
  readonly #relayed = new Map<object, VoteTotals>();
  readonly #byAddress = new Map<string, Tally>();
  /** The ballot that this process's own votes are in. */
  #ballot: number | undefined;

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
    return ballot?.winner === null && ballot.id === this.#ballot
      ? this.#weigh(ballot.id, ballot.options.length)
      : undefined;
  }

  /** Casts or changes a vote in the open ballot, which must have that option. */
  cast(connection: object, option: number, voter?: string, from = ANYWHERE): void {
    const { id, options } = this.open!;
    if (id !== this.#ballot) {
      this.#ballot = id;
      this.#byAddress.clear();
      this.#byConnection.clear();
      this.#byVoter.clear();
    }
    this.#release(connection);
    const shared = voter === undefined ? undefined : this.#byVoter.get(voter);
    if (shared !== undefined) shared.tally.votes[shared.option]--;
    const tally = shared?.tally ?? this.#byAddress.get(from.address) ??
      { ...from, votes: options.map(() => 0) };
    this.#byAddress.set(tally.address, tally);
    const vote = shared ?? { voter, tally, option, connections: 0 };
    vote.option = option;
    vote.connections++;
    this.#byConnection.set(connection, vote);
    if (voter !== undefined) this.#byVoter.set(voter, vote);
    tally.votes[option]++;
  }

  optionOf(connection: object, ballot: number): number | null {
    return ballot === this.#ballot ? this.#byConnection.get(connection)?.option ?? null : null;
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

  /**
   * The votes for each of a ballot's options, here and at relays: its share of the weight, times the
   * voters. So a crowd that is all at one address sees its plain count.
   */
  count(ballot: number, options: number): number[] {
    for (const [relay, totals] of this.#relayed) {
      if (totals.ballot !== ballot) this.#relayed.delete(relay);
    }
    const all = [this.#weigh(ballot, options), ...this.#relayed.values()];
    const weights = Array.from(
      { length: options },
      (_, option) => sum(all.map(({ weights }) => weights[option] ?? 0)),
    );
    const [voters, total] = [sum(all.map(({ voters }) => voters)), sum(weights)];
    return weights.map((weight) => weight && Math.round((voters * weight) / total));
  }

  #weigh(ballot: number, options: number): VoteTotals {
    const weights = new Array<number>(options).fill(0);
    let voters = 0;
    for (const { votes, weight } of ballot === this.#ballot ? this.#byAddress.values() : []) {
      const cast = sum(votes);
      voters += cast;
      votes.forEach((count, option) => weights[option] += count * Math.min(1, weight / cast));
    }
    return { ballot, voters, weights };
  }

  #release(connection: object): void {
    const vote = this.#byConnection.get(connection);
    this.#byConnection.delete(connection);
    if (vote === undefined || --vote.connections > 0) return;
    if (vote.voter !== undefined) this.#byVoter.delete(vote.voter);
    const { votes, address } = vote.tally;
    votes[vote.option]--;
    if (sum(votes) === 0) this.#byAddress.delete(address);
  }
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
