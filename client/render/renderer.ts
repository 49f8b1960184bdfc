import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import type { Vector } from "../../shared/engine/vector.ts";
import type { ArenaInfo } from "../../shared/protocol/messages.ts";
import type { Roster } from "../../shared/protocol/roster.ts";
import type { Scene } from "../../shared/protocol/scene.ts";
import type { Rect } from "../../shared/protocol/tiling.ts";
import { Emitter } from "../net/emitter.ts";
import type { Background } from "./backend/painter.ts";
import { Sprites } from "./backend/sprites.ts";
import { Surface } from "./backend/surface.ts";
import { type Camera, rectBetween, type WorldPoint } from "./camera/camera.ts";
import { FlatCamera } from "./camera/flat_camera.ts";
import { OrbitCamera } from "./camera/orbit_camera.ts";
import { ViewPlanner } from "./camera/view_planner.ts";
import { addAgents } from "./layers/agents.ts";
import { addLanding } from "./layers/depth_cues.ts";
import { Flashes } from "./layers/flashes.ts";
import { addFloor } from "./layers/floor.ts";
import { drawGhost, type Ghost } from "./layers/ghost.ts";
import type { InspectionOverlay } from "./layers/inspection_overlay.ts";
import { drawLabels } from "./layers/labels.ts";
import { drawMarker, type Marker } from "./layers/own_marker.ts";
import type { DrawOptions, PendingPiece, RenderState } from "./layers/render_state.ts";
import { WorldPath } from "./layers/world_path.ts";
import type { FrameSource } from "./playback/frame_source.ts";
import { Playback, speedOf } from "./playback/playback.ts";
import { FADE_TICKS } from "./playback/track.ts";
import { repeatAcrossEdges } from "./playback/wrap.ts";
import type { Theme } from "./theme/theme.ts";

const FOLLOW_MS = 140;
/** A creature that is steered is followed more loosely, so that its turns do not shake the view. */
const STEERED_FOLLOW_MS = 260;
const NO_PENDING_PIECES: ReadonlySet<PendingPiece> = new Set();

/** Whether an arena is cut into tiles, so that a client must say what it is looking at. */
function isTiled({ levels: [{ columns, rows }] }: ArenaInfo): boolean {
  return columns * rows > 1;
}

/** Whether the page shows an arena a part at a time, with a map of the whole. */
export function isLarge(arena: ArenaInfo): boolean {
  return isTiled(arena) && arena.space.depth === 0;
}

/** Where a 2-D world is drawn on the screen. */
function groundOf(camera: Camera): Rect {
  const { x, y, width, height } = camera.bounds;
  camera.project(x, y, 0);
  const near = { x: camera.px, y: camera.py };
  camera.project(x + width, y + height, 0);
  return rectBetween(near, { x: camera.px, y: camera.py });
}

/**
 * Shows a source's frames in an element, at the display's own rate. Its `pose` event, with the
 * time, comes once playback has set the pose, which a listener may alter. `frame` comes once the
 * camera is set too. `drawn` comes after the drawing, while the canvases can still be copied.
 */
export class Renderer extends Emitter<{ pose: number; frame: RenderState; drawn: RenderState }> {
  readonly element: HTMLElement = document.createElement("div");
  /** Replaced for a world of another shape. */
  camera: Camera = new FlatCamera();
  readonly playback: Playback = new Playback();
  readonly flashes: Flashes = new Flashes();
  readonly surface: Surface;
  readonly pendingPieces: Set<PendingPiece> = new Set();
  /** Nothing is drawn until the model's look is known. */
  theme: Theme | null = null;
  style: DrawOptions = { trails: true, colourBy: "plain", names: true, calm: false };
  ghost: Ghost | null = null;
  inspectionOverlay: InspectionOverlay | null = null;
  /** Whether the camera keeps the inspected agent in the middle. */
  following = false;
  /** Otherwise it keeps this there: a creature that is steered, with its travel in one tick. */
  subject: { readonly position: Vector; readonly velocity: Vector } | null = null;
  marker: Marker | null = null;

