import type { Sprites } from "../backend/sprites.ts";
import type { WorldPoint } from "../camera/camera.ts";
import { COLOURS } from "../theme/palette.ts";
import { SHAPE } from "../theme/shape_ids.ts";
import { ownerColour, type RenderState } from "./render_state.ts";

const MAX_FLASHES = 192;
const FLASH_MS = 650;
const SPARKS = 7;

/** A brief mark at a world point. */
export interface Flash extends WorldPoint {
  kind: "capture" | "placed" | "refused";
  colour: number;
  /** The viewer's points that it shows: those of its predator's captures in quick succession. */
  points: number;
  predator: number;
  startedAt: number;
}

/** How far through its life a flash is. It is over at 1. */
export function progress(flash: Flash, now: number): number {
  return Math.max(0, now - flash.startedAt) / FLASH_MS;
}

/** The flashes on show, in a fixed pool in which the newest replaces the oldest. */
export class Flashes {
  readonly all: readonly Flash[] = Array.from({ length: MAX_FLASHES }, () => (
    { kind: "capture", x: 0, y: 0, z: 0, colour: 0, points: 0, predator: 0, startedAt: -Infinity }
  ));
  #next = 0;

  start(kind: Flash["kind"], { x, y, z }: WorldPoint, colour: number, now: number): Flash {
    const flash = this.all[this.#next++ % MAX_FLASHES];
    flash.kind = kind;
    flash.x = x;
    flash.y = y;
    flash.z = z;
    flash.colour = colour;
    flash.points = 0;
    flash.startedAt = now;
    return flash;
  }

  /** Starts a flash for each capture in the viewport that playback has just passed. */
  noteCaptures({ camera, roster, theme, playback, me, now }: RenderState): void {
    const { captures } = playback.pose;
    for (let row = 0; row < captures.count; row++) {
      camera.place(captures.x[row], captures.y[row], captures.z[row]);
      if (!camera.shows(camera.px, camera.py, 0)) continue;
      const predator = captures.actor[row];
      const owner = roster.pieces.get(predator)?.owner ?? null;
      const flash = this.start(
        "capture",
        camera.image,
        ownerColour(roster, owner, theme.colours.predator),
        now,
      );
      if (owner === null || owner !== me) continue;
      const earlier = this.all.find((other) =>
        other.points > 0 && other.predator === predator && progress(other, now) < 1
      );
      flash.predator = predator;
      flash.points = 1 + (earlier?.points ?? 0);
      if (earlier !== undefined) earlier.points = 0;
    }
  }

  addTo(sprites: Sprites, { camera, roster, style, theme, now }: RenderState): void {
    const burst = Math.min(52, Math.max(6, 9 * roster.arena.look.preyRadius * camera.scale + 4));
    for (const flash of this.all) {
      const age = progress(flash, now);
      if (age >= 1) continue;
      const { kind, colour } = flash;
      camera.place(flash.x, flash.y, flash.z);
      const { px: x, py: y } = camera;
      if (!camera.shows(x, y, burst)) continue;
      const life = 1 - age;
      if (kind === "refused") {
        sprites.line(x - 8, y - 8, x + 8, y + 8, 3, colour, life);
        sprites.line(x - 8, y + 8, x + 8, y - 8, 3, colour, life);
        continue;
      }
      const spread = style.calm ? 0.5 : 1 - life * life * life;
      const radius = (kind === "placed" ? Math.max(36, burst) : burst) * (0.15 + 0.85 * spread);
      sprites.spot(SHAPE.ring, x, y, radius, colour, life * life);
      if (kind === "placed" || style.calm) continue;
      sprites.spot(SHAPE.glow, x, y, 0.8 * burst, COLOURS.white, life ** 5);
      for (let spark = 0; spark < SPARKS; spark++) {
        const angle = flash.x + (2 * Math.PI * spark) / SPARKS;
        const dx = Math.cos(angle);
        const dy = Math.sin(angle);
        const out = radius * (spark % 2 === 0 ? 1.2 : 0.8);
        const length = 0.14 * burst * life;
        sprites.add(
          SHAPE.bar,
          x + out * dx,
          y + out * dy,
          dx,
          dy,
          length,
          0.8,
          theme.colours.prey,
          life,
        );
      }
    }
  }
}
