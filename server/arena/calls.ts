/** What the server and an arena's worker say to each other. */
import type { Command, Outcomes } from "../../shared/arena/commands.ts";
import type { Demand, Packet } from "../../shared/arena/packet.ts";
import type { PlayerRecord } from "../../shared/arena/results.ts";
import type { Agents } from "../../shared/engine/agents.ts";
import type { AgentKind } from "../../shared/engine/model.ts";
import type { Body } from "../../shared/engine/state.ts";
import type { Setup } from "../../shared/models/setup.ts";
import type { PlayerList, Thumbnail } from "../../shared/protocol/api.ts";
import type { Failure, InspectionReply, Standing } from "../../shared/protocol/messages.ts";
import type { Limits } from "../../shared/rules/limits.ts";
import type { Scenario } from "../../shared/scenario/scenario.ts";
import type { People, Progress, Remains } from "../store/records.ts";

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
  | { readonly type: "records" };

export type Call = Command | Read;

const READS: Readonly<Record<Read["type"], true>> = {
  state: true,
  inspect: true,
  checkpoint: true,
  scenario: true,
  origin: true,
  successor: true,
  thumbnail: true,
  bans: true,
  records: true,
};

export function isRead(call: Call): call is Read {
  return Object.hasOwn(READS, call.type);
}

/** The world at one tick. Prey stay in arrays, so that listing them is not the worker's job. */
export interface StateReply {
  readonly tick: number;
  readonly steps: number;
  readonly hash: string;
  readonly prey: Agents;
  readonly predators: Body[];
  readonly obstacles: Body[];
}

/** Any command may be refused for want of storage. Requests with a `seq` are then `rejected`. */
type CommandReplies = {
  [Type in keyof Outcomes]: Type extends "place" | "remove" ? Outcomes[Type]
    : Outcomes[Type] | Failure;
};

export interface Replies extends CommandReplies {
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
  bans: PlayerList["bans"];
  records: PlayerRecord[];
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
export interface Revival {
  readonly remains: Remains;
  /** Whether to put the commands into the checkpoint's world without simulating it. */
  readonly salvage: boolean;
  /** Whether a later checkpoint was passed over, although its checksum is right. */
  readonly fallback: boolean;
}

export interface ArenaOrder {
  readonly id: string;
  readonly epoch: string;
  readonly start: ArenaStart | Revival;
  /** What is stored of the people at its link. Absent if the link is new. */
  readonly people?: People;
  /** Whether to pause it or let it run. By default it is as its start says. */
  readonly paused?: boolean;
  /** For those limits that a scenario does not name. */
  readonly limits: Limits;
  /** For simulating again what it had done, until it is given its share. */
  readonly threads: number;
  /** The disk cap, by which checkpoints are spaced. */
  readonly maxBytes: number;
  /** How long one turn may take before the arena counts as hung. */
  readonly hangMs: number;
}

export type ToWorker =
  | { readonly type: "start"; readonly order: ArenaOrder; readonly pulse: Int32Array }
  | { readonly type: "threads"; readonly count: number }
  | { readonly type: "watch"; readonly demand: Demand }
  | { readonly type: "awake"; readonly on: boolean }
  /** Why changes must be refused, or null once they need not be. */
  | { readonly type: "refuse"; readonly message: string | null }
  | { readonly type: "call"; readonly ticket: number; readonly call: Call }
  | { readonly type: "stop"; readonly save: boolean };

/** `needs` is how many of the arena's commands must be durable before the reply is given. */
export type Receipt = [ticket: number, reply: Reply, needs: number];

export interface Beat {
  readonly type: "beat";
  readonly packet: Packet;
  readonly replies: Receipt[];
  readonly progress?: Progress;
  /** For a beat of the clock: how long it took, and whether it ended before the next was due. */
  readonly timing?: { readonly busyMs: number; readonly onTime: boolean };
  /** When it ended (`Date.now`), if another follows within a period. */
  readonly sentAt?: number;
}

export interface Started {
  readonly type: "started";
  readonly standing: Standing;
  readonly census: Uint32Array;
  /** Has a checkpoint if the arena is new. */
  readonly progress: Progress;
  /** Whether its commands were put into a world that could not be simulated again. */
  readonly salvaged: boolean;
}

export type FromWorker =
  | Started
  | Beat
  | { readonly type: "stopped"; readonly progress?: Progress }
  /** `reason` is that of an `InputError`. */
  | { readonly type: "failed"; readonly message: string; readonly reason?: string };