  readonly #home: FrameSource;
  #source: FrameSource;
  #listening: (() => void)[] = [];
  #request = 0;
  readonly #observer = new ResizeObserver(() => {
    this.#measure();
    this.#draw(this.#drawnAt);
  });
  readonly #path = new WorldPath(new Sprites(), this.camera);
  readonly #planner = new ViewPlanner();
  #world = "";
  #paused = false;
  #followed = false;
  #drawnAt = 0;

  /** @param options.transparent Leaves out the floor, and every pixel with nothing on it is clear. */
  constructor(source: FrameSource, { transparent = false } = {}) {
    super();
    this.surface = new Surface(this.element, transparent);
    this.#home = this.#source = source;
    this.show(source);
    this.#observer.observe(this.element);
    const loop = (now: number) => {
      this.#request = requestAnimationFrame(loop);
      this.#draw(now);
    };
    this.#request = requestAnimationFrame(loop);
  }

  /** Whether it shows the source that it was made with. If not, no ghost or spotlight is drawn. */
  get live(): boolean {
    return this.#source === this.#home;
  }

  /** Switches to another source, or back to its own. The camera stays if the world is the same. */
  show(source: FrameSource = this.#home): void {
    for (const stop of this.#listening) stop();
    this.#source = source;
    const push = (scene: Scene) => this.playback.push(scene, source.roster!, performance.now());
    this.#listening = [
      source.on("roster", (roster) => {
        this.#open(roster);
        this.#notePause(roster);
      }),
      source.on("frame", push),
    ];
    this.playback.reset();
    if (source.roster === null) return;
    this.#open(source.roster);
    this.#paused = source.roster.arena.paused;
    if (source.scene !== null) push(source.scene);
  }

  /** Stops drawing for good. */
  close(): void {
    for (const stop of this.#listening) stop();
    cancelAnimationFrame(this.#request);
    this.#observer.disconnect();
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
    const { space, look } = arena;
    const { width, height, depth } = space;
    const world = `${arena.model} ${width} ${height} ${depth} ${isTiled(arena)}`;
    if (world === this.#world) return;
    this.#world = world;
    const camera = depth > 0 ? new OrbitCamera(arena) : new FlatCamera();
    this.camera = this.#path.camera = camera;
    // The frames of another world must not decide how this one is framed.
    this.playback.reset();
    this.playback.pose.prey.count = 0;
    this.#measure();
    if (camera instanceof FlatCamera) camera.open(width, height, look.preyRadius, isLarge(arena));
    this.#nameView(arena, performance.now());
  }

  /** Plays the last frame again at a pause, so that no body stays half faded throughout it. */
  #notePause(roster: Roster): void {
    const { scene } = this.#source;
    const stopped = roster.arena.paused && !this.#paused;
    this.#paused = roster.arena.paused;
    if (stopped && scene?.time === this.playback.clock.latest) {
      this.playback.push(scene, roster, performance.now());
    }
  }

  #nameView(arena: ArenaInfo, now: number): void {
    // A scoped arena needs the view even if it has one tile, to name the pieces in it.
    if (!(isTiled(arena) || arena.scoped) || this.#source.setView === undefined) return;
    const steps = (FADE_TICKS * arena.stepsPerSecond) / TICKS_PER_SECOND;
    const view = this.#planner.plan(this.camera.visible(), steps * arena.space.maxStep, now);
    if (view !== null) this.#source.setView(view);
  }

  #moveCamera(arena: ArenaInfo, elapsed: number): void {
    const { camera, playback: { pose } } = this;
    const inspected = this.following ? this.inspectionOverlay?.position(pose) : null;
    const target = inspected ?? this.#aheadOfSubject(arena);
    const following = this.following || this.subject !== null;
    if (camera instanceof FlatCamera) {
      // A tiled world is sent one rectangle at a time, so its far side is not there to draw.
      const across = isTiled(arena) ? "stop" : "wrap";
      camera.edges = target && arena.space.periodic ? across : "overshoot";
    }
    camera.glide(this.style.calm ? Infinity : elapsed);
    if (target) {
      const { x, y } = camera.toScreen(target);
      // In a tiled world the way to a new creature is long, and nothing along it has been sent.
      const far = arena.space.periodic || (!inspected && isTiled(arena));
      const cut = (this.style.calm || far) && !camera.shows(x, y, 0);
      const lag = inspected ? FOLLOW_MS : STEERED_FOLLOW_MS;
      camera.approach(target, cut ? 1 : 1 - Math.exp(-elapsed / lag));
    }
    if (camera instanceof OrbitCamera) {
      if (this.#followed && !following) camera.track();
      camera.watch(pose.prey, arena, elapsed);
    }
    this.#followed = following;
  }

  /** As far ahead of the subject as the camera lags, so that in steady flight it is in the middle. */
  #aheadOfSubject(arena: ArenaInfo): WorldPoint | null {
    if (this.subject === null) return null;
    const { position: { x, y, z }, velocity } = this.subject;
    const still = arena.paused || arena.round?.result;
    const ticks = still ? 0 : (STEERED_FOLLOW_MS * TICKS_PER_SECOND * speedOf(arena)) / 1000;
    return { x: x + ticks * velocity.x, y: y + ticks * velocity.y, z: z + ticks * velocity.z };
  }

  #draw(now: number): void {
    // First, since a source that keeps its own time may turn to another world in it.
    const tick = this.#source.present?.(now);
    const { camera, playback, surface, flashes, style, live } = this;
    const { roster, seat } = this.#source;
    const theme = this.#source.theme ?? this.theme;
    const pendingPieces = live ? this.pendingPieces : NO_PENDING_PIECES;
    const elapsed = Math.max(0, now - this.#drawnAt);
    this.#drawnAt = now;
    if (roster === null) return;
    if (tick === undefined) playback.advance(now);
    else playback.show(tick);
    this.emit("pose", now);
    this.#moveCamera(roster.arena, elapsed);
    this.#nameView(roster.arena, now);
    if (theme === null) return;
    const state = {
      now,
      camera,
      playback,
      roster,
      style,
      theme,
      pendingPieces,
      me: seat?.id ?? null,
    };
    this.emit("frame", state);

    const ground = this.#compose(state);
    surface.prepare(camera.viewport.width, camera.viewport.height);
    surface.painter.paint(ground, this.#path.sprites, surface.ratio);
    drawLabels(surface.ctx, state, flashes, live ? this.marker : null);
    if (live) this.inspectionOverlay?.draw(surface.ctx, state);
    if (live && this.marker !== null) drawMarker(surface.ctx, state, this.marker);
    if (live && this.ghost !== null) drawGhost(surface.ctx, state, this.ghost);
    this.emit("drawn", state);
  }

  /** Makes the picture's sprites, and returns what lies under them. */
  #compose(state: RenderState): Background {
    const { camera, roster: { arena: { space } }, theme: { colours } } = state;
    const ctx = this.#path;
    const { sprites } = ctx;
    const flat = space.depth === 0;
    sprites.count = 0;
    if (!this.surface.transparent) addFloor(ctx, state);
    const first = sprites.count;
    if (!flat && this.live && this.ghost !== null) addLanding(ctx, state, this.ghost);
    addAgents(ctx, state);
    this.flashes.noteCaptures(state);
    this.flashes.addTo(sprites, state);

    const area = flat ? groundOf(camera) : { x: 0, y: 0, width: 0, height: 0 };
    const clips = flat && space.periodic;
    if (clips) repeatAcrossEdges(sprites, first, area);
    return { backdrop: colours.backdrop, floor: colours.floor, area, clips };
  }
}
