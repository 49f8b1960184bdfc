/** What a player should head for or flee from, as seen from their creature or their cursor. */
import { capital } from "../kit/format.ts";
import { type OwnBody, ownBody } from "../play/creature_status.ts";
import type { Page } from "../play/page.ts";
import type { RenderState } from "../render/layers/render_state.ts";
import type { Bodies } from "../render/playback/bodies.ts";
import { shortest } from "../render/playback/wrap.ts";
import { bestFlock, type Offset, type Target } from "../sound/bearings.ts";

/** The units of an `Offset` in the view's shorter side. */
const UNITS = 8;
/** A predator within this many of its striking distances is a danger to a prey. */
const DANGER_STRIKES = 3;

/** The nearest prey to a predator, or predator to a prey. Its row is -1 if there is none. */
export function nearestRival(
  { playback: { pose, periods } }: RenderState,
  { kind, bodies, row: own }: OwnBody,
): { row: number; distance: number } {
  const { count, x, y, z, alpha } = kind === "prey" ? pose.predators : pose.prey;
  let [nearest, least] = [-1, Infinity];
  for (let row = 0; row < count; row++) {
    const squared = shortest(x[row] - bodies.x[own], periods.x) ** 2 +
      shortest(y[row] - bodies.y[own], periods.y) ** 2 +
      shortest(z[row] - bodies.z[own], periods.z) ** 2;
    if (squared >= least || alpha[row] < 1) continue;
    nearest = row;
    least = squared;
  }
  return { row: nearest, distance: Math.sqrt(least) };
}

/** Where a point of the world lies from the viewer, or null if it is behind the eye. */
type Locator = (x: number, y: number, z?: number) => Offset | null;

/** A creature can go across a wrapping edge, and a cursor cannot. */
function locatorOf({ play }: Page, frame: RenderState, own: OwnBody | null): Locator {
  const { camera, playback: { periods } } = frame;
  const unit = Math.min(camera.viewport.width, camera.viewport.height) / UNITS;
  const from = own &&
    { x: own.bodies.x[own.row], y: own.bodies.y[own.row], z: own.bodies.z[own.row] };
  const origin = from ? camera.toScreen(from) : play.aim.value ?? camera.toScreen(camera);
  const image = { ...camera.image };
  return (x, y, z = camera.level) => {
    if (from === null) camera.place(x, y, z);
    else {
      camera.project(
        image.x + shortest(x - from.x, periods.x),
        image.y + shortest(y - from.y, periods.y),
        image.z + shortest(z - from.z, periods.z),
      );
    }
    const offset = { x: (camera.px - origin.x) / unit, y: (camera.py - origin.y) / unit };
    return Number.isFinite(offset.x + offset.y) ? offset : null;
  };
}

function offsetsOf({ count, x, y, z }: Bodies, locate: Locator, except = -1): Offset[] {
  const offsets: Offset[] = [];
  for (let row = 0; row < count; row++) {
    const offset = row === except ? null : locate(x[row], y[row], z[row]);
    if (offset !== null) offsets.push(offset);
  }
  return offsets;
}

/** For a prey, a predator that is near. For a keeper, the nearest hunter. Otherwise a flock. */
export function targetOf(page: Page, frame: RenderState): Target | null {
  const { roster, playback: { pose: { prey, predators, tick } } } = frame;
  const own = ownBody(frame);
  const locate = locatorOf(page, frame, own);
  const name = capital(page.state.noun("predator"));
  if (page.play.game.side.value === "keepers") {
    const [nearest] = [...roster.pieces.values()].flatMap(({ kind, id, x, y, activeAt }) => {
      if (kind !== "predator") return [];
      if (tick < activeAt) return locate(x, y) ?? [];
      const row = predators.rowOf(id);
      return row < 0 ? [] : locate(predators.x[row], predators.y[row], predators.z[row]) ?? [];
    }).sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));
    return nearest ? { ...nearest, name } : null;
  }
  if (own?.kind !== "prey") return bestFlock(offsetsOf(prey, locate));
  const { row, distance } = nearestRival(frame, own);
  const near = distance < DANGER_STRIKES * (roster.arena.handling?.predator.strike ?? 0);
  const threat = near ? locate(predators.x[row], predators.y[row], predators.z[row]) : null;
  return threat ? { ...threat, name, danger: true } : bestFlock(offsetsOf(prey, locate, own.row));
}
