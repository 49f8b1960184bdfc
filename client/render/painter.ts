import type { Rect } from "../../shared/protocol/tiling.ts";
import type { Sprites } from "./sprites.ts";

/** Turns sprites into pixels on one canvas. */
export interface Painter {
  readonly name: "WebGL2" | "Canvas 2D";
  /**
   * Draws a whole picture.
   * @param floor Where the arena is on the screen, in CSS pixels.
   * @param ratio Canvas pixels per CSS pixel.
   */
  paint(floor: Rect, sprites: Sprites, ratio: number): void;
}
