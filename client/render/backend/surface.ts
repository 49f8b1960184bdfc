import { createCanvasPainter } from "./canvas_painter.ts";
import { createGlPainter } from "./gl_painter.ts";
import type { Painter } from "./painter.ts";

/** More canvas pixels per CSS pixel than this cost battery and show nothing new. */
const MAX_RATIO = 2;

interface Layer {
  readonly canvas: HTMLCanvasElement;
  readonly painter: Painter;
}

/**
 * Two canvases: the picture, and text above it. The picture is drawn with WebGL2 whenever that
 * works, and with Canvas 2D otherwise, including from the loss of a context to its return.
 */
export class Surface {
  /** The context of the upper canvas. */
  readonly ctx: CanvasRenderingContext2D;
  /** Canvas pixels per CSS pixel. */
  ratio = 1;
  #layer: Layer;

  /** @param transparent Whether the painters leave the background clear. */
  constructor(host: HTMLElement, readonly transparent = false) {
    const canvas = document.createElement("canvas");
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // Or the browser would never restore it.
      this.#show(plainLayer(transparent));
    });
    canvas.addEventListener(
      "webglcontextrestored",
      () => this.#show(bestLayer(canvas, transparent)),
    );
    this.#layer = bestLayer(canvas, transparent);
    this.ctx = document.createElement("canvas").getContext("2d")!;
    host.append(this.#layer.canvas, this.ctx.canvas);
  }

  get painter(): Painter {
    return this.#layer.painter;
  }

  /** Sizes the canvases for a viewport of so many CSS pixels, and clears the upper one. */
  prepare(width: number, height: number): void {
    const ratio = this.ratio = Math.min(MAX_RATIO, devicePixelRatio);
    const across = Math.max(1, Math.round(width * ratio));
    const down = Math.max(1, Math.round(height * ratio));
    for (const canvas of [this.#layer.canvas, this.ctx.canvas]) {
      if (canvas.width !== across) canvas.width = across;
      if (canvas.height !== down) canvas.height = down;
    }
    this.ctx.setTransform(ratio, 0, 0, ratio, 0, 0);
    this.ctx.clearRect(0, 0, width + 1, height + 1);
  }

  /** Copies the picture into another canvas, as large as fits. Call it just after drawing. */
  copyTo(ctx: CanvasRenderingContext2D): void {
    for (const canvas of [this.#layer.canvas, this.ctx.canvas]) {
      const { width, height } = ctx.canvas;
      const scale = Math.min(width / canvas.width, height / canvas.height);
      const [across, down] = [scale * canvas.width, scale * canvas.height];
      ctx.drawImage(canvas, (width - across) / 2, (height - down) / 2, across, down);
    }
  }

  #show(layer: Layer): void {
    this.#layer.canvas.replaceWith(layer.canvas);
    this.#layer = layer;
  }
}

function plainLayer(transparent: boolean): Layer {
  const canvas = document.createElement("canvas");
  return { canvas, painter: createCanvasPainter(canvas, transparent) };
}

function bestLayer(canvas: HTMLCanvasElement, transparent: boolean): Layer {
  const painter = createGlPainter(canvas, transparent);
  return painter === null ? plainLayer(transparent) : { canvas, painter };
}
