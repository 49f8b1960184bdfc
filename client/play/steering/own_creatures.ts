import { computed, effect, signal } from "@preact/signals";
import type { Creature } from "../../render/playback/forecast.ts";
import type { Point } from "../../render/camera/camera.ts";
import type { Renderer } from "../../render/renderer.ts";
import type { ArenaState } from "../arena_state.ts";
import type { PlayController } from "../play.ts";

/** Where a predator that is asked for is placed, as shares of the view from its middle. The first that is allowed. */
const STARTS = [[0, 0], [0.2, 0], [-0.2, 0], [0, 0.2], [0, -0.2], [0.2, 0.2], [-0.2, -0.2]];

/** The creatures that the viewer may steer, which of them is chosen, and how to get one. */
export class OwnCreatures {
  /** The one that was placed last comes first, and offspring come last. */
  readonly predators = computed((): Creature[] =>
    this.state.ownPieces.value.filter(({ kind }) => kind === "predator")
      .sort((a, b) => Number(a.born) - Number(b.born) || b.id - a.id)
      .map(({ id }) => ({ kind: "predator", id }))
  );
  readonly prey = computed((): Creature | null => {
    const id = this.state.me.value?.prey;
    return id === undefined ? null : { kind: "prey", id };
  });
  readonly chosen = computed((): Creature | null => {
    const [wanted, predators, prey] = [this.#wanted.value, this.predators.value, this.prey.value];
    const kind = this.play.game.role.value ?? wanted?.kind;
    if (kind === "prey") return prey;
    const predator = predators.find(({ id }) => id === wanted?.id) ?? predators[0];
    return predator ?? (kind === undefined ? prey : null);
  });

  /** What the viewer last asked for, or last placed. */
  readonly #wanted = signal<Partial<Creature> | null>(null);
  #asking = false;

  constructor(
    private readonly state: ArenaState,
    private readonly renderer: Renderer,
    private readonly play: PlayController,
  ) {
    const newest = computed(() => this.predators.value.at(0)?.id ?? -1);
    let known = -1;
    effect(() => {
      if (newest.value > known && play.tool.peek() !== "steer") this.#wanted.value = null;
      known = newest.value;
    });
  }

  /** Turns to the viewer's predator, or to their next one. If they have none, it places one. */
  async takePredator(): Promise<void> {
    const [predators, chosen] = [this.predators.value, this.chosen.value];
    const at = predators.findIndex(({ id }) => chosen?.kind === "predator" && id === chosen.id);
    if (predators.length > 0) this.#wanted.value = predators[(at + 1) % predators.length];
    else await this.#ask("predator", () => this.play.place("predator", this.#start()));
  }

  /** Turns to the viewer's prey. If they have none, it adopts one. */
  async takePrey(): Promise<void> {
    if (this.prey.value !== null) this.#wanted.value = { kind: "prey" };
    else await this.#ask("prey", () => this.play.adopt());
  }

  /** One request at a time, so that an impatient second press gets no second creature. */
  async #ask(kind: Creature["kind"], request: () => Promise<boolean>): Promise<void> {
    if (this.#asking) return;
    this.#asking = true;
    if (await request().finally(() => this.#asking = false)) this.#wanted.value = { kind };
  }

  #start(): Point {
    const { camera } = this.renderer;
    const { x, y } = camera.toScreen({ x: camera.x, y: camera.y });
    const side = Math.min(camera.viewport.width, camera.viewport.height);
    const points = STARTS.map(([dx, dy]) => camera.toWorld({ x: x + side * dx, y: y + side * dy }));
    return points.find((point) => this.play.judge("predator", point)?.ok) ?? points[0];
  }
}
