import { SHAPE } from "./sprites.ts";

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
  draw(pen: CanvasRenderingContext2D, inks: Inks): void;
}

type Pen = CanvasRenderingContext2D;

function fill(pen: Pen, ink: string, path: Path2D): void {
  pen.fillStyle = ink;
  pen.fill(path);
}

function stroke(pen: Pen, ink: string, width: number, path: Path2D): void {
  pen.strokeStyle = ink;
  pen.lineWidth = width;
  pen.lineJoin = pen.lineCap = "round";
  pen.stroke(path);
}

/** Discs, each as x, y and radius. */
function discs(...list: [number, number, number][]): Path2D {
  const path = new Path2D();
  for (const [x, y, radius] of list) {
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
  }
  return path;
}

const DISC = discs([0, 0, 1]);
const DART = new Path2D(
  "M1.7 0Q.3 .45 -1.25 1.15Q-.75 .4 -.7 0Q-.75 -.4 -1.25 -1.15Q.3 -.45 1.7 0",
);
const RAPTOR = new Path2D(
  "M1.9 0L.95 .55Q.5 1.7 -1.5 2.05Q-.45 1.25 -.55 .5L-1.9 .6L-1.35 0" +
    "L-1.9 -.6L-.55 -.5Q-.45 -1.25 -1.5 -2.05Q.5 -1.7 .95 -.55Z",
);
const RAPTOR_EYES = new Path2D("M1.05 .12L.3 .22L.35 .62ZM1.05 -.12L.3 -.22L.35 -.62Z");
const STUBS = new Path2D(
  "M.3 .8Q0 1.4 -.7 1.35L-.5 .7ZM.3 -.8Q0 -1.4 -.7 -1.35L-.5 -.7Z" +
    "M-.8 0L-1.35 .35L-1.2 0L-1.35 -.35ZM.9 .25L1.38 0L.9 -.25Z",
);
const WHITES = discs([0.45, 0.36, 0.26], [0.45, -0.36, 0.26]);
const PUPILS = discs([0.53, 0.34, 0.13], [0.53, -0.34, 0.13]);
const BACK = new Path2D("M-.15 .55Q-.5 0 -.15 -.55M-.5 .42Q-.76 0 -.5 -.42");
const RIM = discs([0, 0, 0.9]);
const EGG = new Path2D("M0 -1.25C.6 -1.25 1 -.3 1 .2A1 1 0 0 1 -1 .2C-1 -.3 -.6 -1.25 0 -1.25");
const CRACK = new Path2D("M-.9 0L-.45 .25L-.1 -.2L.35 .25L.9 -.1");

/** Each shape's drawing. WebGL takes them from a texture, and Canvas 2D draws them afresh. */
export const DRAWINGS: Readonly<Record<number, Drawing>> = {
  [SHAPE.prey]: { reach: 2.1, draw: (pen, { tint }) => fill(pen, tint, DART) },
  [SHAPE.fast]: {
    reach: 1.9,
    draw(pen, { tint, dark }) {
      // Any wider, and a predator would seem to shrink on turning large and slow.
      pen.scale(0.75, 0.75);
      stroke(pen, dark, 0.25, RAPTOR);
      fill(pen, tint, RAPTOR);
      fill(pen, dark, RAPTOR_EYES);
    },
  },
  [SHAPE.slow]: {
    reach: 1.65,
    draw(pen, { tint, light, dark }) {
      fill(pen, tint, STUBS);
      stroke(pen, dark, 0.12, DISC);
      fill(pen, tint, DISC);
      stroke(pen, `${dark}55`, 0.09, BACK);
      fill(pen, light, WHITES);
      fill(pen, dark, PUPILS);
    },
  },
  [SHAPE.obstacle]: {
    reach: 1.25,
    draw(pen, { tint, dark }) {
      fill(pen, dark, DISC);
      fill(pen, `${tint}50`, DISC);
      stroke(pen, tint, 0.2, RIM);
    },
  },
  [SHAPE.egg]: {
    reach: 1.55,
    draw(pen, { tint, dark }) {
      fill(pen, tint, EGG);
      stroke(pen, dark, 0.16, CRACK);
    },
  },
  [SHAPE.glow]: {
    reach: 1.05,
    draw(pen, { tint }) {
      const fade = pen.createRadialGradient(0, 0, 0, 0, 0, 1);
      fade.addColorStop(0, tint);
      fade.addColorStop(0.3, `${tint}70`);
      fade.addColorStop(0.65, `${tint}1a`);
      fade.addColorStop(1, `${tint}00`);
      pen.fillStyle = fade;
      pen.fill(DISC);
    },
  },
  [SHAPE.ring]: { reach: 1.2, draw: (pen, { tint }) => stroke(pen, tint, 0.08, DISC) },
};

/** The inks for drawing a shape straight onto the screen. */
export function screenInks(tint: string): Inks {
  return { tint, light: "#ffffff", dark: "#000000" };
}
