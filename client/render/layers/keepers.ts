import type { Point } from "../camera/camera.ts";
import { circle } from "./lettering.ts";
import { ownerColour, type Picture } from "./picture.ts";

/** Draws the ring within which a keeper's obstacle at a screen point stops predators, if any does. */
export function drawReach(
  pen: CanvasRenderingContext2D,
  { camera, roster, theme }: Picture,
  { x, y }: Point,
  owner: number | null,
): void {
  const { game, space } = roster.arena;
  if (game?.phase !== "playing" || game.match === undefined || space.depth > 0) return;
  const reach = game.match.reach * camera.scale;
  if (!camera.shows(x, y, reach)) return;
  pen.globalAlpha = 0.7;
  pen.setLineDash([4, 5]);
  circle(pen, x, y, reach, theme.legible(ownerColour(roster, owner, theme.ink)), 1.5);
  pen.setLineDash([]);
  pen.globalAlpha = 1;
}
