import type { ArenaInfo } from "../../shared/protocol/messages.ts";
import type { Roster } from "../../shared/protocol/roster.ts";
import type { ArenaClient } from "../net/client.ts";
import { Emitter } from "../net/emitter.ts";
import { Camera } from "./camera.ts";
import { addFigures } from "./figures.ts";
import { Flashes } from "./flashes.ts";
import { addFloor } from "./floor.ts";
import { drawGhost, type Ghost } from "./ghost.ts";
import { drawLabels } from "./labels.ts";
import type { Draft, Picture, Style } from "./picture.ts";
import { Playback } from "./playback.ts";
import type { Spotlight } from "./spotlight.ts";
import { Sprites } from "./sprites.ts";
import { Surface } from "./surface.ts";
import { FADE_TICKS } from "./track.ts";
import { ViewPlanner } from "./view_planner.ts";

const FOLLOW_MS = 140;

/** Whether an arena is cut into tiles, so that a client must say what it is looking at. */
export function isTiled({ levels: [{ columns, rows }] }: ArenaInfo): boolean {
  return columns * rows > 1;
}

/**
 * Shows a client's arena in an element, at the display's own rate. Its `frame` event comes once
 * the camera and the pose are set and before they are drawn.
 */
export class Stage extends Emitter<{ frame: Picture }> {
  readonly element: HTMLElement = document.createElement("div");
  readonly camera: Camera = new Camera();
  readonly playback: Playback = new Playback();
  readonly flashes: Flashes = new Flashes();
  readonly surface: Surface = new Surface(this.element);
  readonly drafts: Set<Draft> = new Set();
  style: Style = { trails: true, headings: false, names: true, calm: false };
  ghost: Ghost | null = null;
  spotlight: Spotlight | null = null;
  /** Whether the camera keeps the spotlit agent in the middle. */
  following = false;

  readonly #client: ArenaClient;
  readonly #sprites = new Sprites();
  readonly #planner = new ViewPlanner();
  #world = "";
  #paused = false;
  #drawnAt = 0;

  constructor(client: ArenaClient) {
    super();
    this.#client = client;
    client.on("roster", (roster) => {
      this.#open(roster);
      this.#notePause(roster);
    });
    client.on("frame", (scene) => this.playback.push(scene, client.roster!, performance.now()));
    new ResizeObserver(() => {
      this.#measure();
      this.#draw(this.#drawnAt);
    }).observe(this.element);
    const loop = (now: number) => {
      requestAnimationFrame(loop);
      this.#draw(now);
    };
    requestAnimationFrame(loop);
  }

  /** The style sheet pads the element by as much as the controls cover. */
  #measure(): void {
    const { width, height } = this.element.getBoundingClientRect();
    const { paddingTop, paddingBottom } = getComputedStyle(this.element);
    const top = parseFloat(paddingTop) || 0;
    this.camera.resize({ width, height, top, bottom: parseFloat(paddingBottom) || 0 });
  }

  /** Resets the camera for a world of another shape, and not for a restart of the same one. */
  #open({ arena }: Roster): void {
    const { width, height } = arena.space;
    const world = `${width} ${height} ${isTiled(arena)}`;
    if (world === this.#world) return;
    this.#world = world;
    this.#measure();
    this.camera.open(width, height, arena.look.preyRadius, isTiled(arena));
    this.#nameView(arena, performance.now());
  }

  /** Plays the last frame again at a pause, so that no body stays half faded throughout it. */
  #notePause(roster: Roster): void {
    const { scene } = this.#client;
    const stopped = roster.arena.paused && !this.#paused;
    this.#paused = roster.arena.paused;
    if (stopped && scene?.tick === this.playback.clock.latest) {
      this.playback.push(scene, roster, performance.now());
    }
  }

  #nameView(arena: ArenaInfo, now: number): void {
    if (!isTiled(arena)) return;
    const view = this.#planner.plan(this.camera.visible(), FADE_TICKS * arena.space.maxStep, now);
    if (view !== null) this.#client.setView(view);
  }

  #moveCamera(elapsed: number): void {
    const { camera } = this;
    camera.glide(this.style.calm ? Infinity : elapsed);
    const target = this.following ? this.spotlight?.position(this.playback.pose) : null;
    if (!target) return;
    const { x, y } = camera.toScreen(target);
    const cut = this.style.calm && !camera.shows(x, y, 0);
    const share = cut ? 1 : 1 - Math.exp(-elapsed / FOLLOW_MS);
    camera.moveTo(
      camera.x + share * (target.x - camera.x),
      camera.y + share * (target.y - camera.y),
    );
  }

  #draw(now: number): void {
    const { camera, playback, surface, flashes, style, drafts } = this;
    const { roster, seat } = this.#client;
    const elapsed = Math.max(0, now - this.#drawnAt);
    this.#drawnAt = now;
    if (roster === null) return;
    playback.advance(now);
    this.#moveCamera(elapsed);
    this.#nameView(roster.arena, now);
    const picture = { now, camera, playback, roster, style, drafts, me: seat?.id ?? null };
    this.emit("frame", picture);

    const sprites = this.#sprites;
    sprites.count = 0;
    const floor = addFloor(sprites, picture);
    addFigures(sprites, picture);
    flashes.noteCaptures(picture);
    flashes.addTo(sprites, picture);
    surface.prepare(camera.viewport.width, camera.viewport.height);
    surface.painter.paint(floor, sprites, surface.ratio);
    drawLabels(surface.pen, picture, flashes);
    this.spotlight?.draw(surface.pen, picture);
    if (this.ghost !== null) drawGhost(surface.pen, picture, this.ghost);
  }
}
