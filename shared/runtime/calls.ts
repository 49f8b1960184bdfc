/** What a running arena and its tick loop say to each other, as plain data that crosses threads. */
import type { Command, Outcomes, Waiting } from "../arena/commands.ts";
import type { PlayerRecord } from "../arena/results.ts";
import type { Agents } from "../engine/agents.ts";
import type { AgentKind } from "../engine/model.ts";
import type { PieceState } from "../engine/state.ts";
import type { TrialResult } from "../lesson/trial_meter.ts";
import type { Setup } from "../models/setup.ts";
import type { PlayerList, Thumbnail } from "../protocol/api.ts";
import type { LessonView, Notebook } from "../protocol/lesson.ts";
import type { Failure, InspectionReply, LessonRequest, Standing } from "../protocol/messages.ts";
import type { PeoplePage, PeopleQuery } from "../protocol/people.ts";
import type { Limits } from "../rules/limits.ts";
import type { Scenario } from "../scenario/scenario.ts";
import type { JournalBatch, People, StoredArena } from "./journal.ts";
import type { NextTick } from "./schedule.ts";
import type { Packet, TileSubscription } from "./stream/packet.ts";
import type { StreamMemory } from "./stream/publisher.ts";

/** A question that changes nothing, and wakes no arena. */
export type Read =
  | { readonly type: "state" }
  | { readonly type: "inspect"; readonly kind: AgentKind; readonly id: number }
  | { readonly type: "checkpoint" }
  | { readonly type: "scenario"; readonly withState: boolean }
  | { readonly type: "origin" }
  | { readonly type: "successor"; readonly scenario: Scenario }
  | { readonly type: "thumbnail" }
  | { readonly type: "bans" }
  | { readonly type: "people"; readonly query: PeopleQuery }
  | { readonly type: "records" }
  /** Has the journal handed all steering so far. The reply is the tick that it then reaches. */
  | { readonly type: "flush" };

/** A player's request of the lesson. It never reaches the loop, and so is in no history. */
export interface LessonCall {
  readonly type: "lesson";
  readonly player: number;
  readonly request: LessonRequest;
}

/** Says that a connection waits for a seat no more. It never reaches the loop either. */
export interface LeaveQueue {
  readonly type: "leaveQueue";
  /** Its ticket. */
  readonly waited: number;
  readonly connection: number;
}

export type Call = Command | Read | LeaveQueue | LessonCall;

const READS: Readonly<Record<Read["type"], true>> = {
  state: true,
  inspect: true,
  checkpoint: true,
  scenario: true,
  origin: true,
  successor: true,
  thumbnail: true,
  bans: true,
  people: true,
  records: true,
  flush: true,
};

export function isRead(call: Call): call is Read {
  return Object.hasOwn(READS, call.type);
}

/** The world at one tick. Prey stay in arrays, so that listing them is not the loop's job. */
export interface StateReply {
  readonly tick: number;
  readonly steps: number;
  readonly hash: string;
  readonly prey: Agents;
  readonly predators: PieceState[];
  readonly obstacles: PieceState[];
}

/** Any command may be refused for want of storage. Requests with a `seq` are then `rejected`. */
type CommandReplies = {
  [Type in keyof Outcomes]: Type extends "place" | "remove" | "adopt" ? Outcomes[Type]
    : Outcomes[Type] | Failure;
};

export interface Replies extends Omit<CommandReplies, "join"> {
  join: CommandReplies["join"] | Waiting;
  leaveQueue: null;
  state: StateReply;
  /** Null if the arena is too busy to answer. */
  inspect: InspectionReply | null;
  checkpoint: Uint8Array;
  /** The text of a scenario file. */
  scenario: string;
  origin: Scenario;
  /** The checkpoint of a new world for the same people. */
  successor: Uint8Array | Failure;
  thumbnail: Thumbnail;
  bans: NonNullable<PlayerList["bans"]>;
  people: PeoplePage;
  records: PlayerRecord[];
  flush: number;
  lesson: Notebook | Failure;
}

