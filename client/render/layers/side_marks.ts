import { EMBLEMS } from "../theme/emblems.ts";
import { COLOURS, css, SIDE_COLOURS } from "../theme/palette.ts";

/** The side of an emblem's picture, in its own pixels. Its box of 24 has a margin of 2. */
const PIXELS = 56;
const pictures: HTMLCanvasElement[] = [];

/** Drawn once, since a crowd has a hundred of them in each frame. */
function pictureOf(side: number): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = PIXELS;
  const ctx = canvas.getContext("2d")!;
  const path = new Path2D(EMBLEMS[side]);
  ctx.scale(PIXELS / 28, PIXELS / 28);
  ctx.translate(2, 2);
  ctx.lineJoin = ctx.lineCap = "round";
  for (const [colour, width] of [[COLOURS.outside, 6], [SIDE_COLOURS[side], 2]]) {
    ctx.strokeStyle = ctx.fillStyle = css(colour);
    ctx.lineWidth = width;
    ctx.fill(path);
    ctx.stroke(path);
  }
  return canvas;
}

/** Draws a side's emblem about a point, so many pixels across, outlined like text. */
export function drawSideMark(
  ctx: CanvasRenderingContext2D,
  side: number,
  x: number,
  y: number,
  size: number,
): void {
  ctx.drawImage(pictures[side] ??= pictureOf(side), x - size / 2, y - size / 2, size, size);
}
