import { computed, effect, signal } from "@preact/signals";
import type { PieceKind } from "../../shared/engine/model.ts";
import { judgePlacement, type Refusal, type Verdict } from "../../shared/rules/placement.ts";
import { newcomer } from "../../shared/rules/teams.ts";
import { formatNumber } from "../kit/format.ts";
import type { Point } from "../render/camera/camera.ts";
import type { Ghost } from "../render/layers/ghost.ts";
import { ownerColour } from "../render/layers/render_state.ts";
import type { Renderer } from "../render/renderer.ts";
import { COLOURS } from "../render/theme/palette.ts";
import type { ArenaState } from "./arena_state.ts";
import { GameState } from "./game_state.ts";
import { locate, pickAgent, pickPiece } from "./picking.ts";
import type { Selection } from "./selection.ts";
import { pieceAt, type TappedPiece } from "./tapped_piece.ts";

/** What a press on the arena can do, in the order of the buttons and the number keys. */
export const TOOLS = ["predator", "obstacle", "inspect", "remove", "steer"] as const;
export type Tool = typeof TOOLS[number];

/** The tools of a game that gives each player a creature. */
const STEERED_TOOLS: readonly Tool[] = ["steer", "inspect"];

/** Whether a tool places something. */
export function isPiece(tool: Tool): tool is PieceKind {
  return tool === "predator" || tool === "obstacle";
}

/** Agents are quick, so a tap picks the nearest within this many pixels. */
const PICK_REACH = 90;
const REMOVE_REACH = 48;
const OWNER_REACH = 40;
/** A spectator is judged as the player that their first tap would make them. */
const NEWCOMER = { id: -1, readyAt: 0 };
const NOT_CONNECTED = "You are not connected to the arena.";

/** Turns pointing and tapping into a ghost, placements, removals and selections. */
export class PlayController {
  readonly game: GameState;
  readonly tool = signal<Tool>("predator");
  /** The tools on offer. A team has only its own kind of piece. */
  readonly tools = computed(() =>
    this.game.steered.value ? STEERED_TOOLS : TOOLS.filter((tool) => this.#isOfUse(tool))
  );
  /** Whether the viewer is a player, or a tap may make them one. */
  readonly welcome = computed(() =>
    this.state.seat.value !== null ||
    (!this.game.doorClosed.value && this.state.joinBlock.value === null &&
      this.state.queuePlace.value === null)
  );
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
  /** The ghost's tooltip: why a placement would be refused, or what it would replace. */
  readonly tooltip = signal("");
  /** The piece whose owner is on show. */
  readonly tapped = signal<TappedPiece | null>(null);
  /** Whether a tap does nothing but find an owner, as on a moderator's page. */
  ownersOnly = false;
  /** The latest outcome, for screen readers. */
  readonly outcome = signal("");
  /** Whether the viewer has yet to try anything. */
  readonly untouched = signal(true);
  /** How many pieces the viewer has placed since the last round. */
  readonly placed = signal(0);

  constructor(
    private readonly state: ArenaState,
    private readonly renderer: Renderer,
    private readonly selection: Selection,
  ) {
    const game = this.game = new GameState(state, renderer);
    // Whoever changes sides gets the new side's tool selected.
    const first = computed(() =>
      game.steered.value ? "steer" : game.kinds.value.length === 1 ? game.kinds.value[0] : null
    );
    effect(() => void (this.tool.value = first.value ?? "predator"));
    effect(() => {
      const tools = this.tools.value;
      if (!tools.includes(this.tool.peek())) this.tool.value = tools[0];
    });
    effect(() => void (game.halted.value && (this.placed.value = 0)));
    renderer.on("frame", () => {
      const [ghost, tooltip] = this.#foresee();
      renderer.ghost = ghost;
      this.tooltip.value = tooltip;
    });
  }

  #isOfUse(tool: Tool): boolean {
    if (tool === "inspect") return true;
    if (tool === "steer") return this.game.info.value === undefined || this.game.stadium.value;
    if (tool === "remove") {
      const placing = !this.game.teamless.value &&
        this.game.kinds.value.some((kind) => this.#isOfUse(kind));
      return placing || this.state.ownPieces.value.length > 0;
    }
    // With no team yet, the predator's button is the one that joins.
    const barred = this.state.arena.value?.limits.perArena[tool] === 0 && !this.game.teamless.value;
    return this.game.kinds.value.includes(tool) && !barred;
  }

  /** Selects a tool, if it is on offer. */
  choose(tool: Tool): void {
    if (this.tools.value.includes(tool)) this.tool.value = tool;
  }

  /** Uses the current tool at a screen point. */
  act(screen: Point): void {
    const { camera, playback: { pose } } = this.renderer;
    const tool = this.tool.value;
    if (!this.renderer.live) return;
    this.#findOwner(screen, this.ownersOnly || tool === "inspect");
    if (this.ownersOnly) return;
    if (tool === "steer") {
      if (this.game.joinOnly.value && this.welcome.value) this.state.client.join();
      return;
    }
    // A tap that only joins keeps the prompt to place on screen.
    if (!this.game.joinOnly.value) this.untouched.value = false;
    if (tool === "inspect") {
      // A tap right on another's obstacle asks whose it is, and not about the prey beside it.
      const piece = this.#pieceAt(screen, 0, false);
      const hit = piece?.kind === "obstacle" && piece.owner !== this.state.client.seat?.id;
      const agent = hit ? null : pickAgent(camera, pose, screen, PICK_REACH);
      this.selection.select(agent);
      this.outcome.value = agent ? `Inspecting ${this.state.noun(agent.kind)} ${agent.id}.` : "";
    } else if (tool === "remove") {
      const piece = pickPiece(camera, pose, this.state.ownPieces.value, screen, REMOVE_REACH);
      if (piece === null) this.state.notify("None of your own pieces is there.");
      else this.remove(piece.id);
    } else this.place(tool, camera.toWorld(screen));
  }

  /** @param seeking Whether that is what the tap is for. If not, only a hit on another's counts. */
  #findOwner(screen: Point, seeking: boolean): void {
    const piece = this.#pieceAt(screen, seeking ? OWNER_REACH : 0, seeking);
    this.tapped.value = seeking || piece?.owner !== this.state.client.seat?.id ? piece : null;
  }

