import { COLOURS, css } from "../theme/palette.ts";

/** Longer text is squeezed to this many pixels. */
const WIDEST = 200;

/** Writes text centred on a point, outlined so that it reads over anything. */
export function write(
  pen: CanvasRenderingContext2D,
  text: string,
  x: number,
  y: number,
  colour: number,
): void {
  pen.lineWidth = 3;
  pen.strokeStyle = css(COLOURS.outside);
  pen.fillStyle = css(colour);
  pen.strokeText(text, x, y, WIDEST);
  pen.fillText(text, x, y, WIDEST);
}

/** How wide `write` makes a text. */
export function widthOf(pen: CanvasRenderingContext2D, text: string): number {
  return Math.min(WIDEST, pen.measureText(text).width);
}

/** Sets the pen up for `write`, with letters of so many pixels. */
export function setLetters(pen: CanvasRenderingContext2D, size: number): void {
  pen.font = `600 ${size}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineJoin = pen.lineCap = "round";
}

/** Strokes a circle, or the first `share` of one, clockwise from the top. */
export function circle(
  pen: CanvasRenderingContext2D,
  x: number,
  y: number,
  radius: number,
  colour: number,
  width: number,
  share = 1,
): void {
  pen.strokeStyle = css(colour);
  pen.lineWidth = width;
  pen.beginPath();
  pen.arc(x, y, radius, -Math.PI / 2, (2 * share - 0.5) * Math.PI);
  pen.stroke();
}
