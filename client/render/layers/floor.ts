import type { Rect } from "../../../shared/protocol/tiling.ts";
import { mix } from "../theme/palette.ts";
import { SHAPE, type Shape } from "../theme/shape_ids.ts";
import type { RenderState } from "./render_state.ts";
import type { WorldPath } from "./world_path.ts";

/** Grid lines are at least this many pixels apart. */
const GRID_GAP = 44;
/** In perspective, the floor is marked for this many steps around the focus. */
const HORIZON = 24;
const MARKS: Readonly<Record<string, Shape | undefined>> = {
  water: SHAPE.ripple,
  grass: SHAPE.tuft,
};
const FENCE = 0xb98f5a;
/** The light that falls from the top of the viewport into a 3-D world, by its floor. */
const DAYLIGHT: Readonly<Record<string, number | undefined>> = { sky: 0x7f9ae0, water: 0x2a8fb0 };

/** The part of the floor to mark, and the spacing of the marks, in world units. */
interface Patch extends Rect {
  readonly step: number;
  /** Every other mark fades as it gets crowded, so the step changes without a blink. */
  readonly minor: number;
}

/** Adds the ground, its markings and the world's edges. */
export function addFloor(path: WorldPath, state: RenderState): void {
  const { camera: { bounds, viewport: { width, height } }, theme } = state;
  const { floor } = theme.style;
  const solid = bounds.depth > 0;
  if (solid) path.outline(bounds.z).fill(theme.colours.floor, 1);
  const daylight = solid ? DAYLIGHT[floor] : undefined;
  if (daylight !== undefined) {
    const half = 0.3 * height;
    path.sprites.add(SHAPE.fade, width / 2, half - 8, 0, 1, half, 0.6 * width, daylight, 0.55);
  }
  const patch = patchOf(state);
  if (solid || floor === "grid") addGrid(path, state, patch);
  const mark = MARKS[floor];
  if (mark !== undefined && !solid) addMarks(path, state, patch, mark);
  if (solid) addBox(path, state);
  else if (floor === "grass") addFence(path, patch);
  else path.outline(0).stroke(state.roster.arena.space.periodic ? 2 : 1.5, theme.line, 0.45);
}

function patchOf({ camera, roster }: RenderState): Patch {
  const { bounds, scale } = camera;
  const { space, look } = roster.arena;
  // A grid that divides the world stays in place as the focus wraps round it.
  const unit = space.periodic || space.depth > 0 ? space.width : 25 * look.preyRadius;
  const step = unit * 2 ** Math.ceil(Math.log2(GRID_GAP / (unit * scale)));
  const reach = HORIZON * step;
  const seen = space.depth === 0
    ? camera.visible()
    : { x: camera.x - reach, y: camera.y - reach, width: 2 * reach, height: 2 * reach };
  const x = Math.max(bounds.x, seen.x);
  const y = Math.max(bounds.y, seen.y);
  const width = Math.min(bounds.x + bounds.width, seen.x + seen.width) - x;
  const height = Math.min(bounds.y + bounds.height, seen.y + seen.height) - y;
  return { x, y, width, height, step, minor: (step * scale) / GRID_GAP - 1 };
}

function addGrid(path: WorldPath, { camera: { bounds }, theme }: RenderState, patch: Patch): void {
  const { x, y, width, height, step, minor } = patch;
  const { z, depth } = bounds;
  const alpha = (index: number) => (depth > 0 ? 0.22 : 0.1) * (index % 2 === 0 ? 1 : minor);
  for (let i = Math.ceil(x / step); i * step < x + width; i++) {
    path.from(i * step, y, z).to(i * step, y + height, z).stroke(1, theme.line, alpha(i));
  }
  for (let i = Math.ceil(y / step); i * step < y + height; i++) {
    path.from(x, i * step, z).to(x + width, i * step, z).stroke(1, theme.line, alpha(i));
  }
}

/** A number from 0 to 1 that looks random and depends only on a place. */
function scatter(x: number, y: number): number {
  return Math.abs(43758.5453 * Math.sin(12.9898 * x + 78.233 * y)) % 1;
}

function addMarks({ sprites }: WorldPath, state: RenderState, patch: Patch, shape: Shape): void {
  const { camera, theme } = state;
  const { x, y, width, height, step, minor } = patch;
  const { bounds } = camera;
  const colour = mix(theme.colours.floor, theme.line, 0.4);
  const stray = Math.min(bounds.width, bounds.height, 24 / camera.scale);
  for (let i = Math.ceil(x / step); i * step < x + width; i++) {
    for (let j = Math.ceil(y / step); j * step < y + height; j++) {
      const atX = i * step + 2 * stray * (scatter(i * step, j * step) - 0.5);
      const atY = j * step + 2 * stray * (scatter(j * step + 1, i * step) - 0.5);
      const [inX, inY] = [atX - bounds.x, atY - bounds.y];
      const inset = Math.min(inX, inY, bounds.width - inX, bounds.height - inY);
      if (inset * camera.scale < 12) continue;
      camera.project(atX, atY, 0);
      const alpha = i % 2 === 0 && j % 2 === 0 ? 1 : minor;
      sprites.spot(shape, camera.px, camera.py, 7, colour, 0.8 * alpha);
    }
  }
}

function addFence(path: WorldPath, { step }: Patch): void {
  const { camera, sprites } = path;
  const { width, height } = camera.bounds;
  path.outline(0).stroke(3, FENCE, 0.9);
  const post = (x: number, y: number) => {
    camera.project(x, y, 0);
    if (camera.shows(camera.px, camera.py, 4)) {
      sprites.spot(SHAPE.bar, camera.px, camera.py, 3.5, FENCE, 1);
    }
  };
  const [across, down] = [width, height].map((side) => Math.ceil((2 * side) / step));
  for (let i = 0; i <= across; i++) for (const y of [0, height]) post((width * i) / across, y);
  for (let i = 1; i < down; i++) for (const x of [0, width]) post(x, (height * i) / down);
}

function addBox(path: WorldPath, { camera: { bounds }, theme: { line } }: RenderState): void {
  const { z, depth } = bounds;
  path.outline(z).stroke(1.5, line, 0.6).outline(z + depth).stroke(1, line, 0.3);
  for (const x of [bounds.x, bounds.x + bounds.width]) {
    for (const y of [bounds.y, bounds.y + bounds.height]) {
      path.from(x, y, z).to(x, y, z + depth).stroke(1, line, 0.4);
    }
  }
}
