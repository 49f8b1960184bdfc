import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Space } from "../../../shared/engine/model.ts";
import { MinimapPainter } from "../../render/layers/minimap.ts";
import type { Page } from "../page.ts";

/** The longer side of the map's canvas, in its own pixels. */
const SIDE = 360;
const REPAINT_MS = 50;

/** A map of a large world. Pressing or dragging on it moves the view. */
export function Minimap({ page, space }: { page: Page; space: Space }): VNode {
  const { client, renderer, selection } = page;
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const painter = new MinimapPainter(canvas.current!);
    let paintedAt = 0;
    const stops = [
      client.on("overview", (overview) => painter.setOverview(overview)),
      renderer.on("frame", (picture) => {
        if (picture.now - paintedAt < REPAINT_MS) return;
        paintedAt = picture.now;
        painter.paint(picture, renderer.marker?.position);
      }),
    ];
    return () => stops.forEach((stop) => stop());
  }, []);

  function steer({ clientX, clientY, pointerId }: PointerEvent): void {
    if (!canvas.current!.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = canvas.current!.getBoundingClientRect();
    selection.following.value = false;
    renderer.camera.moveTo(
      (space.width * (clientX - left)) / width,
      (space.height * (clientY - top)) / height,
    );
  }

  const scale = SIDE / Math.max(space.width, space.height);
  return (
    <canvas
      ref={canvas}
      class="minimap"
      width={Math.ceil(scale * space.width)}
      height={Math.ceil(scale * space.height)}
      role="img"
      aria-label="Map of the whole arena"
      onPointerDown={(event) => {
        canvas.current!.setPointerCapture(event.pointerId);
        steer(event);
      }}
      onPointerMove={steer}
    />
  );
}
