import { type Inks, screenInks } from "../theme/drawing.ts";
import { css } from "../theme/palette.ts";
import { SHAPE } from "../theme/shape_ids.ts";
import { DRAWINGS } from "../theme/shapes.ts";
import type { Background, Painter } from "./painter.ts";
import { SPRITE_WORDS, type Sprites } from "./sprites.ts";

/** Colours are rounded to five bits a channel, which bounds the cache of inks. */
const ROUNDING = 0xf8f8f8;

/** A painter for browsers in which WebGL2 is missing or has been lost. */
export function createCanvasPainter(canvas: HTMLCanvasElement, transparent = false): Painter {
  const ctx = canvas.getContext("2d", { alpha: transparent })!;
  const cache = new Map<number, Inks>();

  function inksFor(colour: number): Inks {
    let inks = cache.get(colour & ROUNDING);
    if (inks === undefined) cache.set(colour & ROUNDING, inks = screenInks(css(colour)));
    return inks;
  }

  return {
    name: "Canvas 2D",
    paint(
      { backdrop, floor, area, clips }: Background,
      { count, floats, words }: Sprites,
      ratio: number,
    ): void {
      ctx.save();
      ctx.beginPath();
      ctx.rect(area.x * ratio, area.y * ratio, area.width * ratio, area.height * ratio);
      if (transparent) ctx.clearRect(0, 0, canvas.width, canvas.height);
      else {
        ctx.fillStyle = css(backdrop);
        ctx.fillRect(0, 0, canvas.width, canvas.height);
        ctx.fillStyle = css(floor);
        ctx.fill();
      }
      if (clips) ctx.clip();
      ctx.beginPath();
      for (let at = 0; at < count * SPRITE_WORDS; at += SPRITE_WORDS) {
        const inks = inksFor(words[at + 7] & 0xffffff);
        ctx.globalAlpha = (words[at + 7] >>> 24) / 255;
        if (floats[at + 6] === SHAPE.triangle) {
          ctx.setTransform(ratio, 0, 0, ratio, 0, 0);
          ctx.moveTo(floats[at], floats[at + 1]);
          ctx.lineTo(floats[at + 2], floats[at + 3]);
          ctx.lineTo(floats[at + 4], floats[at + 5]);
          // Like triangles are filled together, or seams would show between them.
          const next = at + SPRITE_WORDS;
          const joined = next < count * SPRITE_WORDS && floats[next + 6] === SHAPE.triangle &&
            words[next + 7] === words[at + 7];
          if (joined) continue;
          ctx.fillStyle = inks.tint;
          ctx.fill();
          ctx.beginPath();
          continue;
        }
        const dx = floats[at + 2];
        const dy = floats[at + 3];
        const length = floats[at + 4] * ratio;
        const width = floats[at + 5] * ratio;
        const x = floats[at] * ratio;
        const y = floats[at + 1] * ratio;
        ctx.setTransform(dx * length, dy * length, -dy * width, dx * width, x, y);
        if (floats[at + 6] === SHAPE.bar) {
          ctx.fillStyle = inks.tint;
          ctx.fillRect(-1, -1, 2, 2);
        } else DRAWINGS[floats[at + 6]].draw(ctx, inks);
      }
      ctx.restore();
    },
  };
}
