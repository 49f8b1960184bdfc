import { clamp } from "../../../shared/engine/math.ts";
import type { Overview } from "../../../shared/protocol/messages.ts";
import { COLOURS, css } from "../theme/palette.ts";
import type { Point } from "../camera/camera.ts";
import { circle } from "./canvas_text.ts";
import { ownerColour, type RenderState } from "./render_state.ts";

/** Of the viewer's own mark, in the map's pixels. It is kept whole at an edge. */
const OWN_RADIUS = 22;

/** Draws a whole large world small: where the prey are, players' obstacles, and the view. */
export class MinimapPainter {
  readonly #ctx: CanvasRenderingContext2D;
  readonly #density = document.createElement("canvas").getContext("2d")!;

  constructor(canvas: HTMLCanvasElement) {
    this.#ctx = canvas.getContext("2d")!;
  }

  setOverview({ columns, rows, density }: Overview): void {
    const image = new ImageData(columns, rows);
    for (let cell = 0; cell < density.length; cell++) {
      const level = density[cell];
      image.data[4 * cell] = 40 + (level * level) / 320;
      image.data[4 * cell + 1] = 120 + level / 2;
      image.data[4 * cell + 2] = 255;
      image.data[4 * cell + 3] = level;
    }
    this.#density.canvas.width = columns;
    this.#density.canvas.height = rows;
    this.#density.putImageData(image, 0, 0);
  }

  /** @param own Where the viewer's creature is, if that is known. */
  paint({ camera, roster, theme, me }: RenderState, own?: Point): void {
    const ctx = this.#ctx;
    const { width, height } = ctx.canvas;
    const scale = width / roster.arena.space.width;
    ctx.fillStyle = css(theme.colours.floor);
    ctx.fillRect(0, 0, width, height);
    ctx.drawImage(this.#density.canvas, 0, 0, width, height);
    for (const { kind, owner, x, y } of roster.pieces.values()) {
      if (kind !== "obstacle") continue;
      ctx.fillStyle = css(ownerColour(roster, owner, theme.ink));
      ctx.fillRect(x * scale - 3, y * scale - 3, 6, 6);
    }
    const view = camera.visible();
    for (const [ink, lineWidth] of [["#000", 7], ["#fff", 3]] as const) {
      ctx.strokeStyle = ink;
      ctx.lineWidth = lineWidth;
      ctx.strokeRect(view.x * scale, view.y * scale, view.width * scale, view.height * scale);
    }
    if (own === undefined) return;
    const x = clamp(own.x * scale, OWN_RADIUS, width - OWN_RADIUS);
    const y = clamp(own.y * scale, OWN_RADIUS, height - OWN_RADIUS);
    const discs = [
      [OWN_RADIUS, COLOURS.outside],
      [OWN_RADIUS - 4, COLOURS.white],
      [OWN_RADIUS - 9, ownerColour(roster, me, COLOURS.white)],
    ];
    for (const [radius, colour] of discs) circle(ctx, x, y, radius / 2, colour, radius);
  }
}
