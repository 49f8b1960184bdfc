/** What servers and relays say to each other. docs/reference/cluster.md lists the subjects. */
import type { ArenaSummary } from "../../../shared/protocol/api.ts";
import type { CupColumns, VoteTotals } from "../../../shared/protocol/cup.ts";
import type { Standing } from "../../../shared/protocol/messages.ts";
import type { Call, Reply } from "../../../shared/runtime/calls.ts";
import type { CloseReason, Ending } from "../../../shared/runtime/close_reasons.ts";
import type { ArenaLabels } from "../../../shared/runtime/journal.ts";
import type { Packet, TileSubscription } from "../../../shared/runtime/stream/packet.ts";
import type { AccessDecision, Guarded, HostProof } from "../../access/access.ts";

/** Timeouts count these and not time, so a process's own stall is held against nobody. */
export const HEARTBEAT_MS = 500;
/** A server or a link that has been silent for this many heartbeats is taken to be gone. */
export const SILENT_HEARTBEATS = 10;

export const ANNOUNCEMENTS = "servers";
/** Asks every server to announce itself now. */
export const DISCOVERY = "roll-call";

export function packetSubject(node: string, arena: string): string {
  return `beats.${node}.${arena}`;
}

export interface AnnouncedArena {
  readonly card: ArenaLabels;
  readonly summary: ArenaSummary;
}

export interface Announcement {
  /** The identity in its data folder. Its name on the bus is new at each start. */
  readonly server: string;
  readonly startedAt: number;
  readonly proof: HostProof;
  readonly arenas: readonly AnnouncedArena[];
  /** The ids of its stored arenas that are not back yet. */
  readonly loading?: readonly string[];
  readonly leaving: boolean;
}

/** One packet of an arena's stream. */
export interface RelayedPacket extends Omit<Packet, "index" | "census" | "locations"> {
  readonly epoch: string;
  readonly number: number;
  /** When it was published, as `Date.now` gives it. */
  readonly at: number;
  /** On the server and all its relays together. */
  readonly spectators: number;
  readonly index: number[];
  readonly census?: number[];
  readonly locations?: number[];
}

export function packetOf(packet: RelayedPacket): Packet {
  const { index, census, locations } = packet;
  return {
    ...packet,
    index: new Int32Array(index),
    census: census && new Uint32Array(census),
    locations: locations && new Int32Array(locations),
  };
}

export type ForwardedCall = [ticket: number, call: Call];
/** Without a reply, the call was given up. */
export type ForwardedReply = [ticket: number, reply?: Reply];

/** What a relay tells the server on a link, the ordered messages about one arena. */
export type RelayMessage =
  | { type: "open" }
  | { type: "heartbeat"; spectators: number; watching: boolean; votes?: VoteTotals }
  | { type: "demand"; demand: TileSubscription }
  /** All that its clients have asked since the last batch. `inputs` are as `toRows` gives them. */
  | { type: "batch"; calls: ForwardedCall[]; inputs: number[] }
  | { type: "close" };

export type OriginMessage =
  | { type: "opened"; card: ArenaLabels; standing: Standing; census: number[]; beat: number }
  | { type: "heartbeat" }
  | { type: "card"; card: ArenaLabels }
  | { type: "pardon" }
  /** Follows `opened` during a cup. Later tables come in packets. */
  | { type: "cupTable"; table: CupColumns }
  | { type: "replies"; replies: ForwardedReply[] }
  | { type: "dismiss"; player: number; why: CloseReason | "restarting" }
  | { type: "end"; why: Ending | "lost" };

/** Each direction of a link is numbered from 0, so that a loss is seen at the next message. */
export interface Sequenced<Body> {
  readonly arena: string;
  readonly link: number;
  readonly number: number;
  /** From a server, the latest packet that was published before it. */
  readonly after?: number;
  readonly body: Body;
}

/** A `Caller`, whose connection is known by a number. */
export interface RemoteCaller {
  readonly address: string;
  readonly kind: string;
  readonly line: number;
  readonly shared: boolean;
}

/** The next of a body's bytes. */
export interface BodyChunk {
  readonly bytes: Uint8Array;
  readonly done: boolean;
}

export interface ForwardedRequest {
  readonly method: string;
  readonly url: string;
  readonly headers: Record<string, string>;
  readonly caller: RemoteCaller;
  /** The stream from which to pull its body, if it has one. */
  readonly spool?: number;
}

export interface ForwardedResponse extends BodyChunk {
  readonly status: number;
  readonly headers: [string, string][];
  readonly spool: number;
}

/** What one process may send to another, and the answer. */
export interface Topics {
  up: [Sequenced<RelayMessage>, void];
  down: [Sequenced<OriginMessage>, void];
  http: [ForwardedRequest, ForwardedResponse];
  judge: [{ caller: RemoteCaller; card: Guarded; given: string }, AccessDecision];
  hasRecording: [string, boolean];
  pull: [number, BodyChunk];
  drop: [number, void];
}
