import { batch, computed, signal } from "@preact/signals";
import { Vector } from "../../../shared/engine/vector.ts";
import { energyAt } from "../../../shared/rules/energy.ts";
import { steeringAllowed } from "../../../shared/rules/steering.ts";
import { TUNING } from "../../../shared/rules/tuning.ts";
import type { Point } from "../../render/camera/camera.ts";
import { bodiesOf, type Creature, type SteeredArena } from "../../render/playback/forecast.ts";
import type { Renderer } from "../../render/renderer.ts";
import type { ArenaState } from "../arena_state.ts";
import type { PlayController } from "../play.ts";
import type { Selection } from "../selection.ts";
import { climbTowards, wishFor } from "./aim.ts";
import { CloseView } from "./close_view.ts";
import { SteeringControls } from "./controls.ts";
import { OwnCreatures } from "./own_creatures.ts";
import { Pilot } from "./pilot.ts";

/** How often the arena is asked where a creature is, while it is outside the part that is sent. */
const SEARCH_MS = 400;

/** A predator that has hatched is in a frame within this many ticks. */
const HATCH_SLACK = 15;

/** The creature as the last picture had it. */
interface Sighting {
  readonly position: Vector;
  /** Travel per tick. */
  readonly velocity: Vector;
  /** Its row in the pose, or -1 if it has yet to hatch or is not in the stream. */
  readonly row: number;
}

/** Steers the viewer's creature by what they hold, keeps it in view, and marks it. */
export class Steering {
  readonly controls: SteeringControls = new SteeringControls();
  readonly own: OwnCreatures;
  readonly pilot: Pilot;
  /** Whether presses and arrow keys steer. In a game they go on doing so between two lives. */
  readonly engaged = computed(() =>
    this.play.tool.value === "steer" &&
    (this.own.chosen.value !== null || this.play.game.role.value !== null)
  );
  /** Whether the viewer has yet to steer anything. */
  readonly untried = signal(true);
  /** The share of a dash's cost that the viewer's energy covers, up to 1. */
  readonly charge = signal(1);
  readonly dashing = signal(false);
  /** Whether the viewer holds a direction for their creature. */
  readonly holding = signal(false);

  readonly #view = new CloseView();
  #creature: Creature | null = null;
  #seen: Sighting | null = null;
  /** When the creature was last taken up, or turned up somewhere else. */
  #foundAt = 0;
  #search: { askedAt: number; answer: Vector | null } = { askedAt: 0, answer: null };

