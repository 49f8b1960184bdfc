import type {
  AgentKind,
  ChannelSpec,
  Inspection,
  LayerName,
  Look,
  ModelFile,
  PieceKind,
  Space,
} from "../engine/model.ts";
import type { Params } from "../engine/params.ts";
import type { Handling } from "../engine/steering.ts";
import type { GameInfo, GameStanding } from "../rules/game_info.ts";
import type { Point } from "../rules/homes.ts";
import type { Limits } from "../rules/limits.ts";
import type { Withheld } from "../rules/name_review.ts";
import type { Piece } from "../rules/placement.ts";
import type { FlatSettings } from "../rules/settings.ts";
import type { CupPlace, CupRequest, CupView, Voted } from "./cup.ts";
import type { AnswerValue, LessonView, Notebook } from "./lesson.ts";
import type { Rank, Ranking } from "./ranking.ts";
import type { Level, Rect } from "./tiling.ts";

export const PROTOCOL_VERSION = 1;
/** The largest message that a client may send. */
export const MAX_MESSAGE_BYTES = 4096;

/** The WebSocket close codes that are ours. An `error` message with the same reason comes first. */
export const CLOSE = {
  malformed: 4000,
  version: 4001,
  hello_timeout: 4002,
  flooding: 4003,
  replaced: 4004,
  arena_closed: 4005,
  kicked: 4006,
  banned: 4007,
  passcode: 4008,
} as const;

/** The reason that comes with close code 1001 when the host has given the arena a new world. */
export const RESET_REASON = "reset";

/** Only public arenas are listed. An unlisted one is open to whoever knows its id. */
export const VISIBILITIES = ["public", "unlisted", "passcode"] as const;
export type Visibility = typeof VISIBILITIES[number];

export type Role = "spectator" | "player";

/** What a player tells the host alone, or asks of their own part. Each is answered by `noted`. */
export type LessonRequest =
  & { ticket: number }
  & (
    | { type: "answer"; run: number; step: number; value: AnswerValue }
    | { type: "realName"; name: string }
    | { type: "notebook"; summary?: boolean }
  );

export interface Noted {
  readonly type: "noted";
  readonly ticket: number;
  readonly outcome: Notebook | Failure;
}

export type ClientMessage =
  | {
    type: "hello";
    version: number;
    role: Role;
    name?: string;
    resume?: string;
    passcode?: string;
  }
  /** Turns a spectator into a player. */
  | { type: "join"; name?: string; resume?: string }
  | { type: "rename"; name: string }
  | { type: "place"; seq: number; kind: PieceKind; x: number; y: number; option?: string }
  | { type: "remove"; seq: number; id: number }
  /** Holds a direction for a creature of the player's own. It is not answered. `0, 0` lets go. */
  | {
    type: "steer";
    id: number;
    dx: number;
    dy: number;
    dz?: number;
    kind?: AgentKind;
    dash?: boolean;
  }
  /** Asks for a prey to steer. */
  | { type: "adopt"; seq: number }
  | LessonRequest
  | CupRequest
  /** Names the part of the world that the client shows. */
  | ({ type: "view" } & Rect)
  /** Stops or restarts everything that is broadcast, as for a hidden tab. */
  | { type: "stream"; on: boolean }
  | { type: "inspect"; kind: AgentKind; id: number }
  | { type: "ping"; time: number };

/** Where a model that is played in rounds has got to. */
export interface Round {
  /** Counted from 1. */
  readonly number: number;
  /** A sentence on how it ended, while the arena holds still to show it. Null while it runs. */
  readonly result: string | null;
}

/** What a client needs to decode, draw and judge one arena. */
export interface ArenaInfo {
  readonly id: string;
  /** Changes whenever the arena's ticks stop following on from those sent before. */
  readonly epoch: string;
  readonly model: string;
  /** Which variant of the model is running, for people. */
  readonly variant: string;
  readonly stepsPerSecond: number;
  readonly seed: number;
  readonly params: Params;
  readonly paused: boolean;
  readonly space: Space;
  readonly look: Look;
  /** How steered creatures move. Absent in a recording that is older than steering. */
  readonly handling?: Handling;
  readonly limits: Limits;
  readonly settings: FlatSettings;
  readonly channels: Readonly<Record<LayerName, readonly ChannelSpec[]>>;
  /** The levels of detail that frames use. Level 0 is full detail. */
  readonly levels: readonly Level[];
  /** What `place` takes as a predator's `option`. Absent if the model offers no choice. */
  readonly predatorOptions?: readonly string[];
  /** Absent if the model has no rounds. */
  readonly round?: Round;
  /** Absent in a sandbox. */
  readonly game?: GameInfo;
  /**
   * True with more than 250 seats or players. A client's roster then holds only itself and the
   * pieces in its view with their owners, and `ranking` and `rank` tell of the rest.
   */
  readonly scoped?: boolean;
}

