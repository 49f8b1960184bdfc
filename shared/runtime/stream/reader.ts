import type { Rect } from "../../protocol/tiling.ts";
import type { Outlet } from "./outlet.ts";
import type { QueueState } from "./packet.ts";
import type { Scope } from "./scope.ts";
import type { TileSet } from "./tile_sets.ts";

/** One reader's place in the stream. */
export class Reader {
  /** Null until they name one: the whole arena. */
  view: Rect | null = null;
  /** The tiles that their decoder holds, and those that it should. */
  held: TileSet | null = null;
  wanted: TileSet | null = null;
  /** The first packet that they have not had. */
  next = 0;
  /** They missed something, and need the standing again. */
  stale = false;
  streaming = true;
  inCrowd = false;
  finest = 0;
  penaltyEnds = 0;
  /** The packet since which their keyframes have not fitted, if they are waiting. */
  waitingSince: number | null = null;
  /** The time at which their latest standing stops counting against the byte cap. */
  settlesAt = 0;

  /** In a scoped arena, what they hold of the roster. */
  scope: Scope | null = null;
  /** Told how the queue for seats stands, while they wait in it. */
  onQueue: ((queue: QueueState) => void) | null = null;

  /**
   * @param lane Spreads the turns of bundled readers over the packets.
   * @param player Null for a spectator.
   */
  constructor(readonly outlet: Outlet, readonly lane: number, public player: number | null) {}
}
