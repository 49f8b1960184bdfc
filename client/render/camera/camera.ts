import { Vector } from "../../../shared/engine/vector.ts";
import type { Rect } from "../../../shared/protocol/tiling.ts";
import type { Bodies } from "../playback/bodies.ts";
import { shortest } from "../playback/wrap.ts";

/** A point on the screen, in CSS pixels from the viewport's corner. */
export interface Point {
  x: number;
  y: number;
}

/** A point in the world. Without `z` it is at the height at which pieces are placed. */
export interface WorldPoint extends Point {
  z?: number;
}

/** The viewport's size, and the bands at its top and bottom that controls cover. In CSS pixels. */
export interface Viewport {
  readonly width: number;
  readonly height: number;
  readonly top: number;
  readonly bottom: number;
}

/** The world as it is drawn: its least corner, and its size. */
export interface WorldBounds extends Rect {
  z: number;
  depth: number;
}

/** Nothing is drawn nearer to the eye than this share of the way to the focus. */
export const NEAR = 0.12;
/** The closest zoom, as a prey's radius in pixels. */
export const CLOSEST_RADIUS = 28;
const ZOOM_MS = 70;

/**
 * Maps between the world and the screen. Everything drawn or clicked goes through it. A projection
 * leaves its results in the camera's fields, so that drawing a crowd allocates nothing.
 */
export abstract class Camera {
  /** The focus: the world point in the middle of the uncovered part of the viewport. */
  x = 0;
  y = 0;
  z = 0;
  /** Pixels per world unit, at the focus. */
  scale = 1;
  /** The height of the plane on which a click lands. */
  level = 0;
  viewport: Viewport = { width: 1, height: 1, top: 0, bottom: 0 };
  readonly bounds: WorldBounds = { x: 0, y: 0, z: 0, width: 1, height: 1, depth: 0 };

  /** Where the latest point fell on the screen. NaN if it is behind the eye. */
  px = 0.5;
  py = 0.5;
  /** How much larger things are there than at the focus. */
  gain = 1;
  /** The image of the latest point given to `place` that is drawn. */
  readonly image = { x: 0.5, y: 0.5, z: 0.5 };
  /** The latest direction on the screen, as a unit vector, and the share of its length that shows. */
  dx = 0.5;
  dy = 0.5;
  along = 1;

  /** The world directions that run right, down and into the screen. */
  protected readonly right = { x: 1, y: 0 };
  protected readonly down = { x: 0, y: 1, z: 0 };
  protected readonly ahead = { x: 0, y: 0, z: 0 };
  /** One over the focal length in pixels, or 0 for no perspective. */
  protected bend = 0;
  /** How fast things fade with `distance`. */
  protected haze = 0;
  protected readonly middle = { x: 0, y: 0 };
  /** Along an axis with a period, each thing is drawn at its image nearest to the focus. */
  protected readonly period = { x: 0, y: 0, z: 0 };
  /** The zoom still to be made, and the screen point that it keeps still. */
  protected pending = { factor: 1, x: 0, y: 0 };

  /** Carries the arguments of a projection, since V8 boxes fractions passed to a long method. */
  readonly #point = { x: 0.5, y: 0.5, z: 0.5 };

  /** Whether the whole world is in view, so that a drag has nothing to do. */
  abstract get fitted(): boolean;
  abstract resize(viewport: Viewport): void;
  /** Where a click at a screen point lands. It may be outside the world, or NaN. */
  abstract toWorld(screen: Point): Point;
  /** The part of the world to ask the server for. */
  abstract visible(): Rect;
  /** Puts the focus on a world point, as nearly as the world's edges allow. */
  abstract moveTo(x: number, y: number, z?: number): void;
  /** Slides the world by so many pixels. */
  abstract pan(dx: number, dy: number): void;
  /** Zooms at once, about a screen point. */
  abstract zoom(factor: number, at: Point): void;
  /** Goes back to the widest useful view. */
  abstract fit(): void;
  /** The allowed scale nearest to this one. */
  protected abstract bounded(scale: number): number;

  /** How far a point is in front of the eye, where the focus is at 1. */
  distance(x: number, y: number, z: number): number {
    const { ahead } = this;
    return 1 + this.bend * this.scale *
        (ahead.x * (x - this.x) + ahead.y * (y - this.y) + ahead.z * (z - this.z));
  }

  /** Projects exactly this point. */
  project(x: number, y: number, z: number): void {
    const point = this.#point;
    point.x = x;
    point.y = y;
    point.z = z;
    this.#projectPoint();
  }

  /** Projects the image of a point that is drawn. */
  place(x: number, y: number, z: number = this.level): void {
    const { image } = this;
    image.x = x;
    image.y = y;
    image.z = z;
    this.#projectImage();
  }

