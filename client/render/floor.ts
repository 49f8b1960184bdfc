import type { Rect } from "../../shared/protocol/tiling.ts";
import { rectBetween } from "./camera.ts";
import { COLOURS } from "./palette.ts";
import type { Picture } from "./picture.ts";
import type { Sprites } from "./sprites.ts";

/** Grid lines are at least this many pixels apart. */
const GRID_GAP = 44;

/** Adds the grid and the arena's edge. Returns the part of the screen that the arena covers. */
export function addFloor(sprites: Sprites, { camera, roster }: Picture): Rect {
  const { space, look } = roster.arena;
  const seen = camera.visible();
  const left = Math.max(0, seen.x);
  const right = Math.min(space.width, seen.x + seen.width);
  const top = Math.max(0, seen.y);
  const bottom = Math.min(space.height, seen.y + seen.height);

  const line = (x0: number, y0: number, x1: number, y1: number, width: number, alpha: number) => {
    const a = camera.toScreen({ x: x0, y: y0 });
    const b = camera.toScreen({ x: x1, y: y1 });
    sprites.line(a.x, a.y, b.x, b.y, width, COLOURS.grid, alpha);
  };

  // Every other line fades as it gets crowded, so the grid changes its step without a blink.
  const unit = 25 * look.preyRadius;
  const step = unit * 2 ** Math.ceil(Math.log2(GRID_GAP / (unit * camera.scale)));
  const minor = (step * camera.scale) / GRID_GAP - 1;
  const alpha = (index: number) => 0.1 * (index % 2 === 0 ? 1 : minor);
  for (let i = Math.ceil(left / step); i * step < right; i++) {
    line(i * step, top, i * step, bottom, 1, alpha(i));
  }
  for (let i = Math.ceil(top / step); i * step < bottom; i++) {
    line(left, i * step, right, i * step, 1, alpha(i));
  }
  for (const x of [0, space.width]) line(x, top, x, bottom, 1.5, 0.45);
  for (const y of [0, space.height]) line(left, y, right, y, 1.5, 0.45);
  return rectBetween(
    camera.toScreen({ x: left, y: top }),
    camera.toScreen({ x: right, y: bottom }),
  );
}
