import type { AgentKind, Inspection, SteeringRule } from "../../shared/engine/model.ts";
import type { Bodies, Frame } from "./bodies.ts";
import type { Point } from "./camera.ts";
import { circle, setLetters, write } from "./lettering.ts";
import { COLOURS, css, ruleColour } from "./palette.ts";
import type { Picture } from "./picture.ts";

/** Arrows ease from one reply to the next over about this long. */
const EASE_MS = 70;
/** An arrow's length in pixels is this times the root of its force, so that weak ones show too. */
const ARROW_SCALE = 120;
const LONGEST_ARROW = 150;
const SHORTEST_ARROW = 12;

/** The selected agent: what it sees, whom it reacts to, and the forces that steer it. */
export class Spotlight {
  /** The server's latest account of it. */
  inspection: Inspection | null = null;
  readonly #arrows = new Map<string, Point>();
  #drawnAt = 0;

  constructor(
    readonly kind: AgentKind,
    readonly id: number,
    readonly rules: readonly SteeringRule[],
  ) {}

  /** Where it is in the world. The server's word stands in while it is outside the stream. */
  position(pose: Frame): Point | null {
    const bodies = this.#bodies(pose);
    const row = bodies.rowOf(this.id);
    return row < 0 ? this.inspection : { x: bodies.x[row], y: bodies.y[row] };
  }

  draw(pen: CanvasRenderingContext2D, picture: Picture): void {
    const { camera, now, playback: { pose } } = picture;
    const bodies = this.#bodies(pose);
    const row = bodies.rowOf(this.id);
    const position = this.position(pose);
    if (position === null) return;
    const at = camera.toScreen(position);
    const body = row < 0 ? 0 : bodies.size[row] * camera.scale;
    circle(pen, at.x, at.y, Math.max(9, 1.9 * body), COLOURS.white, 2);
    if (this.inspection === null) return;

    const { vision, neighbours, forces } = this.inspection;
    const turn = Math.atan2(camera.sin, camera.cos);
    const heading = turn + (row < 0 ? 0 : Math.atan2(bodies.vy[row], bodies.vx[row]));
    const half = vision.angle / 2;
    pen.beginPath();
    if (half < Math.PI) pen.moveTo(at.x, at.y);
    pen.arc(at.x, at.y, vision.radius * camera.scale, heading - half, heading + half);
    pen.closePath();
    pen.fillStyle = "#9cc8ff14";
    pen.strokeStyle = "#9cc8ff80";
    pen.lineWidth = 1;
    pen.fill();
    pen.stroke();
    drawLinks(pen, picture, at, pose.prey, neighbours.prey, "#cfe8ff48");
    drawLinks(pen, picture, at, pose.predators, neighbours.predators, "#ff8d7db0");

    const share = 1 - Math.exp(-(now - this.#drawnAt) / EASE_MS);
    this.#drawnAt = now;
    setLetters(pen, 12);
    for (const force of forces) {
      const arrow = this.#arrows.get(force.rule) ?? { x: 0, y: 0 };
      this.#arrows.set(force.rule, arrow);
      arrow.x += share * (force.x - arrow.x);
      arrow.y += share * (force.y - arrow.y);
      const length = Math.min(LONGEST_ARROW, ARROW_SCALE * Math.sqrt(Math.hypot(arrow.x, arrow.y)));
      const place = this.rules.findIndex(({ name }) => name === force.rule);
      if (length < SHORTEST_ARROW || place < 0) continue;
      const angle = turn + Math.atan2(arrow.y, arrow.x);
      drawArrow(pen, at, angle, length, ruleColour(place), this.rules[place].label);
    }
  }

  #bodies(pose: Frame): Bodies {
    return this.kind === "prey" ? pose.prey : pose.predators;
  }
}

function drawLinks(
  pen: CanvasRenderingContext2D,
  { camera }: Picture,
  from: Point,
  bodies: Bodies,
  ids: readonly number[],
  ink: string,
): void {
  pen.strokeStyle = ink;
  pen.beginPath();
  for (const id of ids) {
    const row = bodies.rowOf(id);
    // One that has just been caught is fading in somewhere else.
    if (row < 0 || bodies.alpha[row] < 1) continue;
    const x = bodies.x[row];
    const y = bodies.y[row];
    pen.moveTo(from.x, from.y);
    pen.lineTo(camera.screenX(x, y), camera.screenY(x, y));
  }
  pen.stroke();
}

function drawArrow(
  pen: CanvasRenderingContext2D,
  from: Point,
  angle: number,
  length: number,
  colour: number,
  label: string,
): void {
  pen.save();
  pen.translate(from.x, from.y);
  pen.rotate(angle);
  pen.fillStyle = css(colour);
  pen.fillRect(0, -1.25, length - 8, 2.5);
  pen.beginPath();
  pen.moveTo(length, 0);
  pen.lineTo(length - 10, 5.5);
  pen.lineTo(length - 10, -5.5);
  pen.fill();
  pen.restore();
  const x = from.x + (length + 8 + pen.measureText(label).width / 2) * Math.cos(angle);
  write(pen, label, x, from.y + (length + 11) * Math.sin(angle), colour);
}