export interface Player extends GameStanding {
  readonly id: number;
  readonly name: string;
  /** The lowest number that no other player had when they joined. A page maps it to a colour. */
  readonly colour: number;
  readonly online: boolean;
  /** True for a bot that the arena runs, and absent for a person. */
  readonly bot?: boolean;
  /** Why `name` is not one that they asked for. Absent if nothing is withheld. */
  readonly withheld?: Withheld;
  /** Captures by their predators and by those predators' offspring. */
  readonly score: number;
}

/** What only the player is told about themselves. */
export interface Seat {
  readonly id: number;
  readonly name: string;
  /** A secret that makes a later connection the same player. */
  readonly resume: string;
  /** The highest `seq` accepted from this player, or 0. Go on from above it. */
  readonly lastSeq: number;
  /** The first tick at which they may place. */
  readonly readyAt: number;
  /** In a scoped arena, where they should look first. */
  readonly home?: Point;
}

/** Everything about an arena but its moving agents. */
export interface Standing {
  readonly arena: ArenaInfo;
  /** Present if the arena's `model` is "file". An update has it only after an edit. */
  readonly file?: ModelFile;
  /** Present during a lesson. In an update, null says that it has ended. */
  readonly lesson?: LessonView | null;
  /** Present during a cup. In an update, null says that it has ended. */
  readonly cup?: CupView | null;
  readonly tick: number;
  readonly players: readonly Player[];
  readonly pieces: readonly Piece[];
  readonly spectators: number;
  /** Ticks made over ticks due. Below 1, the arena is overloaded and runs slow. */
  readonly pace: number;
}

/** What changed in the standing. Listed players and pieces are new or replace their namesakes. */
export interface Update extends Partial<Omit<Standing, "tick">> {
  readonly type: "update";
  readonly removedPlayers?: readonly number[];
  readonly removedPieces?: readonly number[];
}

/** The span of `Metrics.caught`, in the arena's own seconds. */
export const CATCH_SECONDS = 10;

export interface Metrics {
  readonly type: "metrics";
  readonly tick: number;
  readonly values: Readonly<Record<string, number | null>>;
  /** Prey caught in the last `CATCH_SECONDS`, in any model. Absent in a recording. */
  readonly caught?: number;
}

/** Prey density over the whole world, for a minimap. */
export interface Overview {
  readonly type: "overview";
  readonly columns: number;
  readonly rows: number;
  /** Row by row: 255 times the square root of the cell's share of the fullest cell. */
  readonly density: Uint8Array;
}

export type Answer =
  | { readonly type: "accepted"; readonly seq: number; readonly id: number; readonly tick: number }
  | {
    readonly type: "rejected";
    readonly seq: number;
    readonly reason: string;
    readonly message: string;
  };

export interface Failure {
  readonly type: "error";
  readonly reason: string;
  readonly message: string;
}

export interface InspectionReply {
  readonly type: "inspection";
  readonly kind: AgentKind;
  readonly id: number;
  readonly tick: number;
  /** Null once the agent is gone. */
  readonly agent: Inspection | null;
}

/** The host has changed the arena's title, visibility or passcode. */
export interface CardChange {
  readonly type: "card";
  readonly title: string;
  readonly visibility: Visibility;
}

export type ServerMessage =
  | (
    & { readonly type: "welcome"; readonly version: number; readonly player: Seat | null }
    & Standing
  )
  /** Replaces the whole standing, after the client was skipped or had stopped the stream. */
  | ({ readonly type: "sync" } & Standing)
  | { readonly type: "joined"; readonly player: Seat }
  /** Answers a player's `rename`, accepted or not, with the name that they have now. */
  | { readonly type: "renamed"; readonly name: string }
  /** The host has lifted a ban, so a banned client may try to join again. */
  | { readonly type: "pardon" }
  /**
   * The client waits for a seat, in this place from 1. `joined` follows when it has one. The answer
   * to a join has the `resume` that finds the place again.
   */
  | { readonly type: "queued"; readonly place: number; readonly resume?: string }
  | Ranking
  | Rank
  | CardChange
  | Noted
  | Voted
  | CupPlace
  | { readonly type: "pong"; readonly time: number }
  | Update
  | Metrics
  | Overview
  | Answer
  | InspectionReply
  | Failure;

/** One or more frames: the tick of the first, and their bytes. */
export type FrameMessage = readonly [tick: number, frames: Uint8Array];
