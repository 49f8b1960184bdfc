import type { Roster } from "../../shared/protocol/roster.ts";
import type { Scene } from "../../shared/protocol/scene.ts";

/** Frames that can be played from any position. A position counts sixtieths of a second. */
export interface ReplaySource {
  readonly from: number;
  readonly to: number;
  /** Starts reading at a position, or some way before it. */
  open(position: number): ReplayReader;
}

export interface ReplayReader {
  /** Shows the next frames, which may be none. Returns false if the source has ended. */
  read(show: (position: number, scene: Scene, roster: Roster) => void): boolean;
}

/** Something to show on a timeline. */
export interface TimelineMark {
  readonly position: number;
  readonly kind: "predator" | "obstacle" | "capture" | "break";
  /** How many it stands for. @default 1 */
  readonly count?: number;
}
