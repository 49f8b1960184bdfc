import { periodsOf, shortest } from "../playback/wrap.ts";
import { SHAPE } from "../theme/shape_ids.ts";
import { ownerColour, pieceRadius, type RenderState } from "./render_state.ts";
import type { WorldPath } from "./world_path.ts";

const CONE_SEGMENTS = 32;
/**
 * A cone is painted once in full and then to each of these shares of the world's shorter side, so
 * that one which reaches round the world is still plainly its predator's.
 */
const CONE_COATS = [Infinity, 0.4, 0.3, 0.2, 0.1];
/** With more predators than this, only the viewer's own show their cones. */
const MAX_CONES = 6;

/** Adds what each predator sees, if the model says. */
export function addCones(path: WorldPath, state: RenderState): void {
  const { camera, roster, theme, me, playback: { pose: { predators } } } = state;
  const { space, look: { cone } } = roster.arena;
  if (cone === undefined) return;
  const { image } = camera;
  // Round a periodic world, nothing is further off than half way.
  const share = space.periodic ? 0.5 : 1;
  const strength = 0.045 / Math.sqrt(Math.min(MAX_CONES, predators.count));
  for (let row = 0; row < predators.count; row++) {
    if (predators.count > MAX_CONES && predators.owner[row] !== me) continue;
    camera.placeBody(predators, row);
    const heading = Math.atan2(predators.vy[row], predators.vx[row]);
    const colour = ownerColour(roster, predators.owner[row], theme.colours.predator);
    for (const coat of CONE_COATS) {
      const radius = Math.min(cone.radius, coat * Math.min(space.width, space.height));
      path.from(image.x, image.y, image.z);
      for (let corner = 0; corner <= CONE_SEGMENTS; corner++) {
        const angle = heading + cone.angle * (corner / CONE_SEGMENTS - 0.5);
        const dx = Math.cos(angle);
        const dy = Math.sin(angle);
        const edge = share * Math.min(space.width / Math.abs(dx), space.height / Math.abs(dy));
        const reach = Math.min(radius, edge);
        path.to(image.x + reach * dx, image.y + reach * dy, image.z);
      }
      path.fill(colour, strength * predators.alpha[row]);
    }
  }
}

/**
 * Adds a line from each predator to the prey that it chases, or the point that it heads for. A
 * crowd's lines would hide the flock, so there only the viewer's own predators have one.
 */
export function addTargets(path: WorldPath, state: RenderState): void {
  const { camera, roster, theme, me, playback: { pose: { prey, predators } } } = state;
  const { target, aiming, aimX, aimY } = predators.rawChannels;
  if (!target && !aiming) return;
  const { image } = camera;
  const { sprites } = path;
  const period = periodsOf(roster.arena.space);
  const around = 2 * pieceRadius(state, "prey") + 3;
  for (let row = 0; row < predators.count; row++) {
    if (roster.arena.scoped && predators.owner[row] !== me) continue;
    const chased = target && target[row] > 0 ? prey.rowOf(target[row] - 1) : -1;
    const aims = aiming && aimX && aimY && aiming[row] > 0;
    // One that has just been caught is fading in somewhere else.
    if (chased < 0 ? !aims : prey.alpha[chased] < 1) continue;
    camera.placeBody(predators, row);
    const x = image.x + shortest((chased < 0 ? aimX![row] : prey.x[chased]) - image.x, period.x);
    const y = image.y + shortest((chased < 0 ? aimY![row] : prey.y[chased]) - image.y, period.y);
    const z = image.z + (chased < 0 ? 0 : shortest(prey.z[chased] - image.z, period.z));
    const colour = theme.legible(ownerColour(roster, predators.owner[row], theme.colours.predator));
    const alpha = predators.alpha[row];
    path.from(image.x, image.y, image.z).to(x, y, z).stroke(1.5, colour, 0.6 * alpha);
    camera.project(x, y, z);
    if (!(camera.gain > 0)) continue;
    const shape = chased < 0 ? SHAPE.cross : SHAPE.sights;
    sprites.spot(shape, camera.px, camera.py, around * camera.gain, colour, alpha);
  }
}
