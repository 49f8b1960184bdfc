import { discs, type Drawing, fill, mirrored, stroke } from "./drawing.ts";
import { SHAPE } from "./shape_ids.ts";

const DISC = discs([0, 0, 1]);
const DART = mirrored("M1.7 0Q.3 .45 -1.25 1.15Q-.75 .4 -.7 0");
const ARROW = mirrored("M1.85 0L.1 1L.35 .28L-1.7 .28L-1.7 0");
const FISH = mirrored("M1.7 0Q1.2 .72 .3 .62Q-.5 .5 -1 .13L-1.85 .72L-1.55 0");
const FISH_EYES = discs([1.05, 0.24, 0.11], [1.05, -0.24, 0.11]);
const BIRD = mirrored("M1.3 0L.65 .3L.4 .95L-.65 1.85L-.3 .35L-1.3 .4L-1.15 0");
const HEN = mirrored("M1.3 0Q1.3 .42 .8 .45Q.4 1.05 -.3 .95Q-.9 .8 -1 .35L-1.6 .45L-1.45 0");
const HEN_BEAK = mirrored("M1.8 0L1.2 .22L1.2 0");
const HEN_WINGS = mirrored("M.35 .45Q-.1 .3 -.7 .45");
const HEN_COMB = new Path2D("M.65 0L1.1 0");
const HOIK = mirrored("M1.9 0L.95 .55Q.5 1.7 -1.5 2.05Q-.45 1.25 -.55 .5L-1.9 .6L-1.35 0");
const HOIK_EYES = mirrored("M1.05 .12L.3 .22L.35 .62Z");
const STUBS = mirrored("M.3 .8Q0 1.4 -.7 1.35L-.5 .7ZM-.8 0L-1.35 .35L-1.2 0ZM.9 0V.25L1.38 0Z");
const WHITES = discs([0.45, 0.36, 0.26], [0.45, -0.36, 0.26]);
const PUPILS = discs([0.53, 0.34, 0.13], [0.53, -0.34, 0.13]);
const BACK = new Path2D("M-.15 .55Q-.5 0 -.15 -.55M-.5 .42Q-.76 0 -.5 -.42");
const SHARK = mirrored(
  "M1.75 0Q1.5 .42 .7 .48L-.1 1.2L.05 .45L-.6 .3L-.9 .5L-.85 .22L-1.25 .1L-1.85 .6L-1.6 0",
);
const SHARK_MARKS = mirrored("M.5 0L-.15 .13L-.4 0ZM1.3 .17L1.05 .2L1.08 .33Z");
const FALCON = mirrored(
  "M1.2 0L.95 .22L.6 .3L.7 .85Q.2 1.55 -.85 1.8L-.1 .85L-.25 .28L-1.35 .38L-1.45 0",
);
const FALCON_MARKS = mirrored("M1.1 0L.9 .18L.65 .2L.7 0ZM-1.05 0V.33L-1.22 .35V0Z");
const FOX = mirrored(
  "M1.85 0L1.25 .48L.75 .95L.78 .4Q.3 .75 -.2 .62Q-.55 .5 -.65 .16Q-1.2 .85 -1.9 0",
);
const FOX_TIP = mirrored("M-1.9 0Q-1.65 .3 -1.42 .4L-1.25 0");
const FOX_FACE = discs([1.75, 0, 0.1], [1.3, 0.15, 0.07], [1.3, -0.15, 0.07]);

/** A predator with a dark edge and dark markings, which reads on any floor. */
function hunter(reach: number, body: Path2D, rawChannels: Path2D, pale?: Path2D): Drawing {
  return {
    reach,
    draw(ctx, { tint, light, dark }) {
      stroke(ctx, dark, 0.18, body);
      fill(ctx, tint, body);
      fill(ctx, dark, rawChannels);
      if (pale) fill(ctx, light, pale);
    },
  };
}

/** The drawings of prey and predators, seen from above. */
export const CREATURES: Readonly<Record<number, Drawing>> = {
  [SHAPE.dart]: { reach: 2.1, draw: (ctx, { tint }) => fill(ctx, tint, DART) },
  [SHAPE.arrow]: { reach: 2.1, draw: (ctx, { tint }) => fill(ctx, tint, ARROW) },
  [SHAPE.bird]: { reach: 2.1, draw: (ctx, { tint }) => fill(ctx, tint, BIRD) },
  [SHAPE.fish]: {
    reach: 2.1,
    draw(ctx, { tint, dark }) {
      fill(ctx, tint, FISH);
      fill(ctx, dark, FISH_EYES);
    },
  },
  [SHAPE.hen]: {
    reach: 2.1,
    draw(ctx, { tint, light, dark }) {
      stroke(ctx, `${dark}99`, 0.2, HEN);
      fill(ctx, light, HEN_BEAK);
      fill(ctx, tint, HEN);
      stroke(ctx, `${dark}55`, 0.13, HEN_WINGS);
      stroke(ctx, `${dark}aa`, 0.22, HEN_COMB);
    },
  },
  [SHAPE.fast]: {
    reach: 1.9,
    draw(ctx, { tint, dark }) {
      // Any wider, and a predator would seem to shrink on turning large and slow.
      ctx.scale(0.75, 0.75);
      stroke(ctx, dark, 0.25, HOIK);
      fill(ctx, tint, HOIK);
      fill(ctx, dark, HOIK_EYES);
    },
  },
  [SHAPE.slow]: {
    reach: 1.65,
    draw(ctx, { tint, light, dark }) {
      fill(ctx, tint, STUBS);
      stroke(ctx, dark, 0.12, DISC);
      fill(ctx, tint, DISC);
      stroke(ctx, `${dark}55`, 0.09, BACK);
      fill(ctx, light, WHITES);
      fill(ctx, dark, PUPILS);
    },
  },
  [SHAPE.shark]: hunter(2.1, SHARK, SHARK_MARKS),
  [SHAPE.raptor]: hunter(2.1, FALCON, FALCON_MARKS),
  [SHAPE.fox]: hunter(2.15, FOX, FOX_FACE, FOX_TIP),
};
