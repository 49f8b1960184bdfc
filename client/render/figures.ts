import type { Piece } from "../../shared/rules/placement.ts";
import { WILD } from "./bodies.ts";
import { COLOURS, headingColour } from "./palette.ts";
import { boost, ownerColour, type Picture, pieceRadius } from "./picture.ts";
import { HISTORY_TICKS } from "./playback.ts";
import { SHAPE, type Sprites } from "./sprites.ts";
import { FADE_TICKS } from "./track.ts";
import { addTrail, segmentTicks } from "./trails.ts";

/** A trail that would be shorter than this many pixels is left out. */
const SHORTEST_TRAIL = 14;
/** Radians of a wing beat per tick. */
const BEAT = 0.42;

/** Whether a piece is a predator that playback has yet to see hatch. */
export function isEgg(piece: Piece, { playback: { pose } }: Picture): boolean {
  return piece.kind === "predator" && !piece.born && pose.tick < piece.activeAt + FADE_TICKS &&
    pose.predators.rowOf(piece.id) < 0;
}

/** Adds every body and piece on the stage, back to front. */
export function addFigures(sprites: Sprites, picture: Picture): void {
  const { camera, roster, style } = picture;
  const trail = HISTORY_TICKS * roster.arena.space.maxStep * camera.scale;
  if (style.trails && trail >= SHORTEST_TRAIL) {
    addTrails(sprites, picture, "prey", trail);
    addTrails(sprites, picture, "predators", trail);
  }
  addObstacles(sprites, picture);
  addPrey(sprites, picture);
  addPredators(sprites, picture);
  addPieces(sprites, picture);
}

function addTrails(
  sprites: Sprites,
  picture: Picture,
  layer: "prey" | "predators",
  length: number,
): void {
  const { camera, roster, style } = picture;
  const { count, x, y, vx, vy, size, alpha, owner } = picture.playback.pose[layer];
  const stroke = { segment: segmentTicks(count), width: 1, colour: 0, alpha: 1 };
  const extra = boost(picture, layer === "prey" ? "prey" : "predator");
  for (let row = 0; row < count; row++) {
    const screenX = camera.screenX(x[row], y[row]);
    if (!camera.shows(screenX, camera.screenY(x[row], y[row]), length)) continue;
    let colour: number = COLOURS.preyTrail;
    if (layer === "predators") colour = ownerColour(roster, owner[row]);
    else if (style.headings) {
      const speed = Math.sqrt(vx[row] * vx[row] + vy[row] * vy[row]) || 1;
      colour = headingColour(vx[row] / speed, vy[row] / speed);
    }
    stroke.colour = colour;
    stroke.width = (size[row] * camera.scale + extra) * 0.55;
    stroke.alpha = alpha[row] * (layer === "prey" ? 0.55 : 0.65);
    addTrail(sprites, picture, layer, row, stroke);
  }
}

function addPrey(sprites: Sprites, picture: Picture): void {
  const { camera, style, playback: { pose } } = picture;
  const { count, id, x, y, vx, vy, size, alpha } = pose.prey;
  const { cos, sin, scale } = camera;
  const extra = boost(picture, "prey");
  for (let row = 0; row < count; row++) {
    const screenX = camera.screenX(x[row], y[row]);
    const screenY = camera.screenY(x[row], y[row]);
    const radius = size[row] * scale + extra;
    if (!camera.shows(screenX, screenY, 2 * radius)) continue;
    const speed = Math.sqrt(vx[row] * vx[row] + vy[row] * vy[row]);
    const dx = speed > 0 ? vx[row] / speed : 1;
    const dy = speed > 0 ? vy[row] / speed : 0;
    const span = style.calm
      ? radius
      : radius * (0.95 + 0.16 * Math.sin(BEAT * pose.tick + id[row]));
    const colour = style.headings ? headingColour(dx, dy) : COLOURS.prey;
    const alongX = cos * dx - sin * dy;
    const alongY = sin * dx + cos * dy;
    sprites.add(SHAPE.prey, screenX, screenY, alongX, alongY, radius, span, colour, alpha[row]);
  }
}

