import type { Rect } from "../../../shared/protocol/tiling.ts";

/** The server takes ten views a second. */
const INTERVAL_MS = 110;
/** The margin on every side, as a share of the view's longer side. */
const MARGIN = 0.08;
/** How far ahead of a pan to ask: enough for the round trip, the buffer and the fade. */
const LEAD_MS = 600;
const SPEED_MEMORY_MS = 80;
/** A change smaller than this share of the margin is not worth a message. */
const TOLERANCE = 0.25;

/** Decides which part of a tiled world to ask for, so that it arrives before it is on screen. */
export class ViewPlanner {
  #sent: Rect | null = null;
  #sentAt = -Infinity;
  #last: { x: number; y: number; time: number } | null = null;
  #vx = 0;
  #vy = 0;

  /**
   * Call at every display frame. Returns the view to name, or null if there is none to send yet.
   * @param least The least margin, in world units: how far an agent flies while it fades in.
   */
  plan(visible: Rect, least: number, now: number): Rect | null {
    const { width, height } = visible;
    this.#measureSpeed(visible, now);
    if (now - this.#sentAt < INTERVAL_MS) return null;
    const margin = Math.max(least, MARGIN * Math.max(width, height));
    const leadX = Math.max(-width, Math.min(width, this.#vx * LEAD_MS));
    const leadY = Math.max(-height, Math.min(height, this.#vy * LEAD_MS));
    const wanted = {
      x: visible.x - margin + Math.min(0, leadX),
      y: visible.y - margin + Math.min(0, leadY),
      width: width + 2 * margin + Math.abs(leadX),
      height: height + 2 * margin + Math.abs(leadY),
    };
    if (this.#sent !== null && farthestEdge(this.#sent, wanted) < TOLERANCE * margin) return null;
    this.#sentAt = now;
    return this.#sent = wanted;
  }

  #measureSpeed({ x, y, width, height }: Rect, time: number): void {
    const last = this.#last;
    const middle = this.#last = { x: x + width / 2, y: y + height / 2, time };
    if (last === null || time <= last.time) return;
    const elapsed = time - last.time;
    const dx = middle.x - last.x;
    const dy = middle.y - last.y;
    // A leap, as from the minimap, says nothing about where the view goes next.
    const leapt = Math.abs(dx) > width || Math.abs(dy) > height;
    const share = elapsed / (elapsed + SPEED_MEMORY_MS);
    this.#vx = leapt ? 0 : this.#vx + share * (dx / elapsed - this.#vx);
    this.#vy = leapt ? 0 : this.#vy + share * (dy / elapsed - this.#vy);
  }
}

function farthestEdge(a: Rect, b: Rect): number {
  return Math.max(
    Math.abs(a.x - b.x),
    Math.abs(a.y - b.y),
    Math.abs(a.x + a.width - b.x - b.width),
    Math.abs(a.y + a.height - b.y - b.height),
  );
}
