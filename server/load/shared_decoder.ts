import { Buffer } from "node:buffer";
import { FrameDecoder } from "../../shared/protocol/frame_decoder.ts";
import type { ArenaInfo, FrameMessage } from "../../shared/protocol/messages.ts";
import { unpack } from "../../shared/protocol/pack.ts";
import { type Audit, digestOf } from "./audit.ts";

/** The longest run of messages that is kept for replay. */
const MAX_TRAIL_BYTES = 256 * 1024;
/** Readers this far behind no longer share the work of those ahead. */
const SHARED_TICKS = 180;

/** The messages that lead from a keyframe to a point, the last first. */
interface MessageChain {
  readonly message: Uint8Array;
  readonly before: MessageChain | null;
  readonly bytes: number;
}

/** A decoded state, shared by all the readers who have reached it. */
export interface DecodedState {
  readonly tick: number;
  /** The shortest known way here. Null if that is too long to keep. */
  trail: MessageChain | null;
  /** A decoder in this state, until a reader takes it further. */
  decoder: FrameDecoder | null;
  /** Where each message that came next has led. */
  steps: { readonly message: Uint8Array; readonly outcome: DecodedState | "wrong" }[];
}

/**
 * Decodes for all the readers of one view. The same bytes lead from the same state to the same
 * state, so only the first reader to take a step decodes it, and the rest compare bytes. Readers
 * who joined at different times share from the moment that their decoded states are equal.
 */
export class SharedDecoder {
  readonly #points = new Map<string, DecodedState>();
  readonly #audit: Audit;
  readonly #view: number | null;
  #latest = 0;

  constructor(audit: Audit, view: number | null) {
    this.#audit = audit;
    this.#view = view;
  }

  /**
   * Takes a reader one frame message further.
   *
   * @param from Null before their first keyframe.
   * @returns `wrong` if it is damaged or disagrees with another reader's. `lost` if the reader
   * parted from the others at a state that cannot be rebuilt, and needs a new keyframe.
   */
  advance(
    info: ArenaInfo,
    from: DecodedState | null,
    message: Uint8Array,
  ): DecodedState | "wrong" | "lost" {
    for (const step of from?.steps ?? []) {
      if (Buffer.compare(step.message, message) === 0) return step.outcome;
    }
    const decoder = from === null
      ? new FrameDecoder(info)
      : from.decoder ?? replay(info, from.trail);
    if (decoder === null) return "lost";
    // A copy, so that it does not hold on to the socket's whole buffer.
    const kept = new Uint8Array(message);
    const bytes = kept.length + (from === null ? 0 : from.trail?.bytes ?? Infinity);
    const trail = bytes > MAX_TRAIL_BYTES
      ? null
      : { message: kept, before: from?.trail ?? null, bytes };
    const outcome = this.#decode(info, decoder, kept, trail);
    if (from !== null) {
      from.decoder = null;
      if (this.#shares(from)) from.steps.push({ message: kept, outcome });
    }
    return outcome;
  }

  #shares({ tick }: DecodedState): boolean {
    return tick >= this.#latest - SHARED_TICKS;
  }

  #decode(
    info: ArenaInfo,
    decoder: FrameDecoder,
    message: Uint8Array,
    trail: MessageChain | null,
  ): DecodedState | "wrong" {
    let agrees = true;
    let tick = -1;
    let name = "";
    const intact = decoder.decode(unpack(message) as FrameMessage, (scene) => {
      agrees &&= this.#audit.witness(this.#view, scene, info.levels[scene.level]);
      tick = scene.tick;
      name = `${tick} ${scene.level} ${digestOf(scene, ["x", "y", "z", "vx", "vy", "vz"])}`;
    });
    if (!intact || !agrees || tick < 0) return "wrong";
    this.#forget(tick);
    const point = this.#points.get(name) ?? { tick, trail, decoder, steps: [] };
    this.#points.set(name, point);
    point.decoder = decoder;
    if (trail !== null && trail.bytes < (point.trail?.bytes ?? Infinity)) point.trail = trail;
    return point;
  }

  /** Cuts old points loose, so that a reader who stays at one keeps no later ones alive. */
  #forget(tick: number): void {
    this.#latest = Math.max(this.#latest, tick);
    for (const [name, point] of this.#points) {
      if (this.#shares(point)) return;
      point.steps = [];
      this.#points.delete(name);
    }
  }
}

function replay(info: ArenaInfo, trail: MessageChain | null): FrameDecoder | null {
  if (trail === null) return null;
  const messages: Uint8Array[] = [];
  for (let at: MessageChain | null = trail; at !== null; at = at.before) messages.push(at.message);
  const decoder = new FrameDecoder(info);
  for (const message of messages.reverse()) {
    decoder.decode(unpack(message) as FrameMessage, () => {});
  }
  return decoder;
}
