import type { Rect } from "../../shared/protocol/tiling.ts";
import type { Painter } from "./painter.ts";
import { COLOURS, css } from "./palette.ts";
import { DRAWINGS, type Inks, screenInks } from "./shapes.ts";
import { SHAPE, SPRITE_WORDS, type Sprites } from "./sprites.ts";

/** Colours are rounded to five bits a channel, which bounds the cache of inks. */
const ROUNDING = 0xf8f8f8;

/** A painter for browsers in which WebGL2 is missing or has been lost. */
export function createCanvasPainter(canvas: HTMLCanvasElement): Painter {
  const pen = canvas.getContext("2d", { alpha: false })!;
  const cache = new Map<number, Inks>();

  function inksFor(colour: number): Inks {
    let inks = cache.get(colour & ROUNDING);
    if (inks === undefined) cache.set(colour & ROUNDING, inks = screenInks(css(colour)));
    return inks;
  }

  return {
    name: "Canvas 2D",
    paint(floor: Rect, { count, floats, words }: Sprites, ratio: number): void {
      pen.globalAlpha = 1;
      pen.setTransform(1, 0, 0, 1, 0, 0);
      pen.fillStyle = css(COLOURS.outside);
      pen.fillRect(0, 0, canvas.width, canvas.height);
      pen.fillStyle = css(COLOURS.floor);
      pen.fillRect(floor.x * ratio, floor.y * ratio, floor.width * ratio, floor.height * ratio);
      for (let at = 0; at < count * SPRITE_WORDS; at += SPRITE_WORDS) {
        const dx = floats[at + 2];
        const dy = floats[at + 3];
        const length = floats[at + 4] * ratio;
        const width = floats[at + 5] * ratio;
        const x = floats[at] * ratio;
        const y = floats[at + 1] * ratio;
        const inks = inksFor(words[at + 7] & 0xffffff);
        pen.setTransform(dx * length, dy * length, -dy * width, dx * width, x, y);
        pen.globalAlpha = (words[at + 7] >>> 24) / 255;
        if (floats[at + 6] === SHAPE.bar) {
          pen.fillStyle = inks.tint;
          pen.fillRect(-1, -1, 2, 2);
        } else DRAWINGS[floats[at + 6]].draw(pen, inks);
      }
    },
  };
}
