import { OrbitCamera } from "../../render/camera/orbit_camera.ts";
import type { Page } from "../page.ts";
import { GamepadReader } from "./gamepad.ts";

/** In a millisecond, the right stick zooms by this share, or orbits as a drag of so many pixels. */
const ZOOM_RATE = 0.0015;
const ORBIT_RATE = 0.3;
/** A longer wait between two pictures counts as this many milliseconds. */
const LONGEST_MS = 100;

/** Lets a gamepad play with no other device. Returns a function that stops it. */
export function listenToGamepads({ renderer, play, steering, client }: Page): () => void {
  const reader = new GamepadReader();
  const { own } = steering;
  let connected = false;
  let readAt = 0;

  /** Does what comes next for someone who has nothing to steer. */
  function begin(): void {
    if (steering.engage() || !play.tools.value.includes("steer")) return;
    play.choose("steer");
    if (!play.game.steered.value) own.takePredator();
    else if (play.welcome.value) client.join();
  }

  function poll(now: number): void {
    if (!connected) return;
    const { stick, view, pushed, dash, swap } = reader.read(navigator.getGamepads());
    const elapsed = Math.min(LONGEST_MS, now - readAt);
    readAt = now;
    steering.controls.gamepad = stick;
    if (!renderer.live) return;
    if (pushed) steering.engage();
    if (dash && steering.engaged.value) steering.dash();
    else if (dash) begin();
    if (swap && play.game.info.value === undefined && play.tools.value.includes("steer")) {
      play.choose("steer");
      if (own.chosen.value?.kind === "prey") own.takePredator();
      else own.takePrey();
    }
    const { camera } = renderer;
    if (camera instanceof OrbitCamera) camera.orbit(-ORBIT_RATE * elapsed * view.x, 0);
    if (Math.abs(view.y) > Math.abs(view.x)) {
      camera.zoomSoon(Math.exp(-ZOOM_RATE * elapsed * view.y));
    }
  }

  // Asking before one is announced would throw where a page may not use gamepads.
  const notice = () => connected = true;
  addEventListener("gamepadconnected", notice);
  const stop = renderer.on("frame", ({ now }) => poll(now));
  return () => {
    stop();
    removeEventListener("gamepadconnected", notice);
  };
}
