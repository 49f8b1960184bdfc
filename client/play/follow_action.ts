import type { Signal } from "@preact/signals";
import { clamp } from "../../shared/engine/math.ts";
import type { ArenaInfo } from "../../shared/protocol/messages.ts";
import { Director } from "../render/camera/director.ts";
import { FlatCamera } from "../render/camera/flat_camera.ts";
import type { Page } from "./page.ts";
import { coverScale } from "./steering/close_view.ts";

/** The frame's shorter side spans at most this many times the distance between neighbouring prey. */
const SPAN = { room: 16, crowd: 26, packed: 8 };
/** The server names 200 in one view. That has margins, and pieces gather where the action is. */
const PIECES_IN_FRAME = 60;

/**
 * How much of the world the frame's shorter side spans. In a packed crowd that is less, since only a
 * piece that is named has its side's colour.
 */
export function spanOf(arena: ArenaInfo, players: number, aspect: number): number {
  const { scoped, space, settings, handling } = arena;
  const { company } = handling!.prey;
  if (!scoped) return SPAN.room * company;
  const pieces = Math.min(settings.predators, players * settings.predatorsPerPlayer) +
    Math.min(settings.obstacles, players * settings.obstaclesPerPlayer);
  const named = Math.sqrt((PIECES_IN_FRAME * space.width * space.height) / (pieces * aspect));
  return clamp(named, SPAN.packed * company, SPAN.crowd * company);
}

/**
 * Has the camera fill the frame with a flat world, and follow the action in it. In 3-D it keeps
 * the flock in frame by itself. Returns a function that stops it.
 *
 * @param followed Is kept at the id of the player on camera.
 */
export function followAction(
  { renderer, state, play: { game } }: Page,
  followed?: Signal<number | null>,
): () => void {
  let director: Director | null = null;
  let before = 0;
  const stop = renderer.on("pose", (now) => {
    const { camera, element, playback: { pose } } = renderer;
    const arena = state.arena.value;
    const elapsed = Math.max(0, now - before);
    before = now;
    if (!(camera instanceof FlatCamera) || !arena?.handling) director = null;
    else {
      if (director?.camera !== camera) director = new Director(camera);
      const { width, height } = camera.viewport;
      const [short, long] = [Math.min(width, height), Math.max(width, height)];
      const close = short / spanOf(arena, state.online.value, long / short);
      camera.scale = Math.max(close, coverScale(camera, arena.space));
      director.update(pose, game.lines.value.slice(0, 10), elapsed);
    }
    element.style.opacity = String(director?.opacity ?? 1);
    if (followed === undefined) return;
    // Whoever has just been placed anew is no longer in the picture.
    const player = director?.player ?? null;
    const row = player === null ? -1 : pose.predators.owner.indexOf(player);
    const drawn = row >= 0 && row < pose.predators.count;
    if (drawn) camera.placeBody(pose.predators, row);
    followed.value = drawn && camera.shows(camera.px, camera.py, 0) ? player : null;
  });
  return () => {
    stop();
    renderer.element.style.opacity = "";
  };
}
