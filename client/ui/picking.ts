import type { AgentKind } from "../../shared/engine/model.ts";
import type { Piece } from "../../shared/rules/placement.ts";
import type { Frame } from "../render/bodies.ts";
import type { Point } from "../render/camera.ts";

/** Something under the pointer, and where it is in the world. */
export interface Picked<Kind> extends Point {
  readonly kind: Kind;
  readonly id: number;
}

/** Predators are few and are what people usually mean, so they count as this much nearer. */
const PREDATOR_FAVOUR = 0.6;

/** The agent nearest to a world point, if one is within `reach`. */
export function pickAgent(pose: Frame, at: Point, reach: number): Picked<AgentKind> | null {
  let best: Picked<AgentKind> | null = null;
  let nearest = reach * reach;
  for (const kind of ["prey", "predator"] as const) {
    const { count, id, x, y } = kind === "prey" ? pose.prey : pose.predators;
    const weight = kind === "prey" ? 1 : PREDATOR_FAVOUR ** 2;
    let found = -1;
    for (let row = 0; row < count; row++) {
      const distance = weight * ((x[row] - at.x) ** 2 + (y[row] - at.y) ** 2);
      if (distance >= nearest) continue;
      nearest = distance;
      found = row;
    }
    if (found >= 0) best = { kind, id: id[found], x: x[found], y: y[found] };
  }
  return best;
}

/** Where a piece is shown, or null if it has flown out of the stream. */
export function locate(pose: Frame, piece: Piece): Point | null {
  if (piece.kind === "obstacle" || pose.tick < piece.activeAt) return piece;
  const row = pose.predators.rowOf(piece.id);
  return row < 0 ? null : { x: pose.predators.x[row], y: pose.predators.y[row] };
}

/** The one of `pieces` nearest to a world point, if one is within `reach`. */
export function pickPiece(
  pose: Frame,
  pieces: readonly Piece[],
  at: Point,
  reach: number,
): Picked<Piece["kind"]> | null {
  let best: Picked<Piece["kind"]> | null = null;
  for (const piece of pieces) {
    const place = locate(pose, piece);
    const distance = place === null ? Infinity : Math.hypot(place.x - at.x, place.y - at.y);
    if (place === null || distance >= reach) continue;
    reach = distance;
    best = { kind: piece.kind, id: piece.id, x: place.x, y: place.y };
  }
  return best;
}
