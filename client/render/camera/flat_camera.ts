import { clamp } from "../../../shared/engine/math.ts";
import type { Rect } from "../../../shared/protocol/tiling.ts";
import { wrapped } from "../playback/wrap.ts";
import { Camera, CLOSEST_RADIUS, type Point, rectBetween, type Viewport } from "./camera.ts";

/** The opening zoom of a large world, as a prey's radius in pixels. */
const OPENING_RADIUS = 2;
const SIDE_GAP = 8;
/** How far past the world's edge a zoomed view can go, in pixels. */
const OVERSHOOT = 120;

/**
 * How a view meets the world's edges. It may `overshoot` them a little, `stop` at them, or `wrap`
 * round them and show the far side of the world beyond.
 */
export type Edges = "overshoot" | "stop" | "wrap";

/** Looks straight down on a 2-D world. A wide one is turned on its side to fill a tall screen. */
export class FlatCamera extends Camera {
  /** After `wrap`, the view goes on wrapping until it is clear of the edges, so that it never jumps. */
  edges: Edges = "overshoot";
  #preyRadius = 1;
  #large = false;
  /** Half the uncovered viewport, in pixels, along the world's axes. */
  #halfX = 1;
  #halfY = 1;
  #fitScale = 1;

  get fitted(): boolean {
    return this.scale <= this.#fitScale * 1.001;
  }

  /** Shows a new world: all of it, or if it is `large`, its middle with prey clearly visible. */
  open(width: number, height: number, preyRadius: number, large: boolean): void {
    Object.assign(this.bounds, { width, height });
    this.#preyRadius = preyRadius;
    this.#large = large;
    this.resize(this.viewport);
    this.scale = large ? OPENING_RADIUS / preyRadius : 0;
    this.moveTo(width / 2, height / 2);
  }

  resize(viewport: Viewport): void {
    const { fitted, bounds: { width, height } } = this;
    const across = Math.max(1, viewport.width - 2 * SIDE_GAP);
    const down = Math.max(1, viewport.height - viewport.top - viewport.bottom);
    const upright = Math.min(across / width, down / height);
    const sideways = Math.min(across / height, down / width);
    const turned = !this.#large && down > across && sideways > 1.15 * upright;
    this.viewport = viewport;
    Object.assign(this.right, turned ? { x: 0, y: -1 } : { x: 1, y: 0 });
    Object.assign(this.down, turned ? { x: 1, y: 0 } : { x: 0, y: 1 });
    Object.assign(this.middle, { x: viewport.width / 2, y: viewport.top + down / 2 });
    this.#halfX = (turned ? down : across) / 2;
    this.#halfY = (turned ? across : down) / 2;
    this.#fitScale = turned ? sideways : upright;
    if (fitted) this.scale = 0;
    this.moveTo(this.x, this.y);
  }

  toWorld(screen: Point): Point {
    const { period } = this;
    const { x, y } = this.#unproject(screen);
    if (period.x === 0) return { x, y };
    const drawn = 2 * Math.abs(x - this.x) <= period.x && 2 * Math.abs(y - this.y) <= period.y;
    return drawn ? { x: wrapped(x, period.x), y: wrapped(y, period.y) } : { x: NaN, y: NaN };
  }

  /** The part of the world in the viewport, or that will be once a zoom outwards has ended. */
  visible(): Rect {
    const { factor, x, y } = this.pending;
    const spread = 1 / clamp(factor, this.#fitScale / this.scale, 1);
    const { width, height } = this.viewport;
    const a = this.#unproject({ x: x - spread * x, y: y - spread * y });
    const b = this.#unproject({ x: x + spread * (width - x), y: y + spread * (height - y) });
    return rectBetween(a, b);
  }

  moveTo(x: number, y: number): void {
    const { width, height } = this.bounds;
    this.scale = this.bounded(this.scale);
    const most = this.edges === "overshoot" ? OVERSHOOT : 0;
    const overshoot = most * Math.min(1, 2 * (this.scale / this.#fitScale - 1));
    const playX = Math.max(0, width / 2 - (this.#halfX - overshoot) / this.scale);
    const playY = Math.max(0, height / 2 - (this.#halfY - overshoot) / this.scale);
    const homeX = wrapped(x, this.period.x);
    const homeY = wrapped(y, this.period.y);
    const clear = Math.abs(homeX - width / 2) <= width / 2 - this.#halfX / this.scale &&
      Math.abs(homeY - height / 2) <= height / 2 - this.#halfY / this.scale;
    const wraps = !this.fitted && (this.edges === "wrap" || (this.period.x > 0 && !clear));
    // A focus that wraps is not brought back into the world, or the floor's marks would jump.
    this.x = wraps ? x : clamp(homeX, width / 2 - playX, width / 2 + playX);
    this.y = wraps ? y : clamp(homeY, height / 2 - playY, height / 2 + playY);
    this.period.x = wraps ? width : 0;
    this.period.y = wraps ? height : 0;
    this.bounds.x = wraps ? x - width / 2 : 0;
    this.bounds.y = wraps ? y - height / 2 : 0;
  }

  pan(dx: number, dy: number): void {
    const { x, y } = this.#unproject({ x: this.middle.x - dx, y: this.middle.y - dy });
    this.moveTo(x, y);
  }

  zoom(factor: number, at: Point): void {
    const held = this.#unproject(at);
    this.scale = this.bounded(this.scale * factor);
    const slipped = this.#unproject(at);
    this.moveTo(this.x + held.x - slipped.x, this.y + held.y - slipped.y);
  }

  fit(): void {
    this.zoomSoon(0);
  }

  protected bounded(scale: number): number {
    const closest = Math.max(2 * this.#fitScale, CLOSEST_RADIUS / this.#preyRadius);
    return clamp(scale, this.#fitScale, closest);
  }

  /** The point of the endless plane that is drawn at a screen point. */
  #unproject(screen: Point): Point {
    const { right, down, middle } = this;
    const dx = (screen.x - middle.x) / this.scale;
    const dy = (screen.y - middle.y) / this.scale;
    return { x: this.x + right.x * dx + down.x * dy, y: this.y + right.y * dx + down.y * dy };
  }
}
