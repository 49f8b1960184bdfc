import { batch, effect, signal } from "@preact/signals";
import type { AgentKind, Inspection } from "../../shared/engine/model.ts";
import type { InspectionReply } from "../../shared/protocol/messages.ts";
import type { Piece } from "../../shared/rules/placement.ts";
import { InspectionOverlay } from "../render/layers/inspection_overlay.ts";
import type { Renderer } from "../render/renderer.ts";
import { COLOURS } from "../render/theme/palette.ts";
import type { ArenaState } from "./arena_state.ts";

/** The server answers ten inspections a second. */
const POLL_MS = 125;
/** The most replies that wait for playback: about a second of them. */
const MAX_EARLY = 8;
/** Following zooms in until prey have at least this radius, in pixels. */
const FOLLOW_RADIUS = 7;

/** The agent that the viewer is inspecting, and perhaps following. */
export class Selection {
  readonly agent = signal<{ readonly kind: AgentKind; readonly id: number } | null>(null);
  readonly inspection = signal<Inspection | null>(null);
  readonly following = signal(false);
  /** Replies about ticks that playback has yet to reach, oldest first. */
  readonly #early: InspectionReply[] = [];
  #askedAt = 0;

  constructor(private readonly state: ArenaState, private readonly renderer: Renderer) {
    effect(() => {
      const agent = this.agent.value;
      const rules = agent && state.model.value?.rules[agent.kind];
      renderer.inspectionOverlay = agent &&
        new InspectionOverlay(agent.kind, agent.id, rules ?? []);
    });
    effect(() => void (renderer.following = this.following.value));
    state.client.on("inspection", (reply) => this.#early.push(reply));
    renderer.on("frame", ({ now, playback }) => {
      const early = this.#early;
      while (early.length > MAX_EARLY || early[0]?.tick <= playback.pose.tick) {
        this.#hear(early.shift()!);
      }
      const agent = this.agent.value;
      if (agent === null || now - this.#askedAt < POLL_MS) return;
      this.#askedAt = now;
      state.client.inspect(agent.kind, agent.id);
    });
  }

  select(agent: { kind: AgentKind; id: number } | null): void {
    batch(() => {
      this.agent.value = agent && { kind: agent.kind, id: agent.id };
      this.inspection.value = null;
      if (agent === null) this.following.value = false;
    });
  }

  /** Brings a piece into view, and follows it if it is on the move. */
  seek(piece: Piece): void {
    const flying = piece.kind === "predator" && this.renderer.playback.pose.tick > piece.activeAt;
    this.following.value = false;
    this.select(flying ? { kind: "predator", id: piece.id } : null);
    if (flying) return this.toggleFollowing();
    this.renderer.camera.moveTo(piece.x, piece.y);
    this.renderer.flashes.start("placed", piece, COLOURS.white, performance.now());
  }

  /** Stops following, and shows the whole arena, or in 3-D the whole flock. */
  showAll(): void {
    this.following.value = false;
    this.renderer.camera.fit();
  }

  /** Starts or stops following the selected agent. */
  toggleFollowing(): void {
    const arena = this.state.arena.value;
    if (this.agent.value === null || arena === null) return;
    this.following.value = !this.following.value;
    const factor = FOLLOW_RADIUS / (arena.look.preyRadius * this.renderer.camera.scale);
    if (this.following.value && factor > 1) this.renderer.camera.zoomSoon(factor);
  }

  #hear({ kind, id, agent }: InspectionReply): void {
    const { inspectionOverlay } = this.renderer;
    if (inspectionOverlay?.kind !== kind || inspectionOverlay.id !== id) return;
    this.inspection.value = inspectionOverlay.inspection = agent;
    if (agent !== null) return;
    this.select(null);
    this.state.notify(`That ${this.state.noun(kind)} is gone.`);
  }
}
