import { signal } from "@preact/signals";
import { ARROWS, moveView, ZOOM_STEP } from "../play/input/keyboard_input.ts";
import { listenToPointers } from "../play/input/pointer_input.ts";
import type { Renderer } from "../render/renderer.ts";

/** Lets pointers and keys move the camera of a renderer on which there is nothing to place. */
export function navigate(renderer: Renderer): void {
  const play = { aim: signal(null), act() {} };
  listenToPointers({ renderer, play, selection: { following: signal(false) } });
  renderer.element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { camera } = renderer;
    const { key } = event;
    if (key === "+" || key === "=") camera.zoomSoon(ZOOM_STEP);
    else if (key === "-") camera.zoomSoon(1 / ZOOM_STEP);
    else if (key === "0") camera.fit();
    else if (key in ARROWS) moveView(camera, ARROWS[key]);
    else return;
    event.preventDefault();
  });
}
