import type { PieceKind } from "../../../shared/engine/model.ts";
import type { Point } from "../camera/camera.ts";
import { screenInks } from "../theme/drawing.ts";
import { COLOURS, css } from "../theme/palette.ts";
import { SHAPE } from "../theme/shape_ids.ts";
import { DRAWINGS } from "../theme/shapes.ts";
import { circle } from "./canvas_text.ts";
import { drawReach } from "./keeper_reach.ts";
import { ownerColour, pieceRadius, type RenderState } from "./render_state.ts";

/** What would happen if the viewer acted where they point. Points are on the screen. */
export interface Ghost {
  readonly at: Point;
  /** Where in the world a click lands, or null if that is outside it. */
  readonly landing: Point | null;
  /** The piece to be placed, or null for a tool that picks. */
  readonly kind: PieceKind | null;
  readonly refused: boolean;
  /** The share of the cooldown that is left. */
  readonly wait: number;
  /** What would be picked, or would give way. */
  readonly target: Point | null;
  /** Whether a finger covers the point, so that the ghost must be wider than it. */
  readonly covered: boolean;
}

/** Draws the ghost. A refusal is struck through as well as red. */
export function drawGhost(ctx: CanvasRenderingContext2D, state: RenderState, ghost: Ghost): void {
  const { at: { x, y }, kind, target, wait } = ghost;
  const { camera, theme } = state;
  const barred = ghost.refused && wait === 0;
  const colour = barred ? COLOURS.refusal : ownerColour(state.roster, state.me, theme.ink);
  // In depth an obstacle's ghost is a column, which is among the sprites.
  const shown = kind === "obstacle" && camera.bounds.depth > 0 ? null : kind;
  const { x: atX, y: atY } = ghost.landing ?? camera;
  camera.place(atX, atY);
  const radius = shown === null ? 0 : pieceRadius(state, shown) * (camera.gain || 1);
  const around = Math.max(ghost.covered ? 38 : 12, radius * (kind === "predator" ? 1.8 : 1) + 7);

  if (kind === "obstacle" && !barred) drawReach(ctx, state, ghost.at, state.me);
  if (shown !== null) {
    ctx.save();
    ctx.translate(x, y);
    ctx.scale(radius, radius);
    ctx.rotate(-Math.PI / 2);
    ctx.globalAlpha = ghost.refused ? 0.35 : 0.7;
    DRAWINGS[shown === "predator" ? theme.predator : SHAPE.obstacle].draw(
      ctx,
      screenInks(css(colour)),
    );
    ctx.restore();
  }
  if (wait > 0) circle(ctx, x, y, around, theme.legible(colour), 3, wait);
  else if (barred) {
    const reach = around * Math.SQRT1_2;
    circle(ctx, x, y, around, theme.legible(colour), 2.5);
    ctx.beginPath();
    ctx.moveTo(x - reach, y - reach);
    ctx.lineTo(x + reach, y + reach);
    ctx.stroke();
  }
  ctx.setLineDash([3, 5]);
  if (!ghost.refused) circle(ctx, x, y, around, theme.legible(colour), 1.5);
  if (target !== null) {
    circle(ctx, target.x, target.y, Math.max(20, around), theme.ink, 1.5);
  }
  ctx.setLineDash([]);
}
