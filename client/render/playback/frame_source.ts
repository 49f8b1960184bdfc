import type { Roster } from "../../../shared/protocol/roster.ts";
import type { Scene } from "../../../shared/protocol/scene.ts";
import type { Rect } from "../../../shared/protocol/tiling.ts";
import type { Theme } from "../theme/theme.ts";

export interface SourceEvents {
  /** The roster was replaced or changed. One comes before the first frame. */
  roster: Roster;
  /** The renderer copies the scene at once, so the source may write over it afterwards. */
  frame: Scene;
}

/**
 * Whatever a renderer can draw: a live client, a replay, a simulation in a worker. The least that
 * works is an `Emitter<SourceEvents>` with `roster` and `scene`, which emits frames as they fall
 * due. The renderer smooths their arrival, at the speed that the roster states.
 */
export interface FrameSource {
  readonly roster: Roster | null;
  /** The latest frame. */
  readonly scene: Scene | null;
  /** The player whose pieces are marked as the viewer's. */
  readonly seat?: { readonly id: number } | null;
  /** Takes the place of the renderer's own. */
  readonly theme?: Theme | null;
  on(name: "roster", listener: (roster: Roster) => void): () => void;
  on(name: "frame", listener: (scene: Scene) => void): () => void;
  /** Is told which part of a tiled world is wanted. */
  setView?(view: Rect): void;
  /**
   * For a source that keeps its own time. It is called for each picture, with the time in
   * milliseconds. It emits frames up to the moment to show, and returns that as a `Scene.time`.
   */
  present?(now: number): number;
}
