import { clamp } from "../../../shared/engine/math.ts";
import type { Space } from "../../../shared/engine/model.ts";
import type { ArenaInfo } from "../../../shared/protocol/messages.ts";
import type { Rect } from "../../../shared/protocol/tiling.ts";
import type { Bodies } from "../playback/bodies.ts";
import { middleOf, shortest, wrapped } from "../playback/wrap.ts";
import { Camera, CLOSEST_RADIUS, NEAR, type Point, type Viewport } from "./camera.ts";

/** Radians of orbit for a pixel of drag. */
const TURN = 0.006;
/** The eye stays above the plane on which clicks land, and short of straight overhead. */
const LOWEST = 0.1;
const HIGHEST = 1.5;
/** The focal length, in radii of the part of the viewport that frames the flock. */
const FOCAL = 3;
/** The frame's radius, in root mean square distances of the prey from their centroid. */
const ROOM = 1.75;
/** The frame also has room for the fastest agent to fly for this long. */
const CHASE_SECONDS = 1.6;
const TRACK_MS = 500;
const FRAME_MS = 2500;
const TILT_MS = 200;

type Arena = Pick<ArenaInfo, "space" | "look" | "stepsPerSecond">;

/** Circles a 3-D world, z up. It keeps the flock in frame until the viewer takes over. */
export class OrbitCamera extends Camera {
  /** Radians around the vertical, and above the horizontal. */
  yaw = -0.45;
  pitch = 0.48;

  readonly #space: Space;
  readonly #preyRadius: number;
  /** The radius of the part of the viewport that frames the flock, in pixels. */
  #frame = 1;
  /** The flock's radius with room around it, eased. */
  #reach: number;
  #tracking = true;
  #framing = true;
  /** Whether the next sight of the flock is to be framed at once. */
  #fresh = true;
  /** The radians of pitch that `glide` has still to add. */
  #tilt = 0;

  constructor({ space, look }: Arena) {
    super();
    const { width, height, depth, periodic } = this.#space = space;
    this.#preyRadius = look.preyRadius;
    this.#reach = Math.max(width, height) / 2;
    if (periodic) Object.assign(this.period, { x: width, y: height, z: depth });
    Object.assign(this.bounds, { width, height, depth });
    this.#focus(width / 2, height / 2, this.level = depth / 2);
    this.orbit(0, 0);
  }

  get fitted(): boolean {
    return false;
  }

  /** Whether it chooses the zoom itself, to frame the flock. */
  get framing(): boolean {
    return this.#framing;
  }

  resize(viewport: Viewport): void {
    const down = Math.max(1, viewport.height - viewport.top - viewport.bottom);
    const frame = Math.max(1, Math.min(0.56 * viewport.width, 0.62 * down));
    this.viewport = viewport;
    Object.assign(this.middle, { x: viewport.width / 2, y: viewport.top + 0.44 * down });
    this.scale *= frame / this.#frame;
    this.#frame = frame;
    this.bend = 1 / (FOCAL * frame);
  }

