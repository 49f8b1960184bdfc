import { computed, signal } from "@preact/signals";
import type { PieceKind } from "../../shared/engine/model.ts";
import { judgePlacement, type Verdict } from "../../shared/rules/placement.ts";
import type { Point } from "../render/camera.ts";
import type { Ghost } from "../render/ghost.ts";
import { COLOURS } from "../render/palette.ts";
import { ownerColour } from "../render/picture.ts";
import type { Stage } from "../render/stage.ts";
import type { ArenaState } from "./arena_state.ts";
import { locate, pickAgent, pickPiece } from "./picking.ts";
import type { Selection } from "./selection.ts";
import { figure } from "./words.ts";

/** What a tap on the arena can do, in the order of the buttons and the number keys. */
export const TOOLS = ["predator", "obstacle", "inspect", "remove"] as const;
export type Tool = typeof TOOLS[number];

/** Agents are quick, so a tap picks the nearest within this many pixels. */
const PICK_REACH = 90;
const REMOVE_REACH = 48;
/** A spectator is judged as the player that their first tap would make them. */
const NEWCOMER = { id: -1, readyAt: 0 };

/** Turns pointing and tapping into a ghost, placements, removals and selections. */
export class Play {
  readonly tool = signal<Tool>("predator");
  /** What the viewer has chosen of the model's `predatorOption`, if anything. */
  readonly chosenOption = signal<string | null>(null);
  /** The option for the viewer's next predator. Until they choose, it is the arena's own. */
  readonly option = computed(() => {
    const name = this.state.model.value?.predatorOption;
    if (name === undefined) return undefined;
    return this.chosenOption.value ?? String(this.state.arena.value?.params[name]);
  });
  /** Where the viewer points on the screen, and whether with a finger. */
  readonly aim = signal<(Point & { readonly finger: boolean }) | null>(null);
  /** What the ghost has to say: why a placement would be refused, or what it would replace. */
  readonly remark = signal("");
  /** The latest outcome, for screen readers. */
  readonly outcome = signal("");
  /** Whether the viewer has yet to try anything. */
  readonly untouched = signal(true);

  constructor(
    private readonly state: ArenaState,
    private readonly stage: Stage,
    private readonly selection: Selection,
  ) {
    stage.on("frame", () => {
      const [ghost, remark] = this.#foresee();
      stage.ghost = ghost;
      this.remark.value = remark;
    });
  }

  /** Uses the current tool at a screen point. */
  act(screen: Point): void {
    const { camera, playback: { pose } } = this.stage;
    const tool = this.tool.value;
    this.untouched.value = false;
    if (tool === "inspect") {
      const agent = pickAgent(camera, pose, screen, PICK_REACH);
      this.selection.select(agent);
      this.outcome.value = agent ? `Inspecting ${this.state.noun(agent.kind)} ${agent.id}.` : "";
    } else if (tool === "remove") {
      const piece = pickPiece(camera, pose, this.state.ownPieces.value, screen, REMOVE_REACH);
      if (piece === null) this.state.notify("None of your own pieces is there.");
      else this.remove(piece.id);
    } else this.#place(tool, camera.toWorld(screen));
  }

  /** Takes one of the viewer's own pieces out of the arena. */
  async remove(id: number): Promise<void> {
    const answer = await this.state.client.remove(id);
    if (answer.type === "rejected") this.state.notify(answer.message);
    else this.outcome.value = `Removed piece ${id}.`;
  }

  async #place(kind: PieceKind, at: Point): Promise<void> {
    const { client } = this.state;
    const { drafts, flashes } = this.stage;
    const verdict = this.#judge(kind, at);
    if (verdict === null) return;
    if (client.status !== "live") return this.#refuse(at, "You are not connected to the arena.");
    // In a world that wraps, a mark outside it would show on the opposite side.
    if (!verdict.ok && verdict.reason === "outside") return this.state.notify(verdict.message);
    if (!verdict.ok) return this.#refuse(at, verdict.message);

    client.join();
    const draft = { kind, ...at };
    drafts.add(draft);
    const option = kind === "predator" ? this.option.value : undefined;
    const answer = await client.place(kind, at.x, at.y, option);
    drafts.delete(draft);
    if (answer.type === "rejected") {
      // Turned away as a player, they have already been told the real reason.
      return this.#refuse(at, answer.reason === "spectator" ? null : answer.message);
    }
    const colour = ownerColour(client.roster!, client.seat?.id ?? null, COLOURS.white);
    flashes.start("placed", at, colour, performance.now());
    const where = `${figure(at.x)}, ${figure(at.y)}`;
    this.outcome.value = `Placed your ${this.state.noun(kind)} at ${where}.`;
  }

  #refuse(at: Point, message: string | null): void {
    this.stage.flashes.start("refused", at, COLOURS.refusal, performance.now());
    if (message !== null) this.state.notify(message);
  }

  #judge(kind: PieceKind, { x, y }: Point): Verdict | null {
    const { client } = this.state;
    const { roster, scene, seat } = client;
    if (seat !== null || roster === null || scene === null) return client.preview(kind, x, y);
    const { tick, obstacles } = scene;
    const board = { ...roster.arena, pieces: roster.pieces, tick, obstacles };
    return judgePlacement(board, NEWCOMER, kind, x, y);
  }

  #foresee(): [Ghost | null, string] {
    const { client, ownPieces } = this.state;
    const { camera, playback: { pose } } = this.stage;
    const aim = this.aim.value;
    const tool = this.tool.value;
    if (aim === null || client.status !== "live") return [null, ""];
    const at = camera.toWorld(aim);
    const ghost = {
      at: aim,
      landing: at,
      covered: aim.finger,
      kind: null,
      refused: false,
      wait: 0,
    };

    if (tool === "inspect" || tool === "remove") {
      const picked = tool === "inspect"
        ? pickAgent(camera, pose, aim, PICK_REACH)
        : pickPiece(camera, pose, ownPieces.value, aim, REMOVE_REACH);
      return [{ ...ghost, target: picked }, ""];
    }
    const verdict = this.#judge(tool, at);
    if (verdict === null) return [null, ""];
    if (!verdict.ok) {
      const { cooldown } = client.roster!.arena.limits;
      const wait = verdict.reason === "cooldown" ? Math.min(1, client.cooldown / cooldown) : 0;
      // The cooldown follows every placement, so the ghost names it without scolding.
      const remark = wait > 0 ? "Recharging…" : verdict.message;
      const landing = verdict.reason === "outside" ? null : at;
      return [{ ...ghost, landing, kind: tool, refused: true, wait, target: null }, remark];
    }
    const oldest = ownPieces.value.find(({ id }) => id === verdict.replaces);
    const target = oldest ? locate(camera, pose, oldest) : null;
    const remark = oldest ? `Replaces your oldest ${this.state.noun(tool)}.` : "";
    return [{ ...ghost, kind: tool, target }, remark];
  }
}
