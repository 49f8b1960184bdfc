import type { Rect } from "../../../shared/protocol/tiling.ts";
import type { Sprites } from "./sprites.ts";

/** What lies under the sprites. */
export interface Background {
  /** Each is 0xRRGGBB. */
  readonly backdrop: number;
  readonly floor: number;
  /** The part of the screen that has the floor's colour, in CSS pixels. */
  readonly area: Rect;
  /** Whether sprites are cut off at the edge of that area. */
  readonly clips: boolean;
}

/** Turns sprites into pixels on one canvas. */
export interface Painter {
  readonly name: "WebGL2" | "Canvas 2D";
  /**
   * Draws a whole picture.
   * @param ratio Canvas pixels per CSS pixel.
   */
  paint(ground: Background, sprites: Sprites, ratio: number): void;
}
