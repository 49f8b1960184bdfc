import { FrameDecoder } from "../protocol/frame_decoder.ts";
import type { FrameMessage, Metrics, Update } from "../protocol/messages.ts";
import { Roster } from "../protocol/roster.ts";
import { Scene } from "../protocol/scene.ts";
import type { Recording } from "./reader.ts";
import { isFrame, MAX_FRAME_AGENTS, type Sync, type TimedMessage } from "./records.ts";

/** A place in a recording, which moves on a frame at a time through the decoder of live play. */
export class Cursor {
  /** The frame at this place. `next` writes over it, so copy what you keep. */
  scene: Scene;
  /** The players, the pieces and the arena as of that frame. */
  readonly roster: Roster;
  /** The latest metrics since the keyframe that it started from. */
  metrics: Metrics | null = null;
  /** Whether it has ended at a frame that could not be decoded. */
  broken = false;
  readonly #decoder: FrameDecoder;
  readonly #messages: Iterator<TimedMessage>;
  /** The next frame, and what comes before it. */
  #frame: FrameMessage | null = null;
  #before: (Update | Metrics)[] = [];

  /** Starts at the last frame that is not after `tick`, or else at the first. */
  constructor(recording: Recording, tick: number = recording.from) {
    this.#messages = recording.messages(tick);
    const standing: Sync = this.#messages.next().value[1];
    this.roster = new Roster({ ...standing, file: recording.fileAt(standing.tick) });
    this.#decoder = new FrameDecoder(standing.arena, MAX_FRAME_AGENTS);
    this.scene = new Scene(standing.arena);
    this.#readAhead();
    do this.next(); while (this.nextTick !== null && this.nextTick <= tick);
  }

  /** The tick of the frame that `next` would give, or null at the end. */
  get nextTick(): number | null {
    return this.#frame?.[0] ?? null;
  }

  /** Moves on by one frame, showing `onMessage` what came before it. Returns null at the end. */
  next(onMessage?: (message: Update | Metrics) => void): Scene | null {
    for (const message of this.#before.splice(0)) {
      if (message.type === "metrics") this.metrics = message;
      else {
        this.roster.apply(message);
        if (message.arena) this.#decoder.retune(message.arena);
      }
      onMessage?.(message);
    }
    if (this.#frame === null) return null;
    const scene = this.#decode(this.#frame);
    this.#frame = null;
    if (scene === null) this.broken = true;
    else {
      this.scene = scene;
      this.#readAhead();
    }
    return scene;
  }

  #decode(frame: FrameMessage): Scene | null {
    const scenes: Scene[] = [];
    const surplus = new Error("A recorded message holds one frame.");
    try {
      const intact = this.#decoder.decode(frame, (scene) => {
        if (scenes.push(scene) > 1) throw surplus;
      });
      return intact && scenes[0]?.tick === frame[0] ? scenes[0] : null;
    } catch (error) {
      if (error === surplus) return null;
      throw error;
    }
  }

  #readAhead(): void {
    for (let step = this.#messages.next(); !step.done; step = this.#messages.next()) {
      const [, message] = step.value;
      if (isFrame(message)) {
        this.#frame = message;
        return;
      }
      if (message.type !== "sync") this.#before.push(message);
    }
  }
}
