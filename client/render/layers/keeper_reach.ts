import type { Point } from "../camera/camera.ts";
import { circle } from "./canvas_text.ts";
import { ownerColour, type RenderState } from "./render_state.ts";

/** Draws the ring within which a keeper's obstacle at a screen point stops predators, if any does. */
export function drawReach(
  ctx: CanvasRenderingContext2D,
  { camera, roster, theme }: RenderState,
  { x, y }: Point,
  owner: number | null,
): void {
  const { game, space } = roster.arena;
  if (game?.phase !== "playing" || game.match === undefined || space.depth > 0) return;
  const reach = game.match.reach * camera.scale;
  if (!camera.shows(x, y, reach)) return;
  ctx.globalAlpha = 0.7;
  ctx.setLineDash([4, 5]);
  circle(ctx, x, y, reach, theme.legible(ownerColour(roster, owner, theme.ink)), 1.5);
  ctx.setLineDash([]);
  ctx.globalAlpha = 1;
}
