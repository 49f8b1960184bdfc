import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { screenInks } from "../../render/theme/drawing.ts";
import { css } from "../../render/theme/palette.ts";
import type { Shape } from "../../render/theme/shape_ids.ts";
import { DRAWINGS } from "../../render/theme/shapes.ts";

const PIXELS = 72;

/** A shape just as the arena draws it. */
export function ShapeIcon({ shape, colour }: { shape: Shape; colour: number }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const ctx = canvas.current!.getContext("2d")!;
    const { reach, draw } = DRAWINGS[shape];
    const scale = PIXELS / 2 / reach;
    ctx.setTransform(scale, 0, 0, scale, PIXELS / 2, PIXELS / 2);
    ctx.clearRect(-reach, -reach, 2 * reach, 2 * reach);
    draw(ctx, screenInks(css(colour)));
  }, [shape, colour]);
  const size = { width: PIXELS, height: PIXELS };
  return <canvas ref={canvas} class="shape-icon" {...size} aria-hidden="true" />;
}
