import type { Sprites } from "../backend/sprites.ts";
import { type Camera, NEAR } from "../camera/camera.ts";

const MAX_CORNERS = 64;
const RING_CORNERS = 28;
/** Shapes are cut just beyond the nearest distance that the camera projects. */
const CUT = 1.01 * NEAR;

/** Draws lines and convex shapes that lie in the world, cutting off what is behind the eye. */
export class WorldPath {
  readonly #corners = new Float64Array(3 * MAX_CORNERS);
  #count = 0;
  /** The ends of the latest edge on the screen. */
  readonly #edge = new Float64Array(4);

  constructor(readonly sprites: Sprites, public camera: Camera) {}

  /** Starts a new path. */
  from(x: number, y: number, z: number): this {
    this.#count = 0;
    return this.to(x, y, z);
  }

  to(x: number, y: number, z: number): this {
    const at = 3 * this.#count++;
    this.#corners[at] = x;
    this.#corners[at + 1] = y;
    this.#corners[at + 2] = z;
    return this;
  }

  /** Makes the path a level circle. */
  ring(x: number, y: number, z: number, radius: number): this {
    this.#count = 0;
    for (let corner = 0; corner <= RING_CORNERS; corner++) {
      const angle = (2 * Math.PI * corner) / RING_CORNERS;
      this.to(x + radius * Math.cos(angle), y + radius * Math.sin(angle), z);
    }
    return this;
  }

  /** Makes the path the world's outline at a height. */
  outline(z: number): this {
    const { x, y, width, height } = this.camera.bounds;
    return this.from(x, y, z).to(x + width, y, z).to(x + width, y + height, z)
      .to(x, y + height, z).to(x, y, z);
  }

  /** @param width In pixels. */
  stroke(width: number, colour: number, alpha: number): this {
    const edge = this.#edge;
    for (let corner = 1; corner < this.#count; corner++) {
      if (!this.#project(corner - 1, corner)) continue;
      this.sprites.line(edge[0], edge[1], edge[2], edge[3], width, colour, alpha);
    }
    return this;
  }

  /** Fills the path as a fan about its first corner. */
  fill(colour: number, alpha: number): this {
    const edge = this.#edge;
    let hubX = NaN;
    let hubY = NaN;
    let lastX = NaN;
    let lastY = NaN;
    for (let corner = 0; corner < this.#count; corner++) {
      if (!this.#project(corner, (corner + 1) % this.#count)) continue;
      if (Number.isNaN(hubX)) {
        lastX = hubX = edge[0];
        lastY = hubY = edge[1];
      }
      for (let end = 0; end < 4; end += 2) {
        this.sprites.triangle(hubX, hubY, lastX, lastY, edge[end], edge[end + 1], colour, alpha);
        lastX = edge[end];
        lastY = edge[end + 1];
      }
    }
    return this;
  }

  /** Projects the part of an edge that is in front of the eye. Returns false if there is none. */
  #project(first: number, second: number): boolean {
    const { camera } = this;
    const corners = this.#corners;
    for (let end = 0; end < 2; end++) {
      const a = 3 * (end === 0 ? first : second);
      const b = 3 * (end === 0 ? second : first);
      const own = camera.distance(corners[a], corners[a + 1], corners[a + 2]);
      const other = camera.distance(corners[b], corners[b + 1], corners[b + 2]);
      if (own < CUT && other < CUT) return false;
      const share = own < CUT ? (CUT - own) / (other - own) : 0;
      camera.project(
        corners[a] + share * (corners[b] - corners[a]),
        corners[a + 1] + share * (corners[b + 1] - corners[a + 1]),
        corners[a + 2] + share * (corners[b + 2] - corners[a + 2]),
      );
      this.#edge[2 * end] = camera.px;
      this.#edge[2 * end + 1] = camera.py;
    }
    return true;
  }
}
