import type { Piece } from "../../../shared/rules/placement.ts";
import { FADE_TICKS } from "../playback/track.ts";
import { SHAPE } from "../theme/shape_ids.ts";
import { addColumn, addDropLine } from "./depth_cues.ts";
import { boost, ownerColour, pieceRadius, type RenderState } from "./render_state.ts";
import type { WorldPath } from "./world_path.ts";

/** Whether a piece is a predator that playback has yet to see hatch. */
export function isEgg(piece: Piece, { playback: { pose } }: RenderState): boolean {
  return piece.kind === "predator" && !piece.born && pose.tick < piece.activeAt + FADE_TICKS &&
    pose.predators.rowOf(piece.id) < 0;
}

/** Adds the obstacles. Players' own come from the roster, which has them before playback does. */
export function addObstacles(path: WorldPath, state: RenderState): void {
  const { camera, roster, theme, playback: { pose: { obstacles } } } = state;
  const { count, id, x, y, size, alpha, owner, rawChannels: { fixed } } = obstacles;
  const extra = boost(state, "obstacle");
  const add = (radius: number, colour: number, alpha: number, house: boolean, glows: boolean) => {
    if (camera.bounds.depth > 0) return addColumn(path, radius, colour, alpha);
    const { px, py } = camera;
    const shown = radius * camera.scale + extra;
    if (!camera.shows(px, py, 2.4 * shown)) return;
    if (glows) {
      path.sprites.spot(SHAPE.glow, px, py, shown + Math.min(1.4 * shown, 24), colour, 0.35);
    }
    path.sprites.spot(house ? SHAPE.house : SHAPE.obstacle, px, py, shown, colour, alpha);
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
  for (const pending of state.pendingPieces) {
    if (pending.kind !== "obstacle") continue;
    camera.place(pending.x, pending.y);
    add(obstacleRadius, ownerColour(roster, state.me, theme.ink), 0.9, false, true);
  }
}

/** Adds a warning for each predator that is on its way: an egg, or its own faint shape. */
export function addEggs(path: WorldPath, state: RenderState): void {
  const { camera, roster, style, theme, now } = state;
  const { sprites } = path;
  const hatches = theme.predator === SHAPE.fast || theme.predator === SHAPE.raptor;
  const tilt = style.calm ? 0 : 0.3 * Math.sin(now / 45);
  const add = (x: number, y: number, owner: number | null, alpha: number) => {
    const colour = ownerColour(roster, owner, theme.ink);
    camera.place(x, y);
    const { px, py } = camera;
    const radius = pieceRadius(state, "predator") * camera.gain;
    if (!camera.shows(px, py, 4 * radius)) return;
    if (camera.bounds.depth > 0) addDropLine(path, theme.legible(colour), alpha);
    sprites.spot(SHAPE.glow, px, py, 4 * radius, colour, 0.35 * alpha);
    const shape = hatches ? SHAPE.egg : theme.predator;
    const shown = hatches ? radius : 0.8 * radius;
    sprites.add(shape, px, py, Math.cos(tilt), Math.sin(tilt), shown, shown, colour, alpha);
  };
  for (const piece of roster.pieces.values()) {
    if (isEgg(piece, state)) add(piece.x, piece.y, piece.owner, 1);
  }
  for (const { kind, x, y } of state.pendingPieces) {
    if (kind === "predator") add(x, y, state.me, 0.9);
  }
}
