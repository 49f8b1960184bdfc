/** What a session needs of an arena, which may run here or on another server. */
import type { Input } from "../protocol/input.ts";
import type { BallotBox } from "./ballot_box.ts";
import type { Call, Replies } from "./calls.ts";
import type { CloseReason, Ending } from "./close_reasons.ts";
import type { ArenaLabels } from "./journal.ts";
import type { Broadcaster } from "./stream/broadcaster.ts";
import type { ArenaMirror } from "./stream/mirror.ts";

/** A client's session, or a relay's on behalf of all its clients. */
export interface Participant {
  /** Ends the connection, because the arena ends or starts again. */
  dismiss(why: Ending): void;
  /** Called when the arena's labels may have changed. */
  relabel(): void;
  /** Called when the host has lifted a ban. */
  pardon(): void;
}

/** A player's connection, direct or through a relay. */
export interface Seated {
  dismiss(why: CloseReason | "restarting"): void;
}

export interface ArenaHandle {
  readonly labels: ArenaLabels;
  readonly mirror: ArenaMirror;
  readonly broadcaster: Broadcaster;
  readonly ballotBox: BallotBox;
  readonly participants: Set<Participant>;
  /** The connection of each player who is here, by their id. */
  readonly seats: Map<number, Seated>;
  /**
   * Sends a call to the arena. `reply` runs after the readers have been told what the call changed,
   * and `abort` in its place if the arena ends first. Commands are answered in order, once they are
   * durable.
   */
  submit<C extends Call>(
    call: C,
    reply?: (reply: Replies[C["type"]]) => void,
    abort?: () => void,
  ): void;
  /** Passes on a player's steering. It is not answered, and waits for nothing. */
  steer(input: Input): void;
  /** To be called after a client has arrived, left, joined or switched their stream. */
  audienceChanged(): void;
}

let connections = 0;

/** A number by which an arena tells one of a player's connections from their others. */
export function newConnection(): number {
  return ++connections;
}

/** Gives a player's seat to a connection, and ends the one that had it. */
export function takeSeat({ seats }: ArenaHandle, player: number, taker: Seated): void {
  seats.get(player)?.dismiss("replaced");
  seats.set(player, taker);
}
