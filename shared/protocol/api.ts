/** The shapes of the HTTP API's answers that the page reads. */
import type { AgentKind, ModelInfo } from "../engine/model.ts";
import type { Params } from "../engine/params.ts";
import type { RoundResult, Team } from "../rules/game_info.ts";
import type { Limits } from "../rules/limits.ts";
import type { FlatSettings } from "../rules/settings.ts";
import type { Visibility } from "./messages.ts";
import type { PeoplePage } from "./people.ts";

export const MAX_PASSCODE_LENGTH = 128;

/** The latest time that an arena threw or hung. */
export interface ArenaFailure {
  readonly message: string;
  /** In milliseconds since 1970. */
  readonly at: number;
  /** How many times it has failed in quick succession. */
  readonly count: number;
  /** Whether it was paused for that. */
  readonly paused: boolean;
}

export interface ArenaSummary {
  readonly id: string;
  readonly title: string;
  readonly visibility: Visibility;
  readonly asleep: boolean;
  readonly model: string;
  /** What a list shows of a model file. Absent for a built-in model. */
  readonly file?: Pick<ModelInfo, "title" | "style">;
  readonly variant: string;
  readonly seed: number;
  readonly tick: number;
  readonly paused: boolean;
  readonly pace: number;
  readonly width: number;
  readonly height: number;
  /** How many of each are connected. */
  readonly players: number;
  readonly spectators: number;
  readonly params: Params;
  readonly limits: Limits;
  readonly settings: FlatSettings;
  /** Only for the host: what stands in for the passcode, or null if there is none. */
  readonly pass?: string | null;
  /** Only for the host: the last time that it threw or hung, or null. */
  readonly failure?: ArenaFailure | null;
}

/** It is a whole page if the request asked for one. */
export interface PlayerList extends Partial<PeoplePage> {
  readonly players: PeoplePage["players"];
  /** Only for the host. */
  readonly bans?: readonly { readonly id: number; readonly name: string }[];
}

/** A round that was played to its end. `number` counts through all of an arena's worlds. */
export interface RoundReport extends Omit<RoundResult, "places"> {
  readonly model: string;
  /** Its condition: the seed, and the parameters that were not at their defaults at its end. */
  readonly seed?: number;
  readonly params?: Params;
  /** In milliseconds since 1970, or null if that is not known. */
  readonly endedAt: number | null;
  /** Everyone who was there for any of it, with their captures, saves or points. */
  readonly players: readonly {
    readonly id: number;
    readonly name: string;
    readonly score: number;
    readonly team?: Team;
    readonly side?: number;
    readonly role?: AgentKind;
    /** True for a bot. It has no totals, so it is not among the report's own `players`. */
    readonly bot?: boolean;
  }[];
  /** How many were there, if that is more than are listed. */
  readonly played?: number;
}

/** Everyone who has played in an arena, in the order of joining, and its rounds. */
export interface ResultsReport {
  readonly players: readonly {
    readonly id: number;
    readonly name: string;
    /** Captures, in and out of rounds. */
    readonly total: number;
    readonly wins: number;
    readonly saves: number;
    readonly joinedAt: number | null;
  }[];
  readonly rounds: readonly RoundReport[];
}

/** A sketch of an arena, for the lobby. */
export interface Thumbnail {
  readonly tick: number;
  readonly width: number;
  readonly height: number;
  /** A stable sample of at most 300. */
  readonly prey: readonly (readonly [x: number, y: number])[];
  readonly predators: readonly (readonly [x: number, y: number])[];
  readonly obstacles: readonly (readonly [x: number, y: number, radius: number])[];
}

/** Who can reach the server, as `GET /api/host/network` tells its host. */
export interface NetworkStatus {
  /** Whether it is open to other computers. */
  readonly open: boolean;
  /** Whether this request could have changed that. */
  readonly switchable: boolean;
  /** Where others can open the page, or while it is closed where they would. */
  readonly addresses: readonly string[];
  /** Whether another device has connected since it opened. Null behind a proxy, which hides that. */
  readonly reached: boolean | null;
}
