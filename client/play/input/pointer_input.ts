import type { Point } from "../../render/camera/camera.ts";
import { OrbitCamera } from "../../render/camera/orbit_camera.ts";
import type { Renderer } from "../../render/renderer.ts";
import type { PlayController } from "../play.ts";
import type { Selection } from "../selection.ts";
import { Gestures } from "./gestures.ts";
import { confineTaps } from "./tap_guard.ts";

/** Pixels in a wheel's line and page, by `deltaMode`. */
const WHEEL_UNITS = [1, 32, 400];
const WHEEL_ZOOM = 0.002;
/** A pinch on a trackpad arrives as a wheel with Ctrl held, in much smaller steps. */
const PINCH_ZOOM = 0.01;

/** What pointers work on. A recording's page has these too. */
interface PointerTarget {
  readonly renderer: Renderer;
  readonly play: Pick<PlayController, "aim" | "act">;
  readonly selection: Pick<Selection, "following">;
}

/** Lets mouse, pen and fingers aim, act, pan, orbit and zoom in the viewport. */
export function listenToPointers({ renderer, play, selection }: PointerTarget): void {
  const { element } = renderer;
  /** Whether Shift is held, which makes a drag slide a 3-D world instead of turning it. */
  let sliding = false;
  const gestures = new Gestures({
    canPan: () => !renderer.camera.fitted,
    aim: (at, finger) => play.aim.value = at && { ...at, finger },
    tap: (at) => play.act(at),
    pan(dx, dy) {
      const { camera } = renderer;
      if (!sliding && camera instanceof OrbitCamera) return camera.orbit(dx, dy);
      selection.following.value = false;
      camera.pan(dx, dy);
    },
    zoom: (factor, at) => renderer.camera.zoom(factor, at),
  });

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  confineTaps(element);
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    gestures.down(event.pointerId, pointOf(event), event.pointerType === "touch");
  });
  element.addEventListener("pointermove", (event) => {
    sliding = event.shiftKey;
    gestures.move(event.pointerId, pointOf(event), event.pointerType === "touch");
  });
  element.addEventListener("pointerup", (event) => {
    gestures.up(event.pointerId, pointOf(event), event.pointerType === "touch");
  });
  for (const type of ["pointercancel", "pointerleave"] as const) {
    element.addEventListener(type, ({ pointerId }) => gestures.cancel(pointerId));
  }
  // A finger held down to see the ghost must not open a menu.
  element.addEventListener("contextmenu", (event) => {
    if (play.aim.value?.finger) event.preventDefault();
  });
  element.addEventListener("wheel", (event) => {
    event.preventDefault();
    const steps = event.deltaY * WHEEL_UNITS[event.deltaMode];
    const power = -steps * (event.ctrlKey ? PINCH_ZOOM : WHEEL_ZOOM);
    renderer.camera.zoomSoon(Math.exp(Math.max(-0.7, Math.min(0.7, power))), pointOf(event));
  }, { passive: false });
}
