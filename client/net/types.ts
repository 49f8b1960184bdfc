/** What an `ArenaClient` is given, and what it reports. */
import type { CupLine } from "../../shared/protocol/cup.ts";
import type {
  CardChange,
  Failure,
  InspectionReply,
  Metrics,
  Overview,
  Role,
  Seat,
} from "../../shared/protocol/messages.ts";
import type { Rank, Ranking } from "../../shared/protocol/ranking.ts";
import type { Roster } from "../../shared/protocol/roster.ts";
import type { Scene } from "../../shared/protocol/scene.ts";

export interface ClientOptions {
  /** @default "main" */
  arena?: string;
  /** @default "spectator" */
  role?: Role;
  /** @default a generated name */
  name?: string;
  /** The `resume` of an earlier seat, to return as that player. */
  resume?: string;
  /** The arena's passcode, or a pass. */
  passcode?: string;
  /**
   * Clients that give the same text, of up to 64 characters, have one vote between them.
   * @default a random one
   */
  voter?: string;
  /** @default the runtime's own */
  WebSocket?: new (url: string) => unknown;
}

/**
 * Final are `outdated` (the server speaks another protocol version), `refused` (the passcode is
 * missing or wrong), `gone` and `closed`.
 */
export type Status =
  | "connecting"
  | "live"
  | "reconnecting"
  | "outdated"
  | "refused"
  | "gone"
  | "closed";

/**
 * Why a client is `reconnecting`: the host has `reset` the arena, the client was `unseated` and
 * comes back to watch, or the connection was `lost`.
 */
export type Interruption = "reset" | "unseated" | "lost";

export interface ClientEvents {
  status: Status;
  /** A socket has opened, and the client is about to say hello. */
  open: void;
  /** A connection, or an attempt at one, ended with this close code. Another attempt follows. */
  retry: number;
  /** The roster was replaced or changed. */
  roster: Roster;
  /** This client became a player, was renamed, or (null) is a player no more. */
  seat: Seat | null;
  /** A name was asked for, or (null) the server has answered and `seat` has the outcome. */
  rename: string | null;
  /** The host has changed the arena's title or who may see it. */
  card: CardChange;
  /** The host has lifted a ban, which may be this client's. */
  pardon: void;
  /** This client's choice in a cup's ballot has changed. Null if it has none. */
  vote: number | null;
  /** Its player's place in the cup has come, or (null) they have none. */
  cupPlace: CupLine | null;
  /** The client's place in the queue for a seat, or (null) that it waits no longer. */
  queued: number | null;
  /** These two come once a second in a scoped arena. */
  ranking: Ranking;
  rank: Rank;
  frame: Scene;
  /** A message that carried the roster, a change to it or frames, once it has been applied. */
  stream: Uint8Array;
  metrics: Metrics;
  overview: Overview;
  inspection: InspectionReply;
  /** The round trip, in milliseconds. */
  latency: number;
  error: Failure;
}