export type Reply = Replies[Call["type"]];

export function refusalOf(command: Command, reason: string, message: string): Reply {
  return "seq" in command
    ? { type: "rejected", seq: command.seq, reason, message }
    : { type: "error", reason, message };
}

/** What a new arena starts from. */
export type ArenaStart =
  | { readonly scenario: Setup & Partial<Scenario> }
  | { readonly checkpoint: Uint8Array };

/** How a stored arena is brought back. */
export interface RestorePlan {
  readonly stored: StoredArena;
  /** Whether to put the commands into the checkpoint's world without simulating it. */
  readonly salvage: boolean;
  /** Whether a later checkpoint was passed over, although its checksum is right. */
  readonly fallback: boolean;
}

/** What a suspended loop needs, beside its checkpoint and its people, to go on as the same run. */
export interface LoopMemory {
  readonly stream: StreamMemory;
  readonly pace: number;
  /** How many commands there were once the latest request was accepted. */
  readonly lastAccepted: number;
  /** When each seated player last left, by their id. */
  readonly leftAt: ReadonlyMap<number, number>;
}

/** A run between two loops: while it moves to another thread, or sleeps on none. */
export interface SuspendedLoop {
  readonly checkpoint: Uint8Array;
  readonly players: readonly PlayerRecord[];
  readonly memory: LoopMemory;
}

export interface LoopOptions {
  readonly id: string;
  readonly epoch: string;
  readonly start: ArenaStart | RestorePlan | { readonly suspended: SuspendedLoop };
  /** What is stored of the people at its link. Absent if the link is new. */
  readonly people?: People;
  readonly lesson?: LessonView | null;
  /** Whether to pause it or let it run. By default it is as its start says. */
  readonly paused?: boolean;
  /** For those limits that a scenario does not name. */
  readonly limits: Limits;
  /** The room that the journal has, by which checkpoints are spaced. */
  readonly maxBytes: number;
}

export type ToLoop =
  | { readonly type: "watch"; readonly tiles: TileSubscription }
  /** As `toRows` gives them. */
  | { readonly type: "inputs"; readonly rows: Float64Array }
  | { readonly type: "lesson"; readonly view: LessonView | null }
  | { readonly type: "awake"; readonly on: boolean }
  /** Why changes must be refused, or null once they need not be. */
  | { readonly type: "refuse"; readonly message: string | null }
  | { readonly type: "call"; readonly ticket: number; readonly call: Command | Read };

/** `needs` is how many of the arena's commands must be durable before the reply is given. */
export type Receipt = [ticket: number, reply: Reply, needs: number];

/** What comes of one tick, or of a pass between ticks that only answers calls. */
export interface TickResult {
  readonly type: "tick";
  readonly packet: Packet;
  readonly replies: Receipt[];
  readonly batch?: JournalBatch;
  readonly trial?: TrialResult;
  /** For a tick of the clock: how long it took, and whether it ended before the next was due. */
  readonly timing?: { readonly busyMs: number; readonly onTime: boolean };
  /** When it ended (the clock's `date`), if another follows within a period. */
  readonly sentAt?: number;
  /** Absent while it sleeps. */
  readonly nextTick?: NextTick;
}

export interface Started {
  readonly type: "started";
  readonly standing: Standing;
  readonly census: Uint32Array;
  /** Has a checkpoint if the arena is new. */
  readonly batch: JournalBatch;
  /** Whether its commands were put into a world that could not be simulated again. */
  readonly salvaged: boolean;
}

export interface LoopListener {
  ticked(result: TickResult): void;
  /** Reads that were answered with no pass of the loop. */
  answered(replies: Receipt[]): void;
  /** The loop threw or hung, and is gone. */
  failed(message: string): void;
}

/** The way to a tick loop, on this thread or another. */
export interface LoopPort {
  listener: LoopListener | null;
  post(message: ToLoop): void;
  /** Ends the loop. With `save`, resolves to what it had left to keep, unless it fails first. */
  stop(save: boolean): Promise<JournalBatch | undefined>;
}
