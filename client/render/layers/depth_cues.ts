import { COLOURS } from "../theme/palette.ts";
import { SHAPE } from "../theme/shape_ids.ts";
import type { Ghost } from "./ghost.ts";
import { boost, ownerColour, type RenderState } from "./render_state.ts";
import type { WorldPath } from "./world_path.ts";

/** About the most shadows of prey. A larger flock casts a sample of them. */
const MAX_SHADOWS = 1500;
const COLUMN_FACES = 14;

/** Adds the shadows of the prey on the floor of a 3-D world. */
export function addShadows({ sprites }: WorldPath, state: RenderState): void {
  const { camera, theme, playback: { pose: { prey } } } = state;
  const { image, bounds } = camera;
  const stride = Math.ceil(prey.count / MAX_SHADOWS);
  const extra = boost(state, "prey");
  const strength = theme.light ? 0.1 : 0.25;
  for (let row = 0; row < prey.count; row++) {
    if (prey.id[row] % stride !== 0) continue;
    camera.placeBody(prey, row);
    camera.project(image.x, image.y, bounds.z);
    const radius = (prey.size[row] * camera.scale + extra) * camera.gain;
    if (!camera.shows(camera.px, camera.py, radius)) continue;
    const alpha = strength * prey.alpha[row];
    sprites.add(SHAPE.disc, camera.px, camera.py, 1, 0, radius, 0.55 * radius, 0, alpha);
  }
}

/** Adds a line from the point that the camera last placed down to a ring on the floor. */
export function addDropLine(path: WorldPath, colour: number, alpha: number): void {
  const { image: { x, y, z }, bounds, scale } = path.camera;
  path.from(x, y, z).to(x, y, bounds.z).stroke(1.5, colour, 0.6 * alpha);
  path.ring(x, y, bounds.z, 9 / scale).fill(0, 0.25 * alpha).stroke(1.5, colour, 0.8 * alpha);
}

/** Adds an obstacle through the point that the camera last placed: a glassy column, banded there. */
export function addColumn(path: WorldPath, radius: number, colour: number, alpha: number): void {
  const { image: { x, y, z }, bounds: { z: foot, depth } } = path.camera;
  const top = foot + depth;
  path.ring(x, y, foot, radius).fill(0, 0.3 * alpha).stroke(2, colour, alpha);
  for (let face = 0; face < COLUMN_FACES; face++) {
    const from = (2 * Math.PI * face) / COLUMN_FACES;
    const to = (2 * Math.PI * (face + 1)) / COLUMN_FACES;
    const x0 = x + radius * Math.cos(from);
    const y0 = y + radius * Math.sin(from);
    const x1 = x + radius * Math.cos(to);
    const y1 = y + radius * Math.sin(to);
    path.from(x0, y0, foot).to(x1, y1, foot).to(x1, y1, top).to(x0, y0, top)
      .fill(colour, (0.13 + 0.07 * Math.sin(from)) * alpha);
  }
  path.ring(x, y, top, radius).fill(colour, 0.25 * alpha).stroke(1.5, colour, 0.7 * alpha);
  path.ring(x, y, z, radius).stroke(3, colour, alpha);
}

/** Adds the plane on which a click lands, and where on it this one would. */
export function addLanding(path: WorldPath, state: RenderState, ghost: Ghost): void {
  const { camera, roster, theme, me } = state;
  const { image, bounds } = camera;
  const { landing, kind } = ghost;
  if (kind === null) return;
  camera.place(camera.x, camera.y);
  const { z } = image;
  path.outline(z).fill(theme.ink, 0.05).stroke(1.5, theme.ink, 0.4);
  if (landing === null) return;
  const barred = ghost.refused && ghost.wait === 0;
  const colour = barred ? COLOURS.refusal : ownerColour(roster, me, theme.ink);
  const ink = theme.legible(colour);
  camera.place(landing.x, landing.y);
  const { x, y } = image;
  path.from(bounds.x, y, z).to(bounds.x + bounds.width, y, z).stroke(1, theme.ink, 0.3);
  path.from(x, bounds.y, z).to(x, bounds.y + bounds.height, z).stroke(1, theme.ink, 0.3);
  path.ring(x, y, z, 44 / camera.scale).fill(colour, 0.1).stroke(1, ink, 0.5);
  addDropLine(path, ink, 1);
  if (kind === "obstacle") addColumn(path, roster.arena.look.obstacleRadius, colour, 0.5);
}