  #pieceAt(screen: Point, reach: number, unlisted: boolean): TappedPiece | null {
    const { camera, playback: { pose } } = this.renderer;
    const { roster } = this.state.client;
    return roster && pieceAt(camera, pose, roster, screen, { reach, unlisted });
  }

  /** Takes one of the viewer's own pieces out of the arena. */
  async remove(id: number): Promise<void> {
    const answer = await this.state.client.remove(id);
    if (answer.type === "rejected") this.state.notify(answer.message);
    else this.outcome.value = `Removed piece ${id}.`;
  }

  /** Asks for a prey to steer, and resolves to whether the viewer got one. */
  async adopt(): Promise<boolean> {
    const { client } = this.state;
    if (client.status !== "live") return this.#refuse(null, NOT_CONNECTED);
    client.join();
    const answer = await client.adopt();
    return answer.type === "accepted" ||
      this.#refuse(null, answer.reason === "spectator" ? null : answer.message);
  }

  /** Places a piece at a world point, and resolves to whether it was accepted. */
  async place(kind: PieceKind, at: Point): Promise<boolean> {
    const { client } = this.state;
    const { pendingPieces, flashes } = this.renderer;
    const verdict = this.judge(kind, at);
    if (verdict === null) return false;
    if (client.status !== "live") return this.#refuse(at, NOT_CONNECTED);
    // A banner already says why they only watch, and has the button that asks again.
    if (!this.welcome.value) return this.#refuse(at, null);
    if (this.game.joinOnly.value) {
      client.join();
      return false;
    }
    // In a world that wraps, a mark outside it would show on the opposite side.
    if (!verdict.ok) return this.#refuse(verdict.reason === "outside" ? null : at, verdict.message);

    client.join();
    const pending = { kind, ...at };
    pendingPieces.add(pending);
    const option = kind === "predator" ? this.option.value : undefined;
    const answer = await client.place(kind, at.x, at.y, option);
    pendingPieces.delete(pending);
    if (answer.type === "rejected") {
      // Turned away as a player, they have already been told the real reason.
      return this.#refuse(at, answer.reason === "spectator" ? null : answer.message);
    }
    const colour = ownerColour(client.roster!, client.seat?.id ?? null, COLOURS.white);
    flashes.start("placed", at, colour, performance.now());
    this.placed.value++;
    const where = `${formatNumber(at.x)}, ${formatNumber(at.y)}`;
    this.outcome.value = `Placed your ${this.state.noun(kind)} at ${where}.`;
    return true;
  }

  #refuse(at: Point | null, message: string | null): false {
    if (at !== null) this.renderer.flashes.start("refused", at, COLOURS.refusal, performance.now());
    if (message !== null) this.state.notify(message);
    return false;
  }

  /** What the arena would answer to a placement by the viewer. Null before the first frame. */
  judge(kind: PieceKind, { x, y }: Point): Verdict | null {
    const { client } = this.state;
    const { roster, scene, seat } = client;
    if (seat !== null || roster === null || scene === null) return client.preview(kind, x, y);
    const { tick, obstacles } = scene;
    const board = {
      ...roster.arena,
      pieces: roster.pieces,
      players: roster.players,
      tick,
      obstacles,
    };
    const { game } = roster.arena;
    const standing = game && newcomer(game, roster.players.values(), tick);
    return judgePlacement(board, { ...NEWCOMER, ...standing }, kind, x, y);
  }

  /** The share of a wait that is left, for a refusal that time will lift, and otherwise 0. */
  #waitFor(reason: Refusal["reason"], kind: PieceKind): number {
    const { cooldown, roster } = this.state.client;
    const { limits, game } = roster!.arena;
    if (reason === "cooldown") return Math.min(1, cooldown / limits.cooldown);
    if (reason !== "no_energy") return 0;
    // The meter runs a little ahead of the check, and 0 would mean a refusal that never lifts.
    return Math.max(0.01, 1 - this.game.energy.value / game!.energy.cost[kind]);
  }

  #foresee(): [Ghost | null, string] {
    const { client, ownPieces } = this.state;
    const { camera, playback: { pose } } = this.renderer;
    const aim = this.aim.value;
    const tool = this.tool.value;
    const live = client.status === "live" && this.renderer.live;
    if (aim === null || (tool === "steer" && !this.ownersOnly) || !live) return [null, ""];
    const at = camera.toWorld(aim);
    const ghost = {
      at: aim,
      landing: at,
      covered: aim.finger,
      kind: null,
      refused: false,
      wait: 0,
    };

    if (this.ownersOnly || tool === "steer") return [{ ...ghost, target: null }, ""];
    if (tool === "inspect" || tool === "remove") {
      const picked = tool === "inspect"
        ? pickAgent(camera, pose, aim, PICK_REACH)
        : pickPiece(camera, pose, ownPieces.value, aim, REMOVE_REACH);
      return [{ ...ghost, target: picked }, ""];
    }
    if (!this.welcome.value || this.game.joinOnly.value) return [null, ""];
    const verdict = this.judge(tool, at);
    if (verdict === null) return [null, ""];
    if (!verdict.ok) {
      const wait = this.#waitFor(verdict.reason, tool);
      // The cooldown follows every placement, so it is not shown as an error.
      const tooltip = verdict.reason === "cooldown" ? "Recharging…" : verdict.message;
      const landing = verdict.reason === "outside" ? null : at;
      return [{ ...ghost, landing, kind: tool, refused: true, wait, target: null }, tooltip];
    }
    const oldest = ownPieces.value.find(({ id }) => id === verdict.replaces);
    const target = oldest ? locate(camera, pose, oldest) : null;
    const only = ownPieces.value.filter(({ kind }) => kind === tool).length === 1;
    const tooltip = oldest ? `Replaces your ${only ? "" : "oldest "}${this.state.noun(tool)}.` : "";
    return [{ ...ghost, kind: tool, target }, tooltip];
  }
}
