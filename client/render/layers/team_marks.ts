import type { Team } from "../../../shared/rules/game_info.ts";
import { COLOURS, css, TEAM_COLOURS } from "../theme/palette.ts";

const RAYS = 8;

function traceRays(ctx: CanvasRenderingContext2D, x: number, y: number, radius: number): void {
  const tip = radius + Math.max(5, 0.3 * radius);
  const half = Math.min(0.22, 4 / radius);
  for (let ray = 0; ray < RAYS; ray++) {
    const angle = (2 * Math.PI * ray) / RAYS;
    ctx.moveTo(x + tip * Math.cos(angle), y + tip * Math.sin(angle));
    ctx.arc(x, y, radius, angle - half, angle + half);
    ctx.closePath();
  }
}

function traceCrescent(ctx: CanvasRenderingContext2D, x: number, y: number, radius: number): void {
  // Two arcs through the same horns, the outer one about a centre that is moved towards the belly.
  const [belly, horn] = [0.75 * Math.PI, 0.62 * Math.PI];
  const shift = Math.max(4, 0.22 * radius);
  const [along, across] = [radius * Math.cos(horn) - shift, radius * Math.sin(horn)];
  const outerHorn = Math.atan2(across, along);
  const [outerX, outerY] = [x + shift * Math.cos(belly), y + shift * Math.sin(belly)];
  ctx.arc(x, y, radius, belly - horn, belly + horn);
  ctx.arc(outerX, outerY, Math.hypot(along, across), belly + outerHorn, belly - outerHorn, true);
}

/** Draws a team's emblem round a piece, outside `radius`: the Sun's rays, or the Moon's crescent. */
export function drawTeamMark(
  ctx: CanvasRenderingContext2D,
  team: Team,
  x: number,
  y: number,
  radius: number,
): void {
  ctx.beginPath();
  (team === 0 ? traceRays : traceCrescent)(ctx, x, y, radius);
  ctx.lineWidth = 2;
  ctx.strokeStyle = css(COLOURS.outside);
  ctx.fillStyle = css(TEAM_COLOURS[team]);
  ctx.stroke();
  ctx.fill();
}
