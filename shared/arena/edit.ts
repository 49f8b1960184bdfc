/** What an edit of an arena's model file does to the things that are in its world. */
import type { ModelInfo, Space } from "../engine/model.ts";
import { optionsOf } from "../rules/placement.ts";
import type { WildPiece } from "../scenario/scenario.ts";

/**
 * A piece at the same share of the way across a world of another size, and without an option that
 * the model no longer has. It is the same object if nothing changes.
 */
export function carryPiece<P extends WildPiece>(
  piece: P,
  from: Space,
  to: Space,
  info: ModelInfo,
): P {
  const { option, ...rest } = piece;
  const offered = option === undefined || optionsOf(info)?.includes(option);
  if (offered && from.width === to.width && from.height === to.height) return piece;
  const [x, y] = [(piece.x / from.width) * to.width, (piece.y / from.height) * to.height];
  return { ...offered ? piece : rest as P, x, y };
}
