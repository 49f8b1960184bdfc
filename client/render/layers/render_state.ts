import type { PieceKind } from "../../../shared/engine/model.ts";
import type { Style } from "../../../shared/engine/style.ts";
import type { Roster } from "../../../shared/protocol/roster.ts";
import type { Camera, Point } from "../camera/camera.ts";
import type { Playback } from "../playback/playback.ts";
import { colourOf } from "../theme/palette.ts";
import type { Theme } from "../theme/theme.ts";

/** The viewer's drawing options. */
export interface DrawOptions {
  readonly trails: boolean;
  readonly colourBy: Style["colourBy"];
  readonly names: boolean;
  /** Reduced motion: nothing moves but the agents themselves. */
  readonly calm: boolean;
}

/** A piece that the server has yet to answer for, in world coordinates. */
export interface PendingPiece extends Point {
  readonly kind: PieceKind;
}

/** Everything that one frame is drawn from. */
export interface RenderState {
  /** In milliseconds. */
  readonly now: number;
  readonly camera: Camera;
  readonly playback: Playback;
  readonly roster: Roster;
  readonly style: DrawOptions;
  readonly theme: Theme;
  /** The viewer's id as a player, or null. */
  readonly me: number | null;
  readonly pendingPieces: ReadonlySet<PendingPiece>;
}

/** The least radius of a prey, a new predator and an obstacle, in pixels on a phone's screen. */
const LEAST = { prey: 2.6, predator: 6, obstacle: 6 };
/** The minimums grow with a viewport whose shorter side is longer: it is seen from afar. */
const SMALL_VIEWPORT = 520;
/** A view of more prey radii across than this would be too dense, so there the minimums shrink. */
const CROWDED_VIEW = 400;
/** In 3-D they also shrink with more prey than this. */
const CROWDED_DEPTH = 300;
const MOST_MARKED = 250;

/**
 * The pixels to add to each body of a kind so that it stays visible from afar. They are added, not
 * set as a floor, so that a larger body always looks larger.
 */
export function boost({ camera, roster, playback }: RenderState, kind: keyof typeof LEAST): number {
  const { look, space } = roster.arena;
  const side = Math.min(camera.viewport.width, camera.viewport.height);
  const room = Math.min(1, (CROWDED_VIEW * look.preyRadius * camera.scale) / side);
  const thinning = space.depth > 0
    ? Math.min(1, (CROWDED_DEPTH / playback.pose.prey.count) ** 0.3)
    : 1;
  const share = kind === "prey" ? (0.4 + 0.6 * room) * thinning : 0.2 + 0.8 * room;
  const least = LEAST[kind] * Math.max(1, side / SMALL_VIEWPORT) * share;
  return Math.max(0, least - look[`${kind}Radius`] * camera.scale);
}

/** Whether the view has too many pieces to mark each one, as in a recording of a whole stadium. */
export function isOverfull({ camera, roster: { arena, pieces } }: RenderState): boolean {
  if (pieces.size <= MOST_MARKED || !arena.scoped) return false;
  const { width, height } = camera.visible();
  return (pieces.size * width * height) / (arena.space.width * arena.space.height) > MOST_MARKED;
}

/** The radius on the screen of a prey or a new piece, at the camera's focus. */
export function pieceRadius(state: RenderState, kind: keyof typeof LEAST): number {
  return state.roster.arena.look[`${kind}Radius`] * state.camera.scale + boost(state, kind);
}

/** The colour of a player's pieces, or `otherwise` if there is no such player. */
export function ownerColour(roster: Roster, owner: number | null, otherwise: number): number {
  const player = owner === null ? undefined : roster.players.get(owner);
  return player === undefined ? otherwise : colourOf(player);
}
