import type { Camera, Point } from "../../render/camera/camera.ts";
import { OrbitCamera } from "../../render/camera/orbit_camera.ts";
import type { Page } from "../page.ts";
import { TOOLS } from "../play.ts";

/** What one press of a zoom key or button multiplies the scale by. */
export const ZOOM_STEP = 1.6;

export const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const CURSOR_STEP = 20;
const PAN_STEP = 80;
const ORBIT_STEP = 25;
/** The cursor stops this many pixels from the viewport's edge, and pushes the view instead. */
const EDGE = 24;

/** Pans the view by one press of an arrow key, or in 3-D turns it. */
export function moveView(camera: Camera, { x, y }: Point): void {
  if (camera instanceof OrbitCamera) camera.orbit(-ORBIT_STEP * x, -ORBIT_STEP * y);
  else camera.pan(-PAN_STEP * x, -PAN_STEP * y);
}

/** Lets the keyboard move a cursor and act there, while the viewport has the focus. */
export function listenToKeys({ renderer, play, selection }: Page): void {
  const { element } = renderer;
  let kept: Point | null = null;

  /** Shows the cursor, moved by so many pixels, and returns where it is. */
  function moveCursor(dx: number, dy: number): Point {
    const { camera } = renderer;
    const { width, height, top, bottom } = camera.viewport;
    const from = play.aim.value ?? kept ?? camera.toScreen(camera);
    const x = Math.min(width - EDGE, Math.max(EDGE, from.x + dx));
    const y = Math.min(height - bottom - EDGE, Math.max(top + EDGE, from.y + dy));
    const [pushX, pushY] = [x - from.x - dx, y - from.y - dy];
    if ((dx !== 0 || dy !== 0) && Math.hypot(pushX, pushY) >= 1) camera.pan(pushX, pushY);
    play.aim.value = { x, y, finger: false };
    return kept = { x, y };
  }

  element.addEventListener("focus", () => element.matches(":focus-visible") && moveCursor(0, 0));
  element.addEventListener("blur", () => play.aim.value = null);
  element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    const { camera } = renderer;
    if (arrow && event.shiftKey) {
      // An orbit keeps the followed agent in the middle, and a pan leaves it.
      if (!(camera instanceof OrbitCamera)) selection.following.value = false;
      moveView(camera, arrow);
    } else if (arrow) moveCursor(CURSOR_STEP * arrow.x, CURSOR_STEP * arrow.y);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) play.act(moveCursor(0, 0));
    event.preventDefault();
  });
}

/** Handles the keys that work while the viewport or any of its buttons has the focus. */
export function handleShortcut({ renderer, play, selection }: Page, event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // Letters choose among the options of a list.
  if (event.target instanceof HTMLSelectElement) return;
  const key = event.key.toLowerCase();
  const at = play.aim.value ?? undefined;
  const tool = TOOLS[Number(key) - 1];
  if (tool !== undefined) play.choose(tool);
  else if (key === "+" || key === "=") renderer.camera.zoomSoon(ZOOM_STEP, at);
  else if (key === "-") renderer.camera.zoomSoon(1 / ZOOM_STEP, at);
  else if (key === "0") selection.showAll();
  else if (key === "f") selection.toggleFollowing();
  else if (key === "escape") selection.select(null);
  else return;
  event.preventDefault();
}
