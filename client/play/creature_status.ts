import { batch, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import type { AgentKind } from "../../shared/engine/model.ts";
import { Vector } from "../../shared/engine/vector.ts";
import { type Company, isSteered } from "../../shared/rules/game_info.ts";
import { companyAmong, survivalPoints } from "../../shared/rules/survival.ts";
import { TUNING } from "../../shared/rules/tuning.ts";
import type { RenderState } from "../render/layers/render_state.ts";
import type { Bodies } from "../render/playback/bodies.ts";
import type { Renderer } from "../render/renderer.ts";
import type { ArenaState } from "./arena_state.ts";

/** A prey's place is judged this often, so that its label can be read. */
const JUDGE_MS = 250;
/** Why a prey was caught stays on show for this many ticks after it may return. */
const EXPLAIN_TICKS = 3 * TICKS_PER_SECOND;

/** The viewer's creature in a frame's pose. */
export interface OwnBody {
  readonly kind: AgentKind;
  readonly bodies: Bodies;
  readonly row: number;
}

/** The viewer's prey, or in a game in which they steer one, their predator. Null if it is not shown. */
export function ownBody({ roster, me, playback: { pose } }: RenderState): OwnBody | null {
  const player = me === null ? undefined : roster.players.get(me);
  if (player === undefined) return null;
  if (player.prey !== undefined) {
    const row = pose.prey.rowOf(player.prey);
    return row < 0 ? null : { kind: "prey", bodies: pose.prey, row };
  }
  const { mode } = roster.arena.settings;
  if (!isSteered(mode) && mode !== "stadium") return null;
  const { predators: bodies } = pose;
  const row = bodies.owner.indexOf(player.id);
  return row < 0 || row >= bodies.count ? null : { kind: "predator", bodies, row };
}

/** How the viewer's own creature is doing, as signals for the interface. */
export class CreatureStatus {
  /** Whether their predator is slow. Undefined if they have none, or feeding slows none. */
  readonly slow: Signal<boolean | undefined> = signal(undefined);
  /** How far it has grown: 0 when new, and 1 at the size at which it turns slow. */
  readonly fullness: Signal<number> = signal(0);
  /** Where their prey is in the flock. Null if they have none, or only a sample is shown. */
  readonly place: Signal<Company["place"] | null> = signal(null);
  /** What their prey earns there in half a second, which is nothing unless it is steered. */
  readonly points: Signal<number> = signal(0);
  /** Their prey's company when it was caught, for a while after that. */
  readonly caught: Signal<Company | null> = signal(null);
  /** Whole seconds until they may return to a round of Survive, or null if they are not out. */
  readonly comeback: Signal<number | null> = signal(null);

  #judgedAt = -Infinity;

  /** @param holding Whether the viewer holds a direction. */
  constructor(
    private readonly state: ArenaState,
    renderer: Renderer,
    private readonly holding: ReadonlySignal<boolean>,
  ) {
    renderer.on("frame", (frame) => {
      if (!renderer.live) return;
      const own = ownBody(frame);
      batch(() => {
        this.#weigh(frame, own?.kind === "predator" ? own : null);
        this.#judge(frame, own?.kind === "prey" ? own : null);
        this.#noteCatch(frame);
      });
    });
  }

  #weigh({ roster: { arena } }: RenderState, own: OwnBody | null): void {
    const slowSize = arena.handling?.predator.slowSize;
    const slow = own?.bodies.rawChannels.slow;
    if (own === null || !slow || slowSize === undefined) return void (this.slow.value = undefined);
    const least = arena.look.predatorRadius;
    this.slow.value = slow[own.row] > 0;
    this.fullness.value = slowSize > least
      ? +((own.bodies.size[own.row] - least) / (slowSize - least)).toFixed(2)
      : 1;
  }

  #judge({ roster: { arena: { space, handling } }, now }: RenderState, own: OwnBody | null): void {
    const { client: { tick }, stride, me } = this.state;
    if (own === null || !handling || stride.value > 1) return void (this.place.value = null);
    if (now - this.#judgedAt < JUDGE_MS) return;
    this.#judgedAt = now;
    const { bodies, row } = own;
    const { count, id, x, y } = bodies;
    const z = space.depth > 0 ? bodies.z : undefined;
    const at = new Vector().set(x[row], y[row], z?.[row]);
    const prey = { count, id, x, y, z };
    const { place } = companyAmong(prey, space, handling.prey.company, id[row], at);
    this.place.value = place;
    const lived = Math.max(0, tick - (me.value?.lifeFrom ?? tick));
    this.points.value = this.holding.value ? survivalPoints(place, lived) : 0;
  }

  #noteCatch({ roster: { arena: { game, settings } } }: RenderState): void {
    const { caught, prey } = this.state.me.value ?? {};
    const left = (caught?.tick ?? -Infinity) + TUNING.survival.comeback - this.state.client.tick;
    const out = caught && prey === undefined && game?.mode === "survive" &&
      game.phase === "playing";
    // A catch during the countdown costs nothing.
    const counts = game?.mode !== "survive" ||
      (game.phase === "playing" && (caught?.tick ?? 0) >= game.since);
    if (!out && (!counts || left + EXPLAIN_TICKS < 0)) this.caught.value = null;
    else if (this.caught.value !== caught) this.caught.value = caught ?? null;
    const seconds = Math.ceil(left / (TICKS_PER_SECOND * settings.speed));
    this.comeback.value = out ? Math.max(1, seconds) : null;
  }
}
