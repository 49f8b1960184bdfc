/** Fingers that stay down on a tab, as Playwright's own taps do not. */
export async function fingersOn(page) {
  const session = await page.context().newCDPSession(page);
  const down = new Map();
  const send = (type, touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  return {
    /** Puts a finger down at a point, or moves it there. */
    hold({ x, y }, id = 0) {
      const type = down.has(id) ? "touchMove" : "touchStart";
      down.set(id, { x, y, id });
      return send(type, [...down.values()]);
    },
    /**
     * Moves the first finger to a point, from the middle of the tab if it is not down. A point
     * beside a creature may be on a button or off the screen, and a touch begun there never steers.
     */
    async steer(point) {
      const { width, height } = page.viewportSize();
      if (!down.has(0)) await this.hold({ x: width / 2, y: height / 2 });
      await this.hold(point);
    },
    lift(id = 0) {
      const point = down.get(id);
      down.delete(id);
      return send("touchEnd", [point]);
    },
  };
}

/**
 * Where on the tab a player would hold a finger to reach the nearest prey: on the way from their own
 * creature to it, and clear of the buttons. Null while they have no creature.
 */
export function towardsPrey(page) {
  return page.evaluate(() => {
    const { camera, marker, element, playback: { pose: { prey } } } = hoik.renderer;
    if (marker === null) return null;
    const own = camera.toScreen(marker.position);
    let best = { distance: Infinity };
    for (let row = 0; row < prey.count; row++) {
      if (marker.kind === "prey" && row === marker.row) continue;
      camera.placeBody(prey, row);
      const [dx, dy] = [camera.px - own.x, camera.py - own.y];
      if (Math.hypot(dx, dy) < best.distance) best = { dx, dy, distance: Math.hypot(dx, dy) };
    }
    const { left, top, width, height } = element.getBoundingClientRect();
    const along = (from, by, side) =>
      Math.max(1, Math.min(side - 1, from + (70 * by) / best.distance));
    return best.distance > 0 && best.distance < Infinity
      ? { x: left + along(own.x, best.dx, width), y: top + along(own.y, best.dy, height) }
      : null;
  });
}
