import { FrameDecoder } from "../../shared/protocol/frame_decoder.ts";
import type { FrameMessage, ServerMessage, Standing } from "../../shared/protocol/messages.ts";
import { pack } from "../../shared/protocol/pack.ts";
import { Roster } from "../../shared/protocol/roster.ts";
import type { Scene } from "../../shared/protocol/scene.ts";

/** A client's copy of an arena, as the stream builds it. */
export class Replica {
  roster: Roster | null = null;
  scene: Scene | null = null;
  /** The latest tick heard of. */
  tick = 0;
  #decoder: FrameDecoder | null = null;
  /** Whether the present decoder has had a frame. */
  #decoded = false;

  /** Starts again from a welcome or a sync. The scene stays unless the world is a new one. */
  reset(standing: Standing): Roster {
    if (standing.arena.epoch !== this.roster?.arena.epoch) this.scene = null;
    this.#decoder = new FrameDecoder(standing.arena);
    this.#decoded = false;
    this.tick = standing.tick;
    return this.roster = new Roster(standing);
  }

  update(update: Extract<ServerMessage, { type: "update" }>): void {
    this.roster?.apply(update);
    if (update.arena) this.#decoder?.retune(update.arena);
  }

  /** Returns false if the message does not follow from those before it. */
  decode(message: FrameMessage, onScene: (scene: Scene) => void): boolean {
    const intact = this.#decoder?.decode(message, (scene) => {
      this.scene = scene;
      this.tick = scene.tick;
      onScene(scene);
    });
    return this.#decoded = intact === true;
  }

  /** Messages that bring an empty replica to this one's state. */
  recap(): Uint8Array[] {
    if (this.roster === null) return [];
    const sync = pack({ type: "sync", ...this.roster.standing(this.tick) });
    return this.#decoded ? [sync, pack(this.#decoder!.keyframe())] : [sync];
  }
}
