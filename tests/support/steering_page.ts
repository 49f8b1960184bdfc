/** For tests that steer a creature in a tab. A `way` is a unit vector on the screen. */
import { eventually, until } from "./browser.ts";

/** The point of a tab that lies some way from the viewer's own creature. */
export function besideCreature(page, way) {
  return until(page, ({ x, y }) => {
    const { camera, marker, element } = hoik.renderer;
    if (marker === null) return null;
    const [own, { left, top }] = [
      camera.toScreen(marker.position),
      element.getBoundingClientRect(),
    ];
    return { x: left + own.x + 100 * x, y: top + own.y + 100 * y };
  }, way);
}

/** A creature's place and velocity as a tab draws it, or null. */
export function drawnAt(page, creature) {
  return page.evaluate(({ kind, id }) => {
    const bodies = hoik.renderer.playback.pose[kind === "prey" ? "prey" : "predators"];
    const row = bodies.rowOf(id);
    const { x, y, vx, vy } = bodies;
    return row < 0 ? null : { x: x[row], y: y[row], vx: vx[row], vy: vy[row] };
  }, creature);
}

/**
 * Waits until the `watcher` tab has seen a creature of a flat world go one way on the `pilot` tab's
 * screen at several looks in a row, which one that only turns through that way does not.
 *
 * @param steer Called before each look.
 */
export async function untilHeading(way, creature, { pilot, watcher, steer }) {
  const wish = await pilot.evaluate(
    ({ x, y }) => hoik.renderer.camera.worldDirection(x, y, 0),
    way,
  );
  let looks = 0;
  await eventually(async () => {
    await steer?.();
    const { vx = 0, vy = 0 } = await drawnAt(watcher, creature) ?? {};
    looks = vx * wish.x + vy * wish.y > 0.9 * Math.hypot(vx, vy) ? looks + 1 : 0;
    return looks >= 4;
  }, `the ${creature.kind} goes ${JSON.stringify(way)}`);
}
