import type { Point } from "../../render/camera/camera.ts";
import { OrbitCamera } from "../../render/camera/orbit_camera.ts";
import type { Renderer } from "../../render/renderer.ts";
import type { PlayController } from "../play.ts";
import type { Selection } from "../selection.ts";
import type { Steering } from "../steering/steering.ts";
import { Gestures } from "./gestures.ts";
import { PointerRouter } from "./pointer_router.ts";
import { SteeringGestures } from "./steering_gestures.ts";
import { confineTaps } from "./tap_guard.ts";

/** Pixels in a wheel's line and page, by `deltaMode`. */
const WHEEL_UNITS = [1, 32, 400];
const WHEEL_ZOOM = 0.002;
/** A pinch on a trackpad arrives as a wheel with Ctrl held, in much smaller steps. */
const PINCH_ZOOM = 0.01;

/** What pointers work on. A recording's page has these too, but nothing to steer. */
interface PointerTarget {
  readonly renderer: Renderer;
  readonly play: Pick<PlayController, "aim" | "act">;
  readonly selection: Pick<Selection, "following">;
  readonly steering?: Pick<Steering, "engaged" | "controls" | "dash">;
}

/** Lets mouse, pen and fingers aim, act, steer, pan, orbit and zoom in the viewport. */
export function listenToPointers({ renderer, play, selection, steering }: PointerTarget): void {
  const { element } = renderer;
  /** Whether Shift is held, which makes a drag slide a 3-D world instead of turning it. */
  let sliding = false;
  const usual = new Gestures({
    canPan: () => !renderer.camera.fitted,
    aim: (at, finger) => play.aim.value = at && { ...at, finger },
    tap: (at) => play.act(at),
    pan(dx, dy) {
      const { camera } = renderer;
      if ((!sliding || steers()) && camera instanceof OrbitCamera) return camera.orbit(dx, dy);
      selection.following.value = false;
      camera.pan(dx, dy);
    },
    zoom: (factor, at) => renderer.camera.zoom(factor, at),
  });

  const steered = new SteeringGestures({
    point: (at) => steering!.controls.pointer = at,
    dash: () => steering!.dash(),
    pinch(factor, dx, dy) {
      const { camera } = renderer;
      camera.zoom(factor, camera.toScreen(camera));
      if (camera instanceof OrbitCamera) camera.orbit(dx, dy);
    },
  });
  const router = new PointerRouter(usual, steered);
  const steers = () => renderer.live && steering?.engaged.value === true;

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  confineTaps(element);
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    const orbits = event.shiftKey && renderer.camera instanceof OrbitCamera;
    router.down(
      event.pointerId,
      pointOf(event),
      event.pointerType === "touch",
      steers() && !orbits,
    );
  });
  element.addEventListener("pointermove", (event) => {
    sliding = event.shiftKey;
    router.move(event.pointerId, pointOf(event), event.pointerType === "touch");
  });
  element.addEventListener("pointerup", (event) => {
    router.up(event.pointerId, pointOf(event), event.pointerType === "touch");
  });
  for (const type of ["pointercancel", "pointerleave"] as const) {
    element.addEventListener(type, ({ pointerId }) => router.cancel(pointerId));
  }
  // A second button makes no pointer event while the first is held.
  element.addEventListener(
    "mousedown",
    ({ button }) => button === 2 && steers() && steering!.dash(),
  );
  // A finger held down to see the ghost must not open a menu.
  element.addEventListener("contextmenu", (event) => {
    if (play.aim.value?.finger || steers()) event.preventDefault();
  });
  element.addEventListener("wheel", (event) => {
    event.preventDefault();
    const steps = event.deltaY * WHEEL_UNITS[event.deltaMode];
    const power = -steps * (event.ctrlKey ? PINCH_ZOOM : WHEEL_ZOOM);
    const at = steers() ? undefined : pointOf(event);
    renderer.camera.zoomSoon(Math.exp(Math.max(-0.7, Math.min(0.7, power))), at);
  }, { passive: false });
}
