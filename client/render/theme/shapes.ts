import { CREATURES } from "./creatures.ts";
import { discs, type Drawing, fill, stroke } from "./drawing.ts";
import { SHAPE } from "./shape_ids.ts";

const DISC = discs([0, 0, 1]);
const RIM = discs([0, 0, 0.9]);
const EGG = new Path2D("M0 -1.25C.6 -1.25 1 -.3 1 .2A1 1 0 0 1 -1 .2C-1 -.3 -.6 -1.25 0 -1.25");
const CRACK = new Path2D("M-.9 0L-.45 .25L-.1 -.2L.35 .25L.9 -.1");
const TICKS = new Path2D("M.75 0H1.4M-.75 0H-1.4M0 .75V1.4M0 -.75V-1.4");
const CONE = new Path2D("M-1 0L.7 -1A2 2 0 0 1 .7 1Z");
const CROSS = new Path2D("M-.7 -.7L.7 .7M-.7 .7L.7 -.7");
const WALLS = new Path2D("M-.58 -.1H.58V.66H-.58Z");
const ROOF = new Path2D("M-.84 -.02L0 -.82L.84 -.02Z");
const DOOR = new Path2D("M-.17 .66V.3A.17 .17 0 0 1 .17 .3V.66Z");
const TUFT = new Path2D("M0 .6V-.8M-.3 .6Q-.4 0 -.8 -.4M.3 .6Q.4 0 .8 -.5");
const RIPPLE = new Path2D("M-1.7 0Q-1.1 .6 -.57 0Q0 .6 .57 0Q1.1 .6 1.7 0");

/** Each shape's drawing. WebGL takes them from a texture, and Canvas 2D draws them afresh. */
export const DRAWINGS: Readonly<Record<number, Drawing>> = {
  ...CREATURES,
  [SHAPE.obstacle]: {
    reach: 1.25,
    draw(ctx, { tint, dark }) {
      fill(ctx, dark, DISC);
      fill(ctx, `${tint}50`, DISC);
      stroke(ctx, tint, 0.2, RIM);
    },
  },
  [SHAPE.egg]: {
    reach: 1.55,
    draw(ctx, { tint, dark }) {
      fill(ctx, tint, EGG);
      stroke(ctx, dark, 0.16, CRACK);
    },
  },
  [SHAPE.glow]: {
    reach: 1.05,
    draw(ctx, { tint }) {
      const fade = ctx.createRadialGradient(0, 0, 0, 0, 0, 1);
      fade.addColorStop(0, tint);
      fade.addColorStop(0.3, `${tint}70`);
      fade.addColorStop(0.65, `${tint}1a`);
      fade.addColorStop(1, `${tint}00`);
      ctx.fillStyle = fade;
      ctx.fill(DISC);
    },
  },
  [SHAPE.ring]: { reach: 1.2, draw: (ctx, { tint }) => stroke(ctx, tint, 0.08, DISC) },
  [SHAPE.disc]: { reach: 1.2, draw: (ctx, { tint }) => fill(ctx, tint, DISC) },
  [SHAPE.sights]: {
    reach: 1.6,
    draw(ctx, { tint }) {
      stroke(ctx, tint, 0.13, DISC);
      stroke(ctx, tint, 0.16, TICKS);
    },
  },
  [SHAPE.cone]: { reach: 1.2, draw: (ctx, { tint }) => fill(ctx, tint, CONE) },
  [SHAPE.cross]: { reach: 1.2, draw: (ctx, { tint }) => stroke(ctx, tint, 0.2, CROSS) },
  [SHAPE.house]: {
    reach: 1.2,
    draw(ctx, { tint, light, dark }) {
      fill(ctx, `${dark}40`, DISC);
      stroke(ctx, `${tint}80`, 0.04, DISC);
      fill(ctx, tint, WALLS);
      fill(ctx, `${light}66`, WALLS);
      stroke(ctx, dark, 0.06, ROOF);
      fill(ctx, tint, ROOF);
      fill(ctx, `${dark}cc`, DOOR);
    },
  },
  [SHAPE.tuft]: { reach: 1.2, draw: (ctx, { tint }) => stroke(ctx, tint, 0.2, TUFT) },
  [SHAPE.ripple]: { reach: 2, draw: (ctx, { tint }) => stroke(ctx, tint, 0.2, RIPPLE) },
  [SHAPE.fade]: {
    reach: 1.05,
    draw(ctx, { tint }) {
      const fade = ctx.createLinearGradient(-1, 0, 1, 0);
      fade.addColorStop(0, tint);
      fade.addColorStop(0.5, `${tint}50`);
      fade.addColorStop(1, `${tint}00`);
      ctx.fillStyle = fade;
      ctx.fillRect(-1, -1, 2, 2);
    },
  },
};