function addPredators(sprites: Sprites, picture: Picture): void {
  const { camera, roster, style, me, playback: { pose } } = picture;
  const { count, id, x, y, vx, vy, size, slow, alpha, owner } = pose.predators;
  const { cos, sin, scale } = camera;
  const extra = boost(picture, "predator");
  for (let row = 0; row < count; row++) {
    const screenX = camera.screenX(x[row], y[row]);
    const screenY = camera.screenY(x[row], y[row]);
    // Players' predators stay easy to find among a thousand wild ones.
    const radius = Math.max(size[row] * scale + extra, owner[row] === WILD ? 0 : 6);
    if (!camera.shows(screenX, screenY, 4.5 * radius)) continue;
    const speed = Math.sqrt(vx[row] * vx[row] + vy[row] * vy[row]);
    const dx = speed > 0 ? (cos * vx[row] - sin * vy[row]) / speed : 1;
    const dy = speed > 0 ? (sin * vx[row] + cos * vy[row]) / speed : 0;
    const colour = ownerColour(roster, owner[row]);
    const fast = slow[row] === 0;
    const beat = style.calm ? 0 : Math.sin((fast ? 0.8 : 0.3) * BEAT * pose.tick + id[row]);
    const span = radius * (fast ? 0.92 + 0.12 * beat : 1 + 0.04 * beat);
    sprites.spot(
      SHAPE.glow,
      screenX,
      screenY,
      radius * (fast ? 3.8 : 2.8),
      colour,
      0.45 * alpha[row],
    );
    if (owner[row] === me) {
      const around = radius * (fast ? 2 : 1.6) + 2;
      sprites.spot(SHAPE.ring, screenX, screenY, around, COLOURS.white, 0.7 * alpha[row]);
    }
    const shape = fast ? SHAPE.fast : SHAPE.slow;
    sprites.add(shape, screenX, screenY, dx, dy, radius, span, colour, alpha[row]);
  }
}

function addObstacles(sprites: Sprites, picture: Picture): void {
  const { camera, roster } = picture;
  const { count, id, x, y, size, alpha, owner } = picture.playback.pose.obstacles;
  const extra = boost(picture, "obstacle");
  for (let row = 0; row < count; row++) {
    const screenX = camera.screenX(x[row], y[row]);
    const screenY = camera.screenY(x[row], y[row]);
    const radius = size[row] * camera.scale + extra;
    if (!camera.shows(screenX, screenY, radius) || roster.pieces.has(id[row])) continue;
    const colour = ownerColour(roster, owner[row], COLOURS.rock);
    sprites.spot(SHAPE.obstacle, screenX, screenY, radius, colour, alpha[row]);
  }
}

/** Eggs and players' obstacles come from the roster, which has them before playback does. */
function addPieces(sprites: Sprites, picture: Picture): void {
  const { camera, roster, style, now } = picture;
  const eggRadius = pieceRadius(picture, "predator");
  const obstacleRadius = pieceRadius(picture, "obstacle");
  const add = (egg: boolean, x: number, y: number, owner: number | null, alpha: number) => {
    const screenX = camera.screenX(x, y);
    const screenY = camera.screenY(x, y);
    const radius = egg ? eggRadius : obstacleRadius;
    if (!camera.shows(screenX, screenY, 4 * radius)) return;
    const colour = ownerColour(roster, owner, COLOURS.white);
    const tilt = egg && !style.calm ? 0.3 * Math.sin(now / 45) : 0;
    const shape = egg ? SHAPE.egg : SHAPE.obstacle;
    sprites.spot(SHAPE.glow, screenX, screenY, radius * (egg ? 4 : 2.4), colour, 0.35 * alpha);
    sprites.add(
      shape,
      screenX,
      screenY,
      Math.cos(tilt),
      Math.sin(tilt),
      radius,
      radius,
      colour,
      alpha,
    );
  };
  for (const piece of roster.pieces.values()) {
    const egg = isEgg(piece, picture);
    if (egg || piece.kind === "obstacle") add(egg, piece.x, piece.y, piece.owner, 1);
  }
  for (const { kind, x, y } of picture.drafts) add(kind === "predator", x, y, picture.me, 0.9);
}
