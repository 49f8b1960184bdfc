import { clamp } from "../../../shared/engine/math.ts";
import type { AgentKind } from "../../../shared/engine/model.ts";
import { Vector } from "../../../shared/engine/vector.ts";
import type { Camera, Point, WorldPoint } from "../camera/camera.ts";
import { bodiesOf, nearestImage } from "../playback/forecast.ts";
import { COLOURS, css } from "../theme/palette.ts";
import { circle, drawText, setFont } from "./canvas_text.ts";
import { boost, ownerColour, type RenderState } from "./render_state.ts";

/** For this long after a creature turns up, rings close in on it. */
const BEACON_MS = 1400;
const BEACON_RINGS = 2;
const BEACON_RADIUS = 90;
const LEAST_RADIUS = 13;
/** The arrow to what is out of view stays this many pixels inside the viewport. */
const EDGE = 22;

/** The viewer's own creature, and what they ask of it. */
export interface Marker {
  readonly kind: AgentKind;
  /** Its row in the pose, or -1. */
  readonly row: number;
  readonly position: WorldPoint;
  /** When it turned up, in milliseconds. */
  readonly foundAt: number;
  /** On the screen: the way that it is steered, and the point that is held. */
  readonly direction: Point | null;
  readonly pointer: Point | null;
  readonly dashing: boolean;
}

/**
 * Rings the viewer's creature and shows where it is steered. From the view's edge it points to a
 * creature that is out of view, or to the flock if all of that is.
 */
export function drawMarker(
  ctx: CanvasRenderingContext2D,
  state: RenderState,
  marker: Marker,
): void {
  const { camera, roster, style, theme, me, now, playback: { pose } } = state;
  const { kind, row, direction, pointer } = marker;
  const colour = theme.legible(ownerColour(roster, me, theme.ink));
  const at = camera.toScreen(marker.position);
  if (!camera.shows(at.x, at.y, 0)) {
    return drawPointerFromEdge(ctx, camera, marker.position, "You", colour);
  }
  const prey = preyOutOfView(state, marker);
  if (prey !== null) drawPointerFromEdge(ctx, camera, prey, "Flock", theme.ink);

  const bodies = bodiesOf(pose, kind);
  const size = row < 0 ? roster.arena.look[`${kind}Radius`] : bodies.size[row];
  const body = (size * camera.scale + boost(state, kind)) * camera.gain;
  const radius = Math.max(LEAST_RADIUS, (kind === "prey" ? 2.2 : 2) * body + 3);
  circle(ctx, at.x, at.y, radius, theme.colours.floor, 5);
  circle(ctx, at.x, at.y, radius, theme.ink, marker.dashing ? 4 : 2.5);
  if (marker.dashing && row >= 0) {
    camera.placeBody(bodies, row);
    drawStreaks(ctx, at, { x: camera.dx, y: camera.dy }, radius, colour);
  }
  if (direction !== null) drawArrow(ctx, at, direction, radius + 3, theme.ink);
  if (pointer !== null) drawLeash(ctx, at, pointer, radius + 18, theme.ink);

  const age = (now - marker.foundAt) / BEACON_MS;
  if (age >= 1) return;
  const left = style.calm ? 0.3 : 1 - (BEACON_RINGS * age) % 1;
  ctx.globalAlpha = 1 - left * left;
  circle(ctx, at.x, at.y, radius + BEACON_RADIUS * left * left, colour, 3);
  ctx.globalAlpha = 1;
  setFont(ctx, 15);
  drawText(ctx, "You", at.x, at.y + radius + 13, COLOURS.white);
}

/** Where the nearest other prey is, if not one is in view. */
function preyOutOfView(
  { camera, playback: { pose: { prey }, periods } }: RenderState,
  { kind, row: own, position: from }: Marker,
): WorldPoint | null {
  const offset = new Vector();
  let [nearest, least] = [-1, Infinity];
  for (let row = 0; row < prey.count; row++) {
    if (kind === "prey" && row === own) continue;
    camera.place(prey.x[row], prey.y[row], prey.z[row]);
    if (camera.shows(camera.px, camera.py, 0)) return null;
    offset.set(prey.x[row] - from.x, prey.y[row] - from.y, prey.z[row] - (from.z ?? 0));
    const { length } = nearestImage(offset, periods);
    if (length < least) [nearest, least] = [row, length];
  }
  return nearest < 0 ? null : { x: prey.x[nearest], y: prey.y[nearest], z: prey.z[nearest] };
}

/** Draws an arrowhead that starts `gap` pixels from a point. */
function drawArrow(
  ctx: CanvasRenderingContext2D,
  from: Point,
  way: Point,
  gap: number,
  colour: number,
): void {
  ctx.save();
  ctx.translate(from.x, from.y);
  ctx.rotate(Math.atan2(way.y, way.x));
  ctx.fillStyle = css(colour);
  ctx.beginPath();
  ctx.moveTo(gap, -7);
  ctx.lineTo(gap + 11, 0);
  ctx.lineTo(gap, 7);
  ctx.fill();
  ctx.restore();
}

function drawStreaks(
  ctx: CanvasRenderingContext2D,
  at: Point,
  way: Point,
  radius: number,
  colour: number,
): void {
  ctx.strokeStyle = css(colour);
  ctx.lineWidth = 2.5;
  ctx.beginPath();
  for (const side of [-0.6, 0, 0.6]) {
    const [x, y] = [at.x - side * radius * way.y, at.y + side * radius * way.x];
    const [near, far] = [radius + 3, radius + (side === 0 ? 34 : 22)];
    ctx.moveTo(x - near * way.x, y - near * way.y);
    ctx.lineTo(x - far * way.x, y - far * way.y);
  }
  ctx.stroke();
}

/** Draws dots from the held point to `gap` pixels short of the creature. */
function drawLeash(
  ctx: CanvasRenderingContext2D,
  at: Point,
  pointer: Point,
  gap: number,
  colour: number,
): void {
  const share = gap / Math.hypot(pointer.x - at.x, pointer.y - at.y);
  if (!(share < 1)) return;
  ctx.save();
  ctx.globalAlpha = 0.45;
  circle(ctx, pointer.x, pointer.y, 9, colour, 2);
  ctx.setLineDash([0, 9]);
  ctx.lineWidth = 3;
  ctx.beginPath();
  ctx.moveTo(pointer.x, pointer.y);
  ctx.lineTo(at.x + share * (pointer.x - at.x), at.y + share * (pointer.y - at.y));
  ctx.stroke();
  ctx.restore();
}

function drawPointerFromEdge(
  ctx: CanvasRenderingContext2D,
  camera: Camera,
  position: WorldPoint,
  label: string,
  colour: number,
): void {
  const { width, height, top, bottom } = camera.viewport;
  // By its direction from the focus, since a point behind the eye has no place on the screen.
  const middle = camera.toScreen(camera);
  camera.place(position.x, position.y, position.z);
  const { x, y, z } = camera.image;
  camera.project(camera.x, camera.y, camera.z);
  camera.face(x - camera.x, y - camera.y, z - camera.z);
  const way = { x: camera.dx, y: camera.dy };
  const reach = Math.min(
    Math.abs((width / 2 - EDGE) / way.x),
    Math.abs(((way.y < 0 ? middle.y - top : height - bottom - middle.y) - EDGE) / way.y),
  );
  drawArrow(ctx, middle, way, reach, colour);
  setFont(ctx, 14);
  const back = reach - 18;
  const labelX = clamp(middle.x + back * way.x, EDGE, width - EDGE);
  drawText(ctx, label, labelX, middle.y + back * way.y, COLOURS.white);
}
