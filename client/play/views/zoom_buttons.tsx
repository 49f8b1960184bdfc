import type { VNode } from "preact";
import { IconButton } from "../../kit/icon.tsx";
import type { Renderer } from "../../render/renderer.ts";
import { ZOOM_STEP } from "../input/keyboard_input.ts";

interface Props {
  renderer: Renderer;
  /** Whether the world is in 3-D, where the view fits the flock and not the arena. */
  solid: boolean;
  onFit(): void;
}

/** Zooms the view in, out and to fit. */
export function ZoomButtons({ renderer, solid, onFit }: Props): VNode {
  const zoom = (factor: number) => () => renderer.camera.zoomSoon(factor);
  return (
    <div class="zoom" role="group" aria-label="Zoom">
      <IconButton icon="plus" label="Zoom in" onClick={zoom(ZOOM_STEP)} />
      <IconButton icon="minus" label="Zoom out" onClick={zoom(1 / ZOOM_STEP)} />
      <IconButton
        icon="fit"
        label={solid ? "Frame the flock" : "Show the whole arena"}
        onClick={onFit}
      />
    </div>
  );
}
