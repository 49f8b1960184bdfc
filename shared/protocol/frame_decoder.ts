import { stepsAfter, TICKS_PER_SECOND } from "../engine/clock.ts";
import { CAPTURE } from "../engine/events.ts";
import { IdMap } from "../engine/id_map.ts";
import { LAYERS } from "../engine/model.ts";
import { BitReader, BitWriter, DamagedFrame, unzigzag } from "./bits.ts";
import { frameMessage } from "./frame_message.ts";
import type { FrameMessage } from "./messages.ts";
import { Scene, type SceneLayer } from "./scene.ts";
import { layoutOf, type StreamInfo, Tile } from "./tile.ts";

/** Turns one connection's frame messages back into scenes. It allocates nothing per agent. */
export class FrameDecoder {
  #info: StreamInfo;
  #tiles = new Map<number, Tile>();
  #scene: Scene;
  #before: Scene;
  readonly #rows = new IdMap();
  readonly #mostAgents: number;

  /** @param mostAgents A frame with more counts as damaged, before memory is taken for them. */
  constructor(info: StreamInfo, mostAgents = Infinity) {
    this.#mostAgents = mostAgents;
    this.#info = info;
    this.#scene = new Scene(info);
    this.#before = new Scene(info);
  }

  /**
   * Takes the arena's description after a live change, which may have changed its speeds. If its
   * layout is another, a keyframe must follow.
   */
  retune(info: StreamInfo): void {
    if (layoutOf(info) !== layoutOf(this.#info)) {
      this.#tiles.clear();
      [this.#scene, this.#before] = [new Scene(info), new Scene(info)];
    }
    this.#info = info;
  }

  /**
   * Decodes a message, and shows each of its frames to `onFrame`.
   *
   * @returns False if it is damaged. The stream then has to start again from a keyframe.
   */
  decode(message: FrameMessage, onFrame: (scene: Scene) => void): boolean {
    const [tick, bytes] = message;
    if (!Number.isSafeInteger(tick) || !(bytes instanceof Uint8Array)) return false;
    const input = new BitReader(bytes);
    while (input.left > 0) {
      try {
        this.#readFrame(input, tick);
      } catch (error) {
        if (!(error instanceof DamagedFrame)) throw error;
        this.#tiles.clear();
        return false;
      }
      onFrame(this.#scene);
    }
    return true;
  }

  /** The latest frame, less its captures, as a message from which a new decoder can carry on. */
  keyframe(): FrameMessage {
    const out = new BitWriter();
    const chunks = [...this.#tiles.values()].map(({ number, tracks }) => {
      out.number(number);
      out.bits(1, 1);
      for (const track of tracks) track.writeKey(out);
      out.number(0);
      out.align();
      return out.take();
    });
    return frameMessage([{ tick: this.#scene.tick, level: this.#scene.level, chunks }]);
  }

  #readFrame(input: BitReader, firstTick: number): void {
    // The scene on show is left alone until the new one is known to be whole.
    const scene = this.#before;
    const before = this.#scene;
    scene.tick = firstTick + input.number();
    scene.level = input.number();
    const level = this.#info.levels[scene.level];
    if (level === undefined) throw new DamagedFrame("No such level.");
    if (scene.level !== before.level) this.#tiles.clear();
    const count = input.number();
    input.align();

    const tiles = new Map<number, Tile>();
    scene.captures.count = 0;
    for (let i = 0, room = this.#mostAgents; i < count; i++) {
      const number = input.number();
      const tile = input.bits(1) ? new Tile(this.#info, level, number) : this.#tiles.get(number);
      if (tile === undefined || number >= level.columns * level.rows || tiles.has(number)) {
        throw new DamagedFrame("No such tile.");
      }
      tiles.set(number, tile);
      for (const track of tile.tracks) {
        track.read(input, room);
        room -= track.count;
      }
      for (let captures = input.number(); captures > 0; captures--) {
        const actor = input.number();
        const [x, y, z] = tile.middle.map((at) => (at + unzigzag(input.number())) * level.grid);
        scene.captures.add(CAPTURE, actor, 0, x, y, z);
      }
      input.align();
    }
    this.#tiles = tiles;

    const { space, levels, stepsPerSecond } = this.#info;
    const taken = stepsAfter(scene.tick, stepsPerSecond);
    scene.time = (taken * TICKS_PER_SECOND) / stepsPerSecond;
    const steps = taken - stepsAfter(before.tick, stepsPerSecond);
    const reach = steps * space.maxStep + level.grid + levels[before.level].grid;
    // Where steps and ticks do not line up, one period holds more travel than the next.
    const span = scene.time -
      (stepsAfter(scene.tick - level.period, stepsPerSecond) * TICKS_PER_SECOND) / stepsPerSecond;
    LAYERS.forEach((name, layer) => {
      this.#fill(scene[name], layer, level.grid, span);
      this.#link(scene[name], before[name], reach);
    });
    this.#scene = scene;
    this.#before = before;
  }

  /** Lays the tiles' tracks end to end, in world units. Their moves took `span` ticks. */
  #fill(out: SceneLayer, layer: number, grid: number, span: number): void {
    const channels = this.#info.channels[LAYERS[layer]];
    let count = 0;
    for (const tile of this.#tiles.values()) count += tile.tracks[layer].count;
    out.reserve(count);
    out.count = count;
    const { id, x, y, z, vx, vy, vz } = out;
    const fields = channels.map(({ name }) => out.fields[name]);
    const pace = grid / span;
    let row = 0;
    for (const { tracks, middle } of this.#tiles.values()) {
      const { records, axes, size, count } = tracks[layer];
      for (let at = 0; at < count * size; at += size, row++) {
        id[row] = records[at];
        x[row] = (records[at + 1] + middle[0]) * grid;
        y[row] = (records[at + 2] + middle[1]) * grid;
        vx[row] = records[at + axes + 1] * pace;
        vy[row] = records[at + axes + 2] * pace;
        if (axes > 2) {
          z[row] = records[at + 3] * grid;
          vz[row] = records[at + 6] * pace;
        }
        for (let n = 0; n < fields.length; n++) {
          fields[n][row] = records[at + 2 * axes + 1 + n] * channels[n].step;
        }
      }
    }
  }

  /** Finds each agent in the frame before, and flags those that are farther than `reach` from it. */
  #link(now: SceneLayer, before: SceneLayer, reach: number): void {
    const rows = this.#rows;
    rows.reset(before.count);
    for (let row = 0; row < before.count; row++) rows.set(before.id[row], row);
    for (let row = 0; row < now.count; row++) {
      const was = now.previous[row] = rows.get(now.id[row]);
      now.jumped[row] = 0;
      if (was < 0) continue;
      const dx = now.x[row] - before.x[was];
      const dy = now.y[row] - before.y[was];
      const dz = now.z[row] - before.z[was];
      if (dx * dx + dy * dy + dz * dz <= reach * reach) continue;
      now.jumped[row] = 1;
      now.vx[row] = before.vx[was];
      now.vy[row] = before.vy[was];
      now.vz[row] = before.vz[was];
    }
  }
}
