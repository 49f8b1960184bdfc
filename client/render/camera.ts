import type { Rect } from "../../shared/protocol/tiling.ts";

/** A point on the screen, in CSS pixels from the stage's corner, or in the world. */
export interface Point {
  x: number;
  y: number;
}

/** The stage's size, and the bands at its top and bottom that controls cover. In CSS pixels. */
export interface Viewport {
  readonly width: number;
  readonly height: number;
  readonly top: number;
  readonly bottom: number;
}

/** The closest zoom and the opening zoom of a large world, as a prey's radius in pixels. */
const CLOSEST_RADIUS = 28;
const OPENING_RADIUS = 2;
const SIDE_GAP = 8;
/** How far past the world's edge a zoomed view can go, in pixels. */
const OVERSHOOT = 120;
const ZOOM_MS = 70;

function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

/** Maps between the world and the screen. Everything drawn or clicked goes through it. */
export class Camera {
  /** The world point in the middle of the uncovered part of the stage. */
  x = 0;
  y = 0;
  /** Pixels per world unit. */
  scale = 1;
  /** The world's x axis on the screen. A wide world is turned on its side to fill a tall screen. */
  cos = 1;
  sin = 0;
  viewport: Viewport = { width: 1, height: 1, top: 0, bottom: 0 };

  #world = { width: 1, height: 1, preyRadius: 1, large: false };
  #middleX = 0;
  #middleY = 0;
  /** Half the uncovered stage, in pixels, along the world's axes. */
  #halfX = 1;
  #halfY = 1;
  #fitScale = 1;
  /** The zoom still to be made, and the screen point that it keeps still. */
  #glide = { factor: 1, x: 0, y: 0 };

  /** Whether the whole world is in view, so that there is nowhere to pan to. */
  get fitted(): boolean {
    return this.scale <= this.#fitScale * 1.001;
  }

  /** Shows a new world: all of it, or if it is `large`, its middle with prey clearly visible. */
  open(width: number, height: number, preyRadius: number, large: boolean): void {
    this.#world = { width, height, preyRadius, large };
    this.resize(this.viewport);
    this.scale = large ? OPENING_RADIUS / preyRadius : 0;
    this.moveTo(width / 2, height / 2);
  }

  resize(viewport: Viewport): void {
    const { fitted } = this;
    const { width, height, large } = this.#world;
    const across = Math.max(1, viewport.width - 2 * SIDE_GAP);
    const down = Math.max(1, viewport.height - viewport.top - viewport.bottom);
    const upright = Math.min(across / width, down / height);
    const sideways = Math.min(across / height, down / width);
    const turned = !large && down > across && sideways > 1.15 * upright;
    this.viewport = viewport;
    this.cos = turned ? 0 : 1;
    this.sin = turned ? 1 : 0;
    this.#middleX = viewport.width / 2;
    this.#middleY = viewport.top + down / 2;
    this.#halfX = (turned ? down : across) / 2;
    this.#halfY = (turned ? across : down) / 2;
    this.#fitScale = turned ? sideways : upright;
    if (fitted) this.scale = 0;
    this.moveTo(this.x, this.y);
  }

  screenX(x: number, y: number): number {
    return this.#middleX + this.scale * (this.cos * (x - this.x) - this.sin * (y - this.y));
  }

  screenY(x: number, y: number): number {
    return this.#middleY + this.scale * (this.sin * (x - this.x) + this.cos * (y - this.y));
  }

  toScreen({ x, y }: Point): Point {
    return { x: this.screenX(x, y), y: this.screenY(x, y) };
  }

  toWorld(screen: Point): Point {
    const dx = (screen.x - this.#middleX) / this.scale;
    const dy = (screen.y - this.#middleY) / this.scale;
    return { x: this.x + this.cos * dx + this.sin * dy, y: this.y - this.sin * dx + this.cos * dy };
  }

  /** Whether a screen point is on the stage, or within `slack` pixels of it. */
  shows(x: number, y: number, slack: number): boolean {
    const { width, height } = this.viewport;
    return x > -slack && y > -slack && x < width + slack && y < height + slack;
  }

  /** The part of the world on the stage, or that will be once a zoom outwards has ended. */
  visible(): Rect {
    const { factor, x, y } = this.#glide;
    const spread = 1 / clamp(factor, this.#fitScale / this.scale, 1);
    const { width, height } = this.viewport;
    const a = this.toWorld({ x: x - spread * x, y: y - spread * y });
    const b = this.toWorld({ x: x + spread * (width - x), y: y + spread * (height - y) });
    return rectBetween(a, b);
  }

  /** Centres the view on a world point, as nearly as the world's edges allow. */
  moveTo(x: number, y: number): void {
    const { width, height } = this.#world;
    this.scale = this.#bounded(this.scale);
    const overshoot = OVERSHOOT * Math.min(1, 2 * (this.scale / this.#fitScale - 1));
    const playX = Math.max(0, width / 2 - (this.#halfX - overshoot) / this.scale);
    const playY = Math.max(0, height / 2 - (this.#halfY - overshoot) / this.scale);
    this.x = clamp(x, width / 2 - playX, width / 2 + playX);
    this.y = clamp(y, height / 2 - playY, height / 2 + playY);
  }

  /** Drags the world by so many pixels. */
  pan(dx: number, dy: number): void {
    const { x, y } = this.toWorld({ x: this.#middleX - dx, y: this.#middleY - dy });
    this.moveTo(x, y);
  }

  /** Zooms at once, keeping still what is under a screen point. */
  zoom(factor: number, at: Point): void {
    const held = this.toWorld(at);
    this.scale = this.#bounded(this.scale * factor);
    const slipped = this.toWorld(at);
    this.moveTo(this.x + held.x - slipped.x, this.y + held.y - slipped.y);
  }

  /** Zooms over the next few calls of `glide`. A factor of 0 shows the whole world. */
  zoomSoon(factor: number, at: Point = { x: this.#middleX, y: this.#middleY }): void {
    const goal = this.#bounded(this.scale * this.#glide.factor * factor);
    this.#glide = { factor: goal / this.scale, x: at.x, y: at.y };
  }

  /** Makes the part of a pending zoom that is due after `elapsed` milliseconds. */
  glide(elapsed: number): void {
    const { factor } = this.#glide;
    if (factor === 1) return;
    const part = Math.abs(factor - 1) < 0.002
      ? factor
      : factor ** (1 - Math.exp(-elapsed / ZOOM_MS));
    this.zoom(part, this.#glide);
    this.#glide.factor = factor / part;
  }

  #bounded(scale: number): number {
    const closest = Math.max(2 * this.#fitScale, CLOSEST_RADIUS / this.#world.preyRadius);
    return clamp(scale, this.#fitScale, closest);
  }
}

/** The rectangle that has two points as opposite corners. */
export function rectBetween(a: Point, b: Point): Rect {
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  return { x, y, width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}
