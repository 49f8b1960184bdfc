/** The three colours that a shape is drawn in, each as `#rrggbb`. */
export interface Inks {
  readonly tint: string;
  readonly light: string;
  readonly dark: string;
}

/** A drawing of a body of radius 1 at the origin, facing along x. */
export interface Drawing {
  /** How far it extends, with a little room to spare. */
  readonly reach: number;
  draw(ctx: CanvasRenderingContext2D, inks: Inks): void;
}

type Context = CanvasRenderingContext2D;

export function fill(ctx: Context, ink: string, path: Path2D): void {
  ctx.fillStyle = ink;
  ctx.fill(path);
}

export function stroke(ctx: Context, ink: string, width: number, path: Path2D): void {
  ctx.strokeStyle = ink;
  ctx.lineWidth = width;
  ctx.lineJoin = ctx.lineCap = "round";
  ctx.stroke(path);
}

/** Discs, each as x, y and radius. */
export function discs(...list: [number, number, number][]): Path2D {
  const path = new Path2D();
  for (const [x, y, radius] of list) {
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
  }
  return path;
}

/** One side of a symmetrical shape, as SVG path data, together with its mirror image. */
export function mirrored(side: string): Path2D {
  const path = new Path2D(side);
  path.addPath(new Path2D(side), { d: -1 });
  return path;
}

/** The inks for drawing a shape straight onto the screen. */
export function screenInks(tint: string): Inks {
  return { tint, light: "#ffffff", dark: "#000000" };
}
