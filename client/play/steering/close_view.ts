import type { Camera } from "../../render/camera/camera.ts";
import { OrbitCamera } from "../../render/camera/orbit_camera.ts";
import type { SteeredArena } from "../../render/playback/forecast.ts";

/** The view's shorter side spans this many times the distance at which prey are neighbours. */
const SPAN = 11;
/** A flat world that wraps is shown at least this much larger than whole, so that the view wraps too. */
const WRAP_ZOOM = 1.15;
/** In 3-D the eye rises to this many radians, so that the screen is nearly a map. */
const PITCH = 1.05;

/** The scale at which a flat world fills the viewport, whichever way it is turned. */
export function coverScale(camera: Camera, { width, height }: SteeredArena["space"]): number {
  const turned = camera.worldDirection(1, 0, 0).x === 0;
  const [across, down] = turned ? [height, width] : [width, height];
  return Math.max(camera.viewport.width / across, camera.viewport.height / down);
}

/** The scale at which a creature is steered. */
export function closeScale({ viewport }: Camera, { prey }: SteeredArena["handling"]): number {
  const { width, height, top, bottom } = viewport;
  return Math.min(width, height - top - bottom) / (SPAN * prey.company);
}

/** Moves the view in on a creature that is steered, and afterwards gives back the one from before. */
export class CloseView {
  #before: { camera: Camera; scale: number; whole: boolean; pitch: number } | null = null;

  /** Does nothing if the view is already close, so that the player's own zoom stays. */
  enter(camera: Camera, { space, handling }: SteeredArena): void {
    if (this.#before?.camera === camera) return;
    const { scale } = camera;
    const orbit = camera instanceof OrbitCamera ? camera : null;
    const whole = orbit?.framing ?? camera.fitted;
    this.#before = { camera, scale, whole, pitch: orbit?.pitch ?? 0 };
    const close = closeScale(camera, handling);
    const wraps = space.periodic && orbit === null;
    const least = wraps ? Math.max(coverScale(camera, space), whole ? WRAP_ZOOM * scale : 0) : 0;
    camera.zoomToSoon(Math.max(close, least));
    orbit?.tiltSoon(Math.max(PITCH, orbit.pitch));
  }

  leave(): void {
    if (this.#before === null) return;
    const { camera, scale, whole, pitch } = this.#before;
    this.#before = null;
    if (whole) camera.fit();
    else camera.zoomToSoon(scale);
    if (camera instanceof OrbitCamera) camera.tiltSoon(pitch);
  }
}
