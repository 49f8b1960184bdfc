import type { AgentKind } from "../../shared/engine/model.ts";
import type { Piece } from "../../shared/rules/placement.ts";
import type { Camera, Point } from "../render/camera/camera.ts";
import type { PlaybackFrame } from "../render/playback/bodies.ts";

/** Something under the pointer, and where it is on the screen. */
export interface Picked<Kind> extends Point {
  readonly kind: Kind;
  readonly id: number;
}

/** Predators are few and are what people usually mean, so they count as this much nearer. */
const PREDATOR_FAVOUR = 0.6;

/** The agent drawn nearest to a screen point, if one is within `reach` pixels. */
export function pickAgent(
  camera: Camera,
  pose: PlaybackFrame,
  at: Point,
  reach: number,
): Picked<AgentKind> | null {
  let best: Picked<AgentKind> | null = null;
  let nearest = reach * reach;
  for (const kind of ["prey", "predator"] as const) {
    const bodies = kind === "prey" ? pose.prey : pose.predators;
    const weight = kind === "prey" ? 1 : PREDATOR_FAVOUR ** 2;
    let found = -1;
    for (let row = 0; row < bodies.count; row++) {
      camera.placeBody(bodies, row);
      const distance = weight * ((camera.px - at.x) ** 2 + (camera.py - at.y) ** 2);
      if (!(distance < nearest)) continue;
      nearest = distance;
      found = row;
    }
    if (found < 0) continue;
    camera.placeBody(bodies, found);
    best = { kind, id: bodies.id[found], x: camera.px, y: camera.py };
  }
  return best;
}

/** Where a piece is on the screen, or null if it has flown out of the stream. */
export function locate(camera: Camera, pose: PlaybackFrame, piece: Piece): Point | null {
  if (piece.kind === "obstacle" || pose.tick < piece.activeAt) return camera.toScreen(piece);
  const row = pose.predators.rowOf(piece.id);
  if (row < 0) return null;
  camera.placeBody(pose.predators, row);
  return { x: camera.px, y: camera.py };
}

/** The one of `pieces` drawn nearest to a screen point, if one is within `reach` pixels. */
export function pickPiece(
  camera: Camera,
  pose: PlaybackFrame,
  pieces: readonly Piece[],
  at: Point,
  reach: number,
): Picked<Piece["kind"]> | null {
  let best: Picked<Piece["kind"]> | null = null;
  for (const piece of pieces) {
    const place = locate(camera, pose, piece);
    const distance = place === null ? Infinity : Math.hypot(place.x - at.x, place.y - at.y);
    if (place === null || !(distance < reach)) continue;
    reach = distance;
    best = { kind: piece.kind, id: piece.id, ...place };
  }
  return best;
}
