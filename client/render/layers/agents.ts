import { TICKS_PER_SECOND } from "../../../shared/engine/clock.ts";
import type { Sprites } from "../backend/sprites.ts";
import { WILD } from "../playback/bodies.ts";
import { HISTORY_TICKS } from "../playback/playback.ts";
import { COLOURS } from "../theme/palette.ts";
import { SHAPE } from "../theme/shape_ids.ts";
import { addDropLine, addShadows } from "./depth_cues.ts";
import { addEggs, addObstacles } from "./pieces.ts";
import { addPlayersPrey } from "./players_prey.ts";
import { addCones, addTargets } from "./predator_cues.ts";
import { boost, isOverfull, ownerColour, type RenderState } from "./render_state.ts";
import { addTrail, segmentTicks } from "./trails.ts";
import type { WorldPath } from "./world_path.ts";

/** A trail that would be shorter than this many pixels is left out. */
const SHORTEST_TRAIL = 14;
/** Seen in depth, the trails of more prey than this would be a fog. */
const MOST_DEEP_TRAILS = 1000;
/** Radians of a wing beat per tick. */
const BEAT = 0.42;
/** A body seen end on keeps this share of its length. */
const END_ON = 0.45;
/** The opacity of prey that a predator cannot see. */
export const HIDDEN_ALPHA = 0.3;

/** Adds every body and piece in the viewport, back to front. */
export function addAgents(path: WorldPath, state: RenderState): void {
  const { camera, roster: { arena }, style, playback: { pose } } = state;
  const { sprites } = path;
  const solid = camera.bounds.depth > 0;
  const steps = (HISTORY_TICKS * arena.stepsPerSecond) / TICKS_PER_SECOND;
  const trail = steps * arena.space.maxStep * camera.scale;
  if (solid) addShadows(path, state);
  addCones(path, state);
  if (style.trails && trail >= SHORTEST_TRAIL) {
    if (!solid || pose.prey.count <= MOST_DEEP_TRAILS) addTrails(sprites, state, "prey", trail);
    addTrails(sprites, state, "predators", trail);
  }
  addObstacles(path, state);
  addPrey(sprites, state);
  addPlayersPrey(sprites, state);
  addTargets(path, state);
  addPredators(path, state);
  addEggs(path, state);
}

/** The colour of a prey as the viewer has chosen, or `plain`. */
function preyColour({ style, theme, playback }: RenderState, row: number, plain: number): number {
  const { vx, vy, vz, rawChannels: { group } } = playback.pose.prey;
  if (style.colourBy === "group" && group) return theme.groupColour(group[row]);
  if (style.colourBy !== "heading") return plain;
  const speed = Math.sqrt(vx[row] * vx[row] + vy[row] * vy[row] + vz[row] * vz[row]) || 1;
  return theme.headingColour(vx[row] / speed, vy[row] / speed);
}

function predatorColour({ roster, theme, playback }: RenderState, row: number): number {
  const { owner, rawChannels: { group } } = playback.pose.predators;
  const wild = (group && theme.style.predatorGroups?.[group[row]]?.colour) ??
    theme.colours.predator;
  return ownerColour(roster, owner[row], wild);
}

function addTrails(
  sprites: Sprites,
  state: RenderState,
  layer: "prey" | "predators",
  length: number,
): void {
  const { camera, theme: { colours } } = state;
  const bodies = state.playback.pose[layer];
  const { count, size, alpha } = bodies;
  const stroke = { segment: segmentTicks(count), width: 1, colour: 0, alpha: 1 };
  const extra = boost(state, layer === "prey" ? "prey" : "predator");
  const strength = layer === "predators" ? 0.65 : colours.trail === undefined ? 0.3 : 0.55;
  for (let row = 0; row < count; row++) {
    camera.placeBody(bodies, row);
    if (!camera.shows(camera.px, camera.py, length)) continue;
    stroke.colour = layer === "prey"
      ? preyColour(state, row, colours.trail ?? colours.prey)
      : predatorColour(state, row);
    stroke.width = (size[row] * camera.scale + extra) * camera.gain * 0.55;
    stroke.alpha = alpha[row] * strength * camera.clarity;
    addTrail(sprites, state, layer, row, stroke);
  }
}

function addPrey(sprites: Sprites, state: RenderState): void {
  const { camera, style, theme, playback: { pose } } = state;
  const { count, id, size, alpha, rawChannels: { alarm, hidden, isolated } } = pose.prey;
  const extra = boost(state, "prey");
  const beat = style.calm ? 0 : theme.beat;
  for (let row = 0; row < count; row++) {
    camera.placeBody(pose.prey, row);
    const { px, py, dx, dy } = camera;
    let radius = (size[row] * camera.scale + extra) * camera.gain;
    if (!camera.shows(px, py, 2 * radius)) continue;
    let colour = preyColour(state, row, theme.colours.prey);
    let opacity = alpha[row] * camera.clarity;
    if (alarm && alarm[row] > 0) {
      colour = theme.alarmed(colour, alarm[row]);
      radius *= 1 + 0.15 * alarm[row];
      opacity += (alpha[row] - opacity) * Math.min(1, 2 * alarm[row]);
    }
    if (hidden && hidden[row] > 0) opacity *= HIDDEN_ALPHA;
    if (isolated && isolated[row] > 0) {
      sprites.spot(SHAPE.ring, px, py, 2.2 * radius, COLOURS.isolated, 0.8 * opacity);
    }
    const span = radius * (1 + beat * (Math.sin(BEAT * pose.tick + id[row]) - 0.3));
    const length = radius * Math.max(END_ON, camera.along);
    sprites.add(theme.prey, px, py, dx, dy, length, span, colour, opacity);
  }
}

function addPredators(path: WorldPath, state: RenderState): void {
  const { camera, style, theme, me, playback: { pose } } = state;
  const { count, id, size, alpha, owner, rawChannels: { slow } } = pose.predators;
  const { sprites } = path;
  const extra = boost(state, "predator");
  const owned = isOverfull(state) ? 2 : 6;
  for (let row = 0; row < count; row++) {
    camera.placeBody(pose.predators, row);
    const { px, py, dx, dy } = camera;
    // Players' predators stay easy to find among a thousand wild ones.
    const least = owner[row] === WILD ? 0 : owned;
    const radius = Math.max((size[row] * camera.scale + extra) * camera.gain, least);
    if (!camera.shows(px, py, 4.5 * radius)) continue;
    const length = radius * Math.max(1.5 * END_ON, camera.along);
    const colour = predatorColour(state, row);
    const fast = !slow || slow[row] === 0;
    const beat = style.calm ? 0 : Math.sin((fast ? 0.8 : 0.3) * BEAT * pose.tick + id[row]);
    const span = radius * (fast ? 0.92 + 0.12 * beat : 1 + 0.04 * beat);
    if (camera.bounds.depth > 0) addDropLine(path, theme.legible(colour), alpha[row]);
    sprites.spot(SHAPE.glow, px, py, radius * (fast ? 3.8 : 2.8), colour, 0.45 * alpha[row]);
    if (owner[row] === me) {
      sprites.spot(SHAPE.ring, px, py, radius * (fast ? 2 : 1.6) + 2, theme.ink, 0.7 * alpha[row]);
    }
    const shape = fast ? theme.predator : SHAPE.slow;
    sprites.add(shape, px, py, dx, dy, length, span, colour, alpha[row]);
  }
}
