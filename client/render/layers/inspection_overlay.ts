import type { AgentKind, Inspection, SteeringRule } from "../../../shared/engine/model.ts";
import type { Point, WorldPoint } from "../camera/camera.ts";
import type { Bodies, PlaybackFrame } from "../playback/bodies.ts";
import { shortest } from "../playback/wrap.ts";
import { css, ruleColour } from "../theme/palette.ts";
import { circle, drawText, setFont } from "./canvas_text.ts";
import type { RenderState } from "./render_state.ts";

/** Arrows ease from one reply to the next over about this long. */
const EASE_MS = 70;
/**
 * Forces have no common unit, so the strongest of late gets the longest arrow, in pixels. Lengths go
 * with the root of the force, so that weak ones show too.
 */
const LONGEST_ARROW = 120;
const STRONGEST_MS = 3000;
const VISION_SEGMENTS = 48;
const SHORTEST_ARROW = 12;
/** The labels of shorter arrows would pile up. Their colours are in the panel. */
const SHORTEST_LABELLED = 36;

/** The selected agent: what it sees, whom it reacts to, and the forces that steer it. */
export class InspectionOverlay {
  /** The server's latest inspection of it. */
  inspection: Inspection | null = null;
  readonly #arrows = new Map<string, Required<WorldPoint>>();
  #strongest = 0;
  #drawnAt = 0;

  constructor(
    readonly kind: AgentKind,
    readonly id: number,
    readonly rules: readonly SteeringRule[],
  ) {}

  /** Its position in the world: from playback, or outside the stream from the inspection. */
  position(pose: PlaybackFrame): WorldPoint | null {
    const bodies = this.#bodies(pose);
    const row = bodies.rowOf(this.id);
    return row < 0 ? this.inspection : { x: bodies.x[row], y: bodies.y[row], z: bodies.z[row] };
  }

  draw(ctx: CanvasRenderingContext2D, state: RenderState): void {
    const { camera, theme, playback: { pose } } = state;
    const bodies = this.#bodies(pose);
    const row = bodies.rowOf(this.id);
    const position = this.position(pose);
    if (position === null) return;
    const at = camera.toScreen(position);
    const { gain } = camera;
    if (!(gain > 0)) return;
    const body = row < 0 ? 0 : bodies.size[row] * camera.scale * gain;
    circle(ctx, at.x, at.y, Math.max(9, 1.9 * body), theme.ink, 2);
    if (this.inspection === null) return;

    const { vision, neighbours } = this.inspection;
    drawVision(ctx, state, vision, row < 0 ? 0 : Math.atan2(bodies.vy[row], bodies.vx[row]));
    drawLinks(ctx, state, at, pose.prey, neighbours.prey, `${css(theme.ink)}48`);
    drawLinks(ctx, state, at, pose.predators, neighbours.predators, "#ff8d7db0");
    camera.toScreen(position);
    this.#drawForces(ctx, state, at, this.inspection.forces);
  }

  #drawForces(
    ctx: CanvasRenderingContext2D,
    { camera, now }: RenderState,
    at: Point,
    forces: Inspection["forces"],
  ): void {
    const elapsed = now - this.#drawnAt;
    const share = 1 - Math.exp(-elapsed / EASE_MS);
    this.#drawnAt = now;
    this.#strongest = Math.max(
      this.#strongest * Math.exp(-elapsed / STRONGEST_MS),
      ...forces.map(({ x, y, z = 0 }) => Math.hypot(x, y, z)),
    );
    setFont(ctx, 12);
    for (const { rule, x, y, z = 0 } of forces) {
      const arrow = this.#arrows.get(rule) ?? { x: 0, y: 0, z: 0 };
      this.#arrows.set(rule, arrow);
      arrow.x += share * (x - arrow.x);
      arrow.y += share * (y - arrow.y);
      arrow.z += share * (z - arrow.z);
      camera.face(arrow.x, arrow.y, arrow.z);
      const strength = Math.hypot(arrow.x, arrow.y, arrow.z) / (this.#strongest || 1);
      const length = LONGEST_ARROW * Math.sqrt(Math.min(1, strength)) * camera.along;
      const place = this.rules.findIndex(({ name }) => name === rule);
      if (length < SHORTEST_ARROW || place < 0) continue;
      const angle = Math.atan2(camera.dy, camera.dx);
      drawArrow(ctx, at, angle, length, ruleColour(place), this.rules[place].label);
    }
  }

  #bodies(pose: PlaybackFrame): Bodies {
    return this.kind === "prey" ? pose.prey : pose.predators;
  }
}

/** Draws the field of vision about the camera's latest `image`. In 3-D, a level slice and a rim. */
function drawVision(
  ctx: CanvasRenderingContext2D,
  { camera, theme }: RenderState,
  { radius, angle }: Inspection["vision"],
  heading: number,
): void {
  const { image: { x, y, z }, bounds, px, py, gain } = camera;
  if (!(radius < Math.hypot(bounds.width, bounds.height)) && angle >= 2 * Math.PI) return;
  const ink = theme.light ? css(theme.ink) : "#9cc8ff";
  ctx.beginPath();
  if (angle < 2 * Math.PI) ctx.moveTo(px, py);
  for (let corner = 0; corner <= VISION_SEGMENTS; corner++) {
    const towards = heading + angle * (corner / VISION_SEGMENTS - 0.5);
    camera.project(x + radius * Math.cos(towards), y + radius * Math.sin(towards), z);
    ctx.lineTo(camera.px, camera.py);
  }
  ctx.closePath();
  ctx.fillStyle = `${ink}14`;
  ctx.strokeStyle = `${ink}80`;
  ctx.lineWidth = 1;
  ctx.fill();
  ctx.stroke();
  if (bounds.depth === 0) return;
  ctx.beginPath();
  ctx.arc(px, py, radius * camera.scale * gain, 0, 2 * Math.PI);
  ctx.stroke();
}

/** Draws a line from the camera's latest `image` to each of some bodies, by the shortest way. */
function drawLinks(
  ctx: CanvasRenderingContext2D,
  { camera, playback: { periods } }: RenderState,
  from: Point,
  bodies: Bodies,
  ids: readonly number[],
  ink: string,
): void {
  ctx.strokeStyle = ink;
  ctx.beginPath();
  for (const id of ids) {
    const row = bodies.rowOf(id);
    // One that has just been caught is fading in somewhere else.
    if (row < 0 || bodies.alpha[row] < 1) continue;
    const { x, y, z } = camera.image;
    camera.project(
      x + shortest(bodies.x[row] - x, periods.x),
      y + shortest(bodies.y[row] - y, periods.y),
      z + shortest(bodies.z[row] - z, periods.z),
    );
    ctx.moveTo(from.x, from.y);
    ctx.lineTo(camera.px, camera.py);
  }
  ctx.stroke();
}

function drawArrow(
  ctx: CanvasRenderingContext2D,
  from: Point,
  angle: number,
  length: number,
  colour: number,
  label: string,
): void {
  ctx.save();
  ctx.translate(from.x, from.y);
  ctx.rotate(angle);
  ctx.fillStyle = css(colour);
  ctx.fillRect(0, -1.25, length - 8, 2.5);
  ctx.beginPath();
  ctx.moveTo(length, 0);
  ctx.lineTo(length - 10, 5.5);
  ctx.lineTo(length - 10, -5.5);
  ctx.fill();
  ctx.restore();
  if (length < SHORTEST_LABELLED) return;
  const x = from.x + (length + 8 + ctx.measureText(label).width / 2) * Math.cos(angle);
  drawText(ctx, label, x, from.y + (length + 11) * Math.sin(angle), colour);
}
