import type { Player } from "../../../shared/protocol/messages.ts";
import type { Sprites } from "../backend/sprites.ts";
import { colourOf } from "../theme/palette.ts";
import { SHAPE } from "../theme/shape_ids.ts";
import { boost, type RenderState } from "./render_state.ts";

/** A player's prey is drawn with at least this radius, in pixels. */
const LEAST_RADIUS = 4.5;

/**
 * Visits each prey in view that a player has, with its radius on the screen. The camera has just
 * placed it.
 */
export function eachPlayersPrey(
  state: RenderState,
  visit: (player: Player, row: number, radius: number) => void,
): void {
  const { camera, roster, playback: { pose: { prey } } } = state;
  const extra = boost(state, "prey");
  for (const player of roster.players.values()) {
    const row = player.prey === undefined || !player.online ? -1 : prey.rowOf(player.prey);
    if (row < 0) continue;
    camera.placeBody(prey, row);
    const radius = Math.max(LEAST_RADIUS, (prey.size[row] * camera.scale + extra) * camera.gain);
    if (camera.shows(camera.px, camera.py, 4 * radius)) visit(player, row, radius);
  }
}

/** Adds players' prey again, over the flock and in their own colours. */
export function addPlayersPrey(sprites: Sprites, state: RenderState): void {
  const { camera, theme, playback: { pose: { prey: { alpha } } } } = state;
  eachPlayersPrey(state, (player, row, radius) => {
    const { px, py, dx, dy } = camera;
    const colour = theme.legible(colourOf(player));
    sprites.spot(SHAPE.ring, px, py, 2.2 * radius + 2, colour, 0.9 * alpha[row]);
    sprites.add(theme.prey, px, py, dx, dy, 1.15 * radius, 1.15 * radius, colour, alpha[row]);
  });
}
