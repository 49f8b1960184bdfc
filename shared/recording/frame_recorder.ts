import type { Arena } from "../arena/arena.ts";
import { FrameDecoder } from "../protocol/frame_decoder.ts";
import { frameMessage } from "../protocol/frame_message.ts";
import type { ArenaInfo, FrameMessage } from "../protocol/messages.ts";
import { Roster } from "../protocol/roster.ts";
import type { Scene } from "../protocol/scene.ts";
import { chunksOf, type Packet } from "../runtime/stream/packet.ts";
import { measureLive, Publisher } from "../runtime/stream/publisher.ts";
import { framesPerSample, KEYFRAME_TICKS } from "./detail.ts";
import type { Message, Sync } from "./records.ts";

/** What a spectator of the whole arena is told at one tick. */
export interface RecordedTick {
  /** Whether its messages start with a `sync`, and end with a keyframe. */
  readonly key: boolean;
  readonly messages: readonly Message[];
  readonly frame: FrameMessage | null;
  /** The same frame, decoded. */
  readonly scene: Scene | null;
}

/** Records an arena through the publisher of live play, a tick at a time. */
export class FrameRecorder {
  readonly roster: Roster;
  readonly #arena: Arena;
  readonly #publisher: Publisher;
  readonly #decoder: FrameDecoder;
  /** The level for a layout with so many, since an edit of the model may bring another. */
  #levelAmong: (levels: number) => number = () => 0;
  #level = 0;
  #frames = 0;
  #keyAt = -Infinity;

  constructor(arena: Arena, identity: Pick<ArenaInfo, "id" | "epoch">) {
    this.#arena = arena;
    this.#publisher = new Publisher(arena, identity);
    this.roster = new Roster(this.#publisher.standing());
    this.#decoder = new FrameDecoder(this.roster.arena);
  }

  /** Chooses the level of detail, and shows the arena as it stands. */
  open(level: number): RecordedTick {
    const coarsest = level === this.roster.arena.levels.length - 1;
    this.#levelAmong = (levels) => coarsest ? levels - 1 : Math.min(level, levels - 1);
    return this.#shoot(false, true);
  }

  /** Makes the arena's next tick. */
  advance(): RecordedTick {
    const tick = this.#arena.tick + 1;
    const { levels } = this.roster.arena;
    const due = tick % levels[this.#level].period === 0 && tick >= this.#keyAt + KEYFRAME_TICKS;
    return this.#shoot(true, due || this.#publisher.levels !== levels);
  }

  #shoot(moving: boolean, key: boolean): RecordedTick {
    const { levels } = this.#publisher;
    const level = this.#level = this.#levelAmong(levels.length);
    if (key) {
      this.#publisher.watch(levels.map(({ columns, rows }, at) => {
        const tiles = [...Array(at === level ? columns * rows : 0).keys()];
        return { tiles, keys: tiles };
      }));
    }
    const packet = this.#beat(moving);
    const { tick } = packet;
    const update = packet.update?.arena
      ? { ...packet.update, arena: { ...packet.update.arena, paused: false } }
      : packet.update;
    if (update) this.roster.apply(update);
    this.roster.arena = { ...this.roster.arena, paused: false };
    this.#decoder.retune(this.roster.arena);

    const tiles = chunksOf(packet)[level];
    const chunks = [...tiles?.values() ?? []].map((one) => (key ? one.key : one.change)!);
    const frame = tiles ? frameMessage([{ tick, level, chunks }]) : null;
    const sampled = frame &&
      this.#frames++ % framesPerSample(this.roster.arena.levels[level]) === 0;
    // Not the packet's own, whose count of catches depends on where the recording began.
    const metrics = packet.metrics || sampled ? measureLive(this.#arena) : undefined;
    let scene: Scene | null = null;
    if (frame) this.#decoder.decode(frame, (decoded) => scene = decoded);
    if (key) this.#keyAt = tick;
    let sync: Sync | undefined;
    if (key) {
      // A model file is kept once, in the header or with its edit, and not at every keyframe.
      const { file: _, ...standing } = this.roster.standing(tick);
      sync = { type: "sync", ...standing };
    }
    const all = [sync, moving ? update : undefined, metrics, frame ?? undefined];
    return { key, messages: all.filter((message) => message !== undefined), frame, scene };
  }

  /**
   * A pause takes no ticks, so it is not recorded, and a step that the host asked for is recorded like
   * any other. The arena gets its pause back, since that changes which commands it accepts.
   */
  #beat(moving: boolean): Packet {
    const arena = this.#arena;
    const { paused, owedTicks } = arena;
    Object.assign(arena, { paused: !moving, owedTicks: 0 });
    const packet = this.#publisher.advance(true, false);
    Object.assign(arena, { paused, owedTicks: Math.max(0, owedTicks - +moving) });
    return packet;
  }
}