  /** Projects a body and its heading. */
  placeBody(bodies: Bodies, row: number): void {
    const { image } = this;
    image.x = bodies.x[row];
    image.y = bodies.y[row];
    image.z = bodies.z[row];
    this.#projectImage();
    const point = this.#point;
    point.x = bodies.vx[row];
    point.y = bodies.vy[row];
    point.z = bodies.vz[row];
    this.#facePoint();
  }

  /** Projects a direction that starts at the latest point. */
  face(x: number, y: number, z: number): void {
    Object.assign(this.#point, { x, y, z });
    this.#facePoint();
  }

  /** The world direction that runs so far right, down and into the screen. A flat world has no depth. */
  worldDirection(x: number, y: number, depth: number): Vector {
    const { right, down, ahead } = this;
    return new Vector().set(
      x * right.x + y * down.x + depth * ahead.x,
      x * right.y + y * down.y + depth * ahead.y,
      y * down.z + depth * ahead.z,
    );
  }

  /** How clear the latest point is, from 1 down to what the haze leaves of far things. */
  get clarity(): number {
    return Math.max(0.3, Math.min(1, 1 - this.haze * (1 / this.gain - 0.92)));
  }

  toScreen({ x, y, z }: WorldPoint): Point {
    this.place(x, y, z);
    return { x: this.px, y: this.py };
  }

  /** Whether a screen point is in the viewport, or within `slack` pixels of it. */
  shows(x: number, y: number, slack: number): boolean {
    const { width, height } = this.viewport;
    return x > -slack && y > -slack && x < width + slack && y < height + slack;
  }

  /** Moves the focus a share of the way to a point. */
  approach({ x, y, z = this.level }: WorldPoint, share: number): void {
    this.place(x, y, z);
    const { image } = this;
    this.moveTo(
      this.x + share * (image.x - this.x),
      this.y + share * (image.y - this.y),
      this.z + share * (image.z - this.z),
    );
  }

  /** Zooms over the next few calls of `glide`. */
  zoomSoon(factor: number, at: Point = this.middle): void {
    const goal = this.bounded(this.scale * this.pending.factor * factor);
    this.pending = { factor: goal / this.scale, x: at.x, y: at.y };
  }

  /** As `zoomSoon`, to a scale. */
  zoomToSoon(scale: number): void {
    this.zoomSoon(scale / (this.scale * this.pending.factor));
  }

  /** Makes the part of a pending zoom that is due after `elapsed` milliseconds. */
  glide(elapsed: number): void {
    const { factor } = this.pending;
    if (factor === 1) return;
    const part = Math.abs(factor - 1) < 0.002
      ? factor
      : factor ** (1 - Math.exp(-elapsed / ZOOM_MS));
    this.zoom(part, this.pending);
    this.pending.factor = factor / part;
  }

  #projectImage(): void {
    const { image, period } = this;
    if (period.x > 0) {
      image.x = this.x + shortest(image.x - this.x, period.x);
      image.y = this.y + shortest(image.y - this.y, period.y);
      image.z = this.z + shortest(image.z - this.z, period.z);
    }
    const point = this.#point;
    point.x = image.x;
    point.y = image.y;
    point.z = image.z;
    this.#projectPoint();
  }

  #projectPoint(): void {
    const { right, down, middle } = this;
    const { x, y, z } = this.#point;
    const distance = this.distance(x, y, z);
    this.gain = 1 / distance;
    // As one arm of a conditional, NaN would have V8 box the other.
    if (distance < NEAR) this.gain = NaN;
    const unit = this.scale * this.gain;
    const dx = x - this.x;
    const dy = y - this.y;
    this.px = middle.x + unit * (right.x * dx + right.y * dy);
    this.py = middle.y + unit * (down.x * dx + down.y * dy + down.z * (z - this.z));
  }

  #facePoint(): void {
    const { x, y, z } = this.#point;
    const { right, down, ahead, middle } = this;
    const away = this.bend * (ahead.x * x + ahead.y * y + ahead.z * z);
    const dx = right.x * x + right.y * y - away * (this.px - middle.x);
    const dy = down.x * x + down.y * y + down.z * z - away * (this.py - middle.y);
    const length = Math.sqrt(dx * dx + dy * dy);
    this.dx = length > 0 ? dx / length : 1;
    this.dy = length > 0 ? dy / length : 0;
    this.along = length > 0 ? Math.min(1, length / Math.sqrt(x * x + y * y + z * z)) : 1;
  }
}

/** The rectangle that has two points as opposite corners. */
export function rectBetween(a: Point, b: Point): Rect {
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  return { x, y, width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}
