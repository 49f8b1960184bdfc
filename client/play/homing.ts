import { computed, effect } from "@preact/signals";
import { Vector } from "../../shared/engine/vector.ts";
import type { Camera } from "../render/camera/camera.ts";
import type { Renderer } from "../render/renderer.ts";
import type { ArenaState } from "./arena_state.ts";
import type { PlayController } from "./play.ts";
import type { Selection } from "./selection.ts";
import { closeScale } from "./steering/close_view.ts";
import type { Steering } from "./steering/steering.ts";

/** Keeps a player in a crowd from getting lost: it starts them at home, and brings them back. */
export class Homing {
  /** Whether there is a crowd to get lost in, and the viewer is a player in it. */
  readonly offered = computed(() =>
    this.state.seat.value !== null && (this.state.scoped.value || this.play.game.stadium.value)
  );
  #arrived: { readonly camera: Camera; readonly player: number } | null = null;

  constructor(
    private readonly state: ArenaState,
    private readonly renderer: Renderer,
    private readonly play: PlayController,
    private readonly selection: Selection,
    private readonly steering: Steering,
  ) {
    // Placing leads straight on to steering, and so does a reload. With no predator, it is back.
    const predator = computed(() =>
      play.game.stadium.value ? steering.own.predators.value.at(0)?.id ?? null : undefined
    );
    effect(() => {
      if (predator.value === undefined) return;
      if (predator.value !== null) play.tool.value = "steer";
      else if (play.tool.peek() === "steer") play.tool.value = "predator";
    });
    renderer.on("pose", () => {
      const { camera, live } = renderer;
      const seat = state.seat.value;
      if (seat === null) this.#arrived = null;
      else if (!live && this.offered.value && steering.engaged.value) this.#followRewound(seat.id);
      if (seat?.home === undefined || !live) return;
      if (this.#arrived?.camera === camera && this.#arrived.player === seat.id) return;
      this.#arrived = { camera, player: seat.id };
      // Elsewhere the tap that joins also places, and the view stays with that piece.
      if (play.game.stadium.value || renderer.pendingPieces.size === 0) this.#look();
    });
  }

  /** Goes to the viewer's predator and steers it, or with none goes home. */
  find(): void {
    this.selection.following.value = false;
    this.#look();
    this.steering.engage();
    this.steering.beckon();
  }

  /** Only what was in view was kept, and the view was on the viewer's predator. */
  #followRewound(player: number): void {
    const { count, owner, x, y, z } = this.renderer.playback.pose.predators;
    const row = owner.indexOf(player);
    if (row < 0 || row >= count) return;
    const position = new Vector().set(x[row], y[row], z[row]);
    this.renderer.subject = { position, velocity: new Vector() };
  }

  #look(): void {
    const { camera, marker } = this.renderer;
    const { arena, seat, rank } = this.state;
    const { x, y } = marker?.position ??
      (rank.value?.x === undefined ? seat.value?.home : rank.value) ??
      camera;
    const handling = arena.value?.handling;
    if (handling !== undefined && camera.bounds.depth === 0) {
      camera.scale = closeScale(camera, handling);
      camera.zoomToSoon(camera.scale);
    }
    camera.moveTo(x!, y!);
  }
}