  /** Takes note of where the flock is, `elapsed` milliseconds after the call before. */
  watch(prey: Bodies, { look, space, stepsPerSecond }: Arena, elapsed: number): void {
    const { period, bounds } = this;
    const { count, x, y, z } = prey;
    const { width, height, depth } = space;
    const cx = count === 0 ? width / 2 : middleOf(x, count, period.x);
    const cy = count === 0 ? height / 2 : middleOf(y, count, period.y);
    this.level = count === 0 ? depth / 2 : middleOf(z, count, period.z);
    let sum = 0;
    for (let row = 0; row < count; row++) {
      sum += shortest(x[row] - cx, period.x) ** 2 + shortest(y[row] - cy, period.y) ** 2 +
        shortest(z[row] - this.level, period.z) ** 2;
    }
    const widest = Math.max(width, height) / 2;
    const least = Math.max(
      3.5 * look.obstacleRadius,
      20 * look.preyRadius,
      CHASE_SECONDS * stepsPerSecond * space.maxStep,
    );
    const reach = count === 0 ? widest : Math.max(least, ROOM * Math.sqrt(sum / count));
    const share = (ms: number) => this.#fresh ? 1 : 1 - Math.exp(-elapsed / ms);
    this.#reach += share(FRAME_MS) * (Math.min(reach, 1.3 * widest) - this.#reach);
    if (this.#tracking) {
      this.approach({ x: cx, y: cy }, share(TRACK_MS));
      this.#tracking = true;
    }
    if (this.#framing) {
      this.scale += share(TRACK_MS) * (this.bounded(this.#frame / this.#reach) - this.scale);
    }
    this.#fresh &&= count === 0;
    this.haze = 0.6 / Math.min(1, this.bend * this.scale * this.#reach);
    if (period.z === 0) return;
    // A world that wraps has no floor of its own, so one is kept in sight under the flock.
    bounds.z = this.z - Math.min(depth / 2, 0.65 * this.#reach);
    bounds.depth = Math.min(depth, 1.5 * this.#reach);
  }

  /** Where the ray through a screen point meets the plane at `level`. */
  toWorld(screen: Point): Point {
    const { right, down, ahead, middle, period, bend, scale } = this;
    const u = (screen.x - middle.x) * bend;
    const v = (screen.y - middle.y) * bend;
    const back = 1 / (bend * scale);
    const rise = shortest(this.level - this.z, period.z) + back * ahead.z;
    const length = rise / (ahead.z + v * down.z);
    const dx = length * (ahead.x + u * right.x + v * down.x) - back * ahead.x;
    const dy = length * (ahead.y + u * right.y + v * down.y) - back * ahead.y;
    // Beyond half a period, a piece would be drawn at another image than the one clicked.
    const lands = length > NEAR * back && shortest(dx, period.x) === dx &&
      shortest(dy, period.y) === dy;
    if (!lands) return { x: NaN, y: NaN };
    return { x: wrapped(this.x + dx, period.x), y: wrapped(this.y + dy, period.y) };
  }

  visible(): Rect {
    return { x: 0, y: 0, width: this.#space.width, height: this.#space.height };
  }

  moveTo(x: number, y: number, z: number = this.level): void {
    this.#tracking = false;
    this.#focus(x, y, z);
  }

  /** Orbits, as if a drag of so many pixels had hold of the near side of the world. */
  orbit(dx: number, dy: number): void {
    const yaw = this.yaw -= TURN * dx;
    const pitch = this.pitch = clamp(this.pitch + TURN * dy, LOWEST, HIGHEST);
    const [x, y] = [-Math.sin(yaw), Math.cos(yaw)];
    const [level, steep] = [Math.cos(pitch), Math.sin(pitch)];
    Object.assign(this.right, { x: y, y: -x });
    Object.assign(this.ahead, { x: level * x, y: level * y, z: -steep });
    Object.assign(this.down, { x: -steep * x, y: -steep * y, z: -level });
  }

  /** Goes to a pitch over the next few calls of `glide`. */
  tiltSoon(pitch: number): void {
    this.#tilt = pitch - this.pitch;
  }

  override glide(elapsed: number): void {
    super.glide(elapsed);
    if (this.#tilt === 0) return;
    const share = Math.abs(this.#tilt) < 0.002 ? 1 : 1 - Math.exp(-elapsed / TILT_MS);
    this.orbit(0, (share * this.#tilt) / TURN);
    this.#tilt *= 1 - share;
  }

  pan(dx: number, dy: number): void {
    const { right, scale } = this;
    const forth = dy / Math.max(0.4, Math.sin(this.pitch));
    this.moveTo(
      this.x - (right.x * dx + right.y * forth) / scale,
      this.y - (right.y * dx - right.x * forth) / scale,
      this.z,
    );
  }

  zoom(factor: number): void {
    this.#framing = false;
    this.scale = this.bounded(this.scale * factor);
  }

  fit(): void {
    this.pending.factor = 1;
    this.#tracking = this.#framing = true;
  }

  /** Goes back to keeping the flock in the middle, at the present zoom. */
  track(): void {
    this.#tracking = true;
  }

  protected bounded(scale: number): number {
    const { width, height, depth } = this.#space;
    const farthest = this.#frame / (1.2 * Math.max(width, height, depth));
    return clamp(scale, farthest, Math.max(4 * farthest, CLOSEST_RADIUS / this.#preyRadius));
  }

  #focus(x: number, y: number, z: number): void {
    const { width, height, depth, periodic } = this.#space;
    this.x = periodic ? wrapped(x, width) : clamp(x, 0, width);
    this.y = periodic ? wrapped(y, height) : clamp(y, 0, height);
    const before = this.z;
    this.z = periodic ? wrapped(z, depth) : clamp(z, 0, depth);
    if (!periodic) return;
    this.bounds.x = this.x - width / 2;
    this.bounds.y = this.y - height / 2;
    this.bounds.z += this.z - before;
  }
}
