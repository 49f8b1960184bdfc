/** What the server and an arena's worker say to each other. */
import type { Command, Outcomes } from "../../shared/arena/commands.ts";
import type { Demand, Packet } from "../../shared/arena/packet.ts";
import type { Agents } from "../../shared/engine/agents.ts";
import type { AgentKind } from "../../shared/engine/model.ts";
import type { Body } from "../../shared/engine/state.ts";
import type { Setup } from "../../shared/models/setup.ts";
import type { InspectionReply, Standing } from "../../shared/protocol/messages.ts";
import type { Limits } from "../../shared/rules/limits.ts";

/** A question that changes nothing. */
export type Read =
  | { readonly type: "state" }
  | { readonly type: "inspect"; readonly kind: AgentKind; readonly id: number };

export type Call = Command | Read;

/** The world at one tick. Prey stay in arrays, so that listing them is not the worker's job. */
export interface StateReply {
  readonly tick: number;
  readonly steps: number;
  readonly hash: string;
  readonly prey: Agents;
  readonly predators: Body[];
  readonly obstacles: Body[];
}

export interface Replies extends Outcomes {
  state: StateReply;
  /** Null if the arena is too busy to answer. */
  inspect: InspectionReply | null;
}

export type Reply = Replies[Call["type"]];

export interface ArenaOrder {
  readonly id: string;
  readonly epoch: string;
  readonly setup: Setup;
  readonly limits: Limits;
}

export type ToWorker =
  | ({ readonly type: "start" } & ArenaOrder)
  | { readonly type: "threads"; readonly count: number }
  | { readonly type: "watch"; readonly demand: Demand }
  | { readonly type: "call"; readonly ticket: number; readonly call: Call };

export interface Beat {
  readonly type: "beat";
  readonly packet: Packet;
  readonly replies: [ticket: number, reply: Reply][];
  /** How long the beat took, whether it ended before the next was due, and when (`Date.now`). */
  readonly busyMs: number;
  readonly onTime: boolean;
  readonly sentAt: number;
}

export interface Started {
  readonly type: "started";
  readonly standing: Standing;
  readonly census: Uint32Array;
}

export type FromWorker = Started | Beat;
