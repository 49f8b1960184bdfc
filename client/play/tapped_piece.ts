import type { PieceKind } from "../../shared/engine/model.ts";
import type { Roster } from "../../shared/protocol/roster.ts";
import type { Camera, Point } from "../render/camera/camera.ts";
import type { PlaybackFrame } from "../render/playback/bodies.ts";
import { pickPiece } from "./picking.ts";

/** However small a piece is drawn, a tap within this many pixels is on it. */
const LEAST_RADIUS = 8;

/** A piece whose owner the viewer wants to know. */
export interface TappedPiece {
  readonly kind: PieceKind;
  readonly id: number;
  /** Undefined if the roster, which in a large arena is partial, does not have the piece. */
  readonly owner?: number;
}

/**
 * The piece under a screen point, or within `reach` pixels of it.
 *
 * @param unlisted Whether what the roster does not have counts too, if it may be somebody's.
 */
export function pieceAt(
  camera: Camera,
  pose: PlaybackFrame,
  roster: Roster,
  at: Point,
  { reach, unlisted }: { reach: number; unlisted: boolean },
): TappedPiece | null {
  const { look, scoped } = roster.arena;
  const radii = { predator: look.predatorRadius, obstacle: look.obstacleRadius };
  let best: TappedPiece | null = null;
  let nearest = Infinity;
  const consider = (kind: PieceKind, id: number, x: number, y: number) => {
    const distance = Math.hypot(x - at.x, y - at.y);
    if (
      !(distance < nearest && distance < Math.max(reach, LEAST_RADIUS, radii[kind] * camera.scale))
    ) return;
    const owner = roster.pieces.get(id)?.owner;
    if (owner === undefined && !(unlisted && scoped)) return;
    [best, nearest] = [{ kind, id, owner }, distance];
  };
  for (
    const [kind, bodies] of [["predator", pose.predators], ["obstacle", pose.obstacles]] as const
  ) {
    for (let row = 0; row < bodies.count; row++) {
      camera.placeBody(bodies, row);
      consider(kind, bodies.id[row], camera.px, camera.py);
    }
  }
  // An egg is in no frame.
  const eggs = [...roster.pieces.values()].filter(({ activeAt }) => pose.tick <= activeAt);
  const egg = pickPiece(camera, pose, eggs, at, Infinity);
  if (egg !== null) consider(egg.kind, egg.id, egg.x, egg.y);
  return best;
}
