import type { Piece } from "../../../shared/rules/placement.ts";
import { FADE_TICKS } from "../playback/track.ts";
import { SHAPE } from "../theme/sprites.ts";
import { addColumn, addDropLine } from "./depth_cues.ts";
import { boost, ownerColour, type Picture, pieceRadius } from "./picture.ts";
import type { WorldPen } from "./world_pen.ts";

/** Whether a piece is a predator that playback has yet to see hatch. */
export function isEgg(piece: Piece, { playback: { pose } }: Picture): boolean {
  return piece.kind === "predator" && !piece.born && pose.tick < piece.activeAt + FADE_TICKS &&
    pose.predators.rowOf(piece.id) < 0;
}

/** Adds the obstacles. Players' own come from the roster, which has them before playback does. */
export function addObstacles(pen: WorldPen, picture: Picture): void {
  const { camera, roster, theme, playback: { pose: { obstacles } } } = picture;
  const { count, id, x, y, size, alpha, owner, marks: { fixed } } = obstacles;
  const extra = boost(picture, "obstacle");
  const add = (radius: number, colour: number, alpha: number, house: boolean, glows: boolean) => {
    if (camera.bounds.depth > 0) return addColumn(pen, radius, colour, alpha);
    const { px, py } = camera;
    const shown = radius * camera.scale + extra;
    if (!camera.shows(px, py, 2.4 * shown)) return;
    if (glows) {
      pen.sprites.spot(SHAPE.glow, px, py, shown + Math.min(1.4 * shown, 24), colour, 0.35);
    }
    pen.sprites.spot(house ? SHAPE.house : SHAPE.obstacle, px, py, shown, colour, alpha);
  };
  for (let row = 0; row < count; row++) {
    if (roster.pieces.has(id[row])) continue;
    camera.place(x[row], y[row]);
    const colour = ownerColour(roster, owner[row], theme.colours.obstacle);
    add(size[row], colour, alpha[row], fixed !== undefined && fixed[row] > 0, false);
  }
  const { obstacleRadius } = roster.arena.look;
  for (const piece of roster.pieces.values()) {
    if (piece.kind !== "obstacle") continue;
    camera.place(piece.x, piece.y);
    add(obstacleRadius, ownerColour(roster, piece.owner, theme.ink), 1, false, true);
  }
  for (const draft of picture.drafts) {
    if (draft.kind !== "obstacle") continue;
    camera.place(draft.x, draft.y);
    add(obstacleRadius, ownerColour(roster, picture.me, theme.ink), 0.9, false, true);
  }
}

/** Adds a warning for each predator that is on its way: an egg, or its own faint shape. */
export function addEggs(pen: WorldPen, picture: Picture): void {
  const { camera, roster, style, theme, now } = picture;
  const { sprites } = pen;
  const hatches = theme.predator === SHAPE.fast || theme.predator === SHAPE.raptor;
  const tilt = style.calm ? 0 : 0.3 * Math.sin(now / 45);
  const add = (x: number, y: number, owner: number | null, alpha: number) => {
    const colour = ownerColour(roster, owner, theme.ink);
    camera.place(x, y);
    const { px, py } = camera;
    const radius = pieceRadius(picture, "predator") * camera.gain;
    if (!camera.shows(px, py, 4 * radius)) return;
    if (camera.bounds.depth > 0) addDropLine(pen, theme.legible(colour), alpha);
    sprites.spot(SHAPE.glow, px, py, 4 * radius, colour, 0.35 * alpha);
    const shape = hatches ? SHAPE.egg : theme.predator;
    const shown = hatches ? radius : 0.8 * radius;
    sprites.add(shape, px, py, Math.cos(tilt), Math.sin(tilt), shown, shown, colour, alpha);
  };
  for (const piece of roster.pieces.values()) {
    if (isEgg(piece, picture)) add(piece.x, piece.y, piece.owner, 1);
  }
  for (const { kind, x, y } of picture.drafts) if (kind === "predator") add(x, y, picture.me, 0.9);
}