  constructor(
    private readonly state: ArenaState,
    private readonly renderer: Renderer,
    private readonly play: PlayController,
    private readonly selection: Selection,
  ) {
    const { client } = state;
    this.own = new OwnCreatures(state, renderer, play);
    const pilot = this.pilot = new Pilot(client, renderer.playback);
    client.on("frame", ({ tick }) => pilot.hear(tick, performance.now()));
    client.on("latency", (ms) => pilot.clock.ping(ms));
    client.on("inspection", ({ kind, id, agent }) => {
      if (kind !== this.#creature?.kind || id !== this.#creature.id) return;
      this.#search.answer = agent && new Vector().set(agent.x, agent.y, agent.z);
    });
    client.on("rank", ({ x, y }) => {
      if (this.engaged.value || x === undefined || y === undefined) return;
      this.#search.answer = new Vector().set(x, y);
    });
    // Rings close in on the creature again as a round starts.
    play.game.between.subscribe(() => this.beckon());
    renderer.on("pose", (now) => this.#update(now));
  }

  /** Chooses the Steer tool if the viewer has something to steer, and returns whether they have. */
  engage(): boolean {
    if (this.own.chosen.value !== null && this.renderer.live) this.play.choose("steer");
    return this.engaged.value;
  }

  /** Has rings close in on the creature. */
  beckon(): void {
    this.#foundAt = performance.now();
  }

  /** Starts a dash, if the creature is on the move and the viewer has the energy. */
  dash(): void {
    const arena = this.state.client.roster?.arena;
    const moving = (this.#seen?.row ?? -1) >= 0 && !arena?.paused && !this.play.game.halted.value;
    if (moving && this.#steers) this.pilot.dash();
  }

  get #steers(): boolean {
    const { roster, status } = this.state.client;
    return this.engaged.value && this.renderer.live && status === "live" && roster !== null &&
      steeringAllowed(roster.arena) && !roster.arena.round?.result;
  }

  #update(now: number): void {
    const { renderer, pilot, play } = this;
    const info = this.state.client.roster?.arena;
    const arena = info?.handling && { ...info, handling: info.handling };
    const engaged = this.engaged.value && renderer.live;
    const marked = play.game.role.value !== null || play.game.stadium.value;
    const shown = engaged || (renderer.live && marked);
    const creature = shown && arena ? this.own.chosen.value : null;
    if (creature?.kind !== this.#creature?.kind || creature?.id !== this.#creature?.id) {
      this.#seen = this.#search.answer = null;
      if (creature !== null && engaged) {
        play.outcome.value = `You steer your ${this.state.noun(creature.kind)}.`;
      }
    }
    this.#creature = creature;

    const from = this.#steers ? this.#seen : null;
    const direction = from && this.controls.direction(renderer.camera.toScreen(from.position));
    const wish = from && this.#wish(direction, from, arena!);
    pilot.fly(creature, wish, now);
    const seen = this.#seen = creature && this.#find(creature, now);

    if (play.tool.value !== "steer") this.#view.leave();
    else if (engaged && seen !== null) this.#view.enter(renderer.camera, arena!);
    renderer.subject = engaged ? seen : null;
    renderer.marker = seen && {
      ...seen,
      kind: creature!.kind,
      foundAt: this.#foundAt,
      direction,
      pointer: direction && this.controls.pointer,
      dashing: pilot.dashing,
    };
    const energy = energyAt(TUNING.energy, pilot.standing, pilot.clock.tick);
    batch(() => {
      this.charge.value = Math.min(1, Math.floor((50 * energy) / TUNING.dash.cost) / 50);
      this.dashing.value = pilot.dashing;
      this.holding.value = pilot.holding;
      if (wish === null) return;
      this.untried.value = false;
      this.selection.following.value = false;
    });
  }

  #wish(direction: Point | null, seen: Sighting, { space, handling }: SteeredArena): Vector | null {
    const { camera, playback: { pose, periods } } = this.renderer;
    if (space.depth === 0) return direction && wishFor(camera, direction);
    const { climb } = this.controls;
    if (direction === null) {
      const level = new Vector().set(seen.velocity.x, seen.velocity.y);
      level.normalise();
      return climb === 0 ? null : level.set(level.x, level.y, climb);
    }
    const way = wishFor(camera, direction);
    const self = this.#creature!.kind === "prey" ? seen.row : -1;
    const near = handling.predator.strike;
    const chosen = climb || climbTowards(pose.prey, periods, seen.position, way, near, self);
    return wishFor(camera, direction, chosen);
  }

  #find({ kind, id }: Creature, now: number): Sighting | null {
    const { client } = this.state;
    const { pose } = this.renderer.playback;
    const bodies = bodiesOf(pose, kind);
    const row = bodies.rowOf(id);
    const [position, velocity] = [new Vector(), new Vector()];
    const piece = kind === "predator" ? client.roster!.pieces.get(id) : undefined;
    const search = this.#search;
    if (row >= 0) {
      position.set(bodies.x[row], bodies.y[row], bodies.z[row]);
      velocity.set(bodies.vx[row], bodies.vy[row], bodies.vz[row]);
      search.answer = null;
      search.askedAt = now;
    } else if (piece !== undefined && pose.tick <= piece.activeAt + HATCH_SLACK) {
      position.set(piece.x, piece.y, this.renderer.camera.level);
    } else {
      // A crowd is told where its creatures are, which will do for one that is only pointed to.
      const told = this.state.scoped.value && !this.engaged.value;
      if (!told && now - search.askedAt >= SEARCH_MS) {
        search.askedAt = now;
        client.inspect(kind, id);
      }
      if (search.answer === null) return null;
      position.copy(search.answer);
    }
    if (this.#seen === null || (row >= 0 && bodies.alpha[row] < 1)) this.#foundAt = now;
    return { position, velocity, row };
  }
}
