import type { CupRequest } from "../protocol/cup.ts";
import type { Failure, ServerMessage } from "../protocol/messages.ts";
import type { ArenaHandle } from "./arena_handle.ts";
import type { VotingAddress } from "./ballot_box.ts";
import { RateLimit } from "./rate_limit.ts";

/** Answers one connection's requests about a cup, from what this process holds. */
export class CupRequests {
  readonly #arena: ArenaHandle;
  readonly #from: VotingAddress | undefined;
  readonly #votes = new RateLimit(2, 10);
  readonly #places = new RateLimit(4, 20);

  constructor(arena: ArenaHandle, from?: VotingAddress) {
    this.#from = from;
    this.#arena = arena;
  }

  /** The messages to send back. */
  answer(request: CupRequest, now: number): ServerMessage[] {
    const { ballotBox, mirror } = this.#arena;
    if (request.type === "cupPlace") {
      if (!this.#places.allow(now)) return [refusal("too_fast", "Ask for your place less often.")];
      return [{ type: "cupPlace", line: mirror.cupPlaces.lineOf(request.player) }];
    }
    const { ballot } = request;
    const failure = this.#vote(request, now);
    const voted = { type: "voted", ballot, option: ballotBox.optionOf(this, ballot) } as const;
    return failure === null ? [voted] : [failure, voted];
  }

  /** Call when the connection has ended. */
  end(): void {
    this.#arena.ballotBox.withdraw(this);
  }

  #vote(vote: Extract<CupRequest, { type: "vote" }>, now: number): Failure | null {
    const { ballotBox } = this.#arena;
    const { open } = ballotBox;
    if (open?.id !== vote.ballot) return refusal("no_ballot", "That vote is over.");
    if (vote.option >= open.options.length) {
      return refusal("out_of_range", `This vote has no option ${vote.option}. They count from 0.`);
    }
    if (!this.#votes.allow(now)) {
      return refusal("too_fast", "Wait a moment before you change your vote again.");
    }
    ballotBox.cast(this, vote.option, vote.voter, this.#from);
    return null;
  }
}

function refusal(reason: string, message: string): Failure {
  return { type: "error", reason, message };
}
