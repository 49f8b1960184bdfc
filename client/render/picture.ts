import type { PieceKind } from "../../shared/engine/model.ts";
import type { Roster } from "../../shared/protocol/roster.ts";
import type { Camera, Point } from "./camera.ts";
import { COLOURS, playerColour } from "./palette.ts";
import type { Playback } from "./playback.ts";

/** How the viewer likes the arena drawn. */
export interface Style {
  readonly trails: boolean;
  readonly headings: boolean;
  readonly names: boolean;
  /** Reduced motion: nothing moves but the agents themselves. */
  readonly calm: boolean;
}

/** A piece that the server has yet to answer for, in world coordinates. */
export interface Draft extends Point {
  readonly kind: PieceKind;
}

/** Everything that one picture is made from. */
export interface Picture {
  /** In milliseconds. */
  readonly now: number;
  readonly camera: Camera;
  readonly playback: Playback;
  readonly roster: Roster;
  readonly style: Style;
  /** The viewer's id as a player, or null. */
  readonly me: number | null;
  readonly drafts: ReadonlySet<Draft>;
}

/** The least radius of a prey, a new predator and an obstacle, in pixels on a phone's screen. */
const LEAST = { prey: 2.6, predator: 6, obstacle: 6 };
/** On a stage whose shorter side is longer than this, they grow with it: it is seen from afar. */
const SMALL_STAGE = 520;
/** A view of more prey radii across than this would clot, so there the minimums shrink. */
const CROWDED_VIEW = 400;

/**
 * The pixels to add to each body of a kind so that it stays visible from afar. They are added, not
 * set as a floor, so that a larger body always looks larger.
 */
export function boost({ camera, roster }: Picture, kind: keyof typeof LEAST): number {
  const { look } = roster.arena;
  const side = Math.min(camera.viewport.width, camera.viewport.height);
  const room = Math.min(1, (CROWDED_VIEW * look.preyRadius * camera.scale) / side);
  const share = kind === "prey" ? 0.4 + 0.6 * room : 0.2 + 0.8 * room;
  const least = LEAST[kind] * Math.max(1, side / SMALL_STAGE) * share;
  return Math.max(0, least - look[`${kind}Radius`] * camera.scale);
}

/** The radius on the screen of a piece that has just been placed. */
export function pieceRadius(picture: Picture, kind: PieceKind): number {
  return picture.roster.arena.look[`${kind}Radius`] * picture.camera.scale + boost(picture, kind);
}

/** The colour of a player's pieces, or `otherwise` if there is no such player. */
export function ownerColour(
  roster: Roster,
  owner: number | null,
  otherwise: number = COLOURS.wild,
): number {
  const player = owner === null ? undefined : roster.players.get(owner);
  return player === undefined ? otherwise : playerColour(player.colour);
}
