import { COLOURS, css } from "../theme/palette.ts";

/** Longer text is squeezed to this many pixels. */
const WIDEST = 200;

/** Writes text centred on a point, outlined so that it reads over anything. */
export function drawText(
  ctx: CanvasRenderingContext2D,
  text: string,
  x: number,
  y: number,
  colour: number,
): void {
  ctx.lineWidth = 3;
  ctx.strokeStyle = css(COLOURS.outside);
  ctx.fillStyle = css(colour);
  ctx.strokeText(text, x, y, WIDEST);
  ctx.fillText(text, x, y, WIDEST);
}

/** How wide `drawText` makes a text. */
export function textWidth(ctx: CanvasRenderingContext2D, text: string): number {
  return Math.min(WIDEST, ctx.measureText(text).width);
}

/** Sets the context up for `drawText`, with letters of so many pixels. */
export function setFont(ctx: CanvasRenderingContext2D, size: number): void {
  ctx.font = `600 ${size}px system-ui, sans-serif`;
  ctx.textAlign = "center";
  ctx.textBaseline = "middle";
  ctx.lineJoin = ctx.lineCap = "round";
}

/** Strokes a circle, or the first `share` of one, clockwise from the top. */
export function circle(
  ctx: CanvasRenderingContext2D,
  x: number,
  y: number,
  radius: number,
  colour: number,
  width: number,
  share = 1,
): void {
  ctx.strokeStyle = css(colour);
  ctx.lineWidth = width;
  ctx.beginPath();
  ctx.arc(x, y, radius, -Math.PI / 2, (2 * share - 0.5) * Math.PI);
  ctx.stroke();
}
