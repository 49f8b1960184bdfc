import type { Feed } from "../engine/feed.ts";
import type { PieceKind } from "../engine/model.ts";
import type { Answer, Failure, Seat } from "../protocol/messages.ts";
import type { Flag, Review } from "../rules/name_review.ts";
import type { Identity } from "./member.ts";

/** Everything that changes an arena, apart from time passing. */
export type Command =
  | {
    readonly type: "join";
    /** Tells this connection from the same player's others. */
    readonly connection: number;
    /** The key of the player to return as, if there still is one. */
    readonly returning?: string;
    /** The key for a new player. */
    readonly key: string;
    /** Already cleaned. Empty for a generated name. */
    readonly name: string;
    /** The filter's verdict on `name`. */
    readonly review?: Flag;
    /** Who `returning` was, if their seat has gone. */
    readonly former?: Identity;
    /** The absent players whose seats a full arena may not give away. */
    readonly held?: readonly number[];
    /** A bot passes a closed door, and has no results. */
    readonly bot?: boolean;
    /** Others wait ahead of them, so they are let in only if they have a seat already. */
    readonly seatedOnly?: boolean;
  }
  | { readonly type: "leave"; readonly player: number; readonly connection: number }
  /** Marks everyone as away, as after a restart. */
  | { readonly type: "disconnect" }
  | {
    readonly type: "rename";
    readonly player: number;
    /** Already cleaned. From the host, empty for a generated name. */
    readonly name: string;
    /** A name that the host gives stays until the host changes it. */
    readonly byHost?: boolean;
    /** The filter's verdict on `name`. */
    readonly review?: Flag;
  }
  | {
    readonly type: "review";
    readonly player: number;
    /** The name that was judged. The command is refused if the player has since chosen another. */
    readonly name?: string;
    readonly review: Review;
  }
  | { readonly type: "mute"; readonly player: number; readonly muted: boolean }
  | {
    readonly type: "place";
    readonly player: number | null;
    readonly seq: number;
    readonly kind: PieceKind;
    readonly x: number;
    readonly y: number;
    readonly option?: string;
  }
  | {
    readonly type: "remove";
    readonly player: number | null;
    readonly seq: number;
    readonly id: number;
  }
  | { readonly type: "adopt"; readonly player: number | null; readonly seq: number }
  /** The steering from this tick on, up to the next command at most: `packInputs` in Base64. */
  | { readonly type: "inputs"; readonly packed: string }
  | {
    readonly type: "configure";
    /** An edit of the arena's model file. It comes first, so `params` are those of the new text. */
    readonly source?: string;
    readonly params?: Readonly<Record<string, unknown>>;
    readonly paused?: boolean;
    /** Any of `FlatSettings`. */
    readonly settings?: Readonly<Record<string, unknown>>;
  }
  /** Says which prey there are now, in a world that takes a feed. */
  | ({ readonly type: "feed" } & Feed)
  /** Pauses the arena, and lets it take one more step of its model. */
  | { readonly type: "step" }
  /** Takes out every player's pieces. */
  | { readonly type: "clear" }
  /** Counts down to a round of the game now. */
  | { readonly type: "round" }
  | {
    readonly type: "expel";
    readonly player: number;
    readonly ban: boolean;
    /** Who the player was, if their seat has gone. */
    readonly former?: Pick<Identity, "name" | "key">;
  }
  /** Frees these players' seats for the queue. They keep their points, and may return. */
  | { readonly type: "unseat"; readonly players: readonly number[] }
  /** Undoes a flood: closes the door, and takes out this player and all who joined later. */
  | { readonly type: "purge"; readonly from: number }
  /** Sets everyone's points to nothing, and forgets those who are away. */
  | { readonly type: "eraseResults" }
  | { readonly type: "pardon"; readonly player: number };

export type CommandOf<Type> = Extract<Command, { type: Type }>;

/** A command that changed an arena. */
export interface LoggedCommand {
  /** The arena's tick when it was applied. */
  readonly tick: number;
  readonly command: Command;
  /** The id that a placed piece or a joining player was given. */
  readonly id?: number;
}

export interface Admission {
  readonly type: "admitted";
  readonly returned: boolean;
  readonly seat: Omit<Seat, "resume">;
}

/** What a queue for seats makes of a join that found none. */
export interface Waiting {
  readonly type: "waiting";
  readonly ticket: number;
  /** From 1. */
  readonly place: number;
}

/** What each command is answered with. */
export interface Outcomes {
  join: Admission | Failure;
  leave: null;
  disconnect: null;
  rename: Failure | null;
  review: Failure | null;
  mute: Failure | null;
  place: Answer;
  remove: Answer;
  adopt: Answer;
  inputs: null;
  configure: Failure | null;
  feed: Failure | null;
  step: null;
  clear: null;
  round: Failure | null;
  expel: Failure | null;
  unseat: null;
  purge: Failure | null;
  eraseResults: null;
  pardon: Failure | null;
}

export type Outcome = Outcomes[Command["type"]];
