import { batch, computed, type Signal, signal } from "@preact/signals";
import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import type { AgentKind, PieceKind } from "../../shared/engine/model.ts";
import { energyAt } from "../../shared/rules/energy.ts";
import { isPractice, isSteered } from "../../shared/rules/game_info.ts";
import { PIECE_OF, sideOf } from "../../shared/rules/sides.ts";
import { newcomer } from "../../shared/rules/teams.ts";
import type { Renderer } from "../render/renderer.ts";
import type { ArenaState } from "./arena_state.ts";
import {
  fieldSize,
  linesOf,
  matchScoreOf,
  scopedLinesOf,
  scopedOwnLine,
  type ScoreLine,
  sideCatchesOf,
} from "./standings.ts";
import { TickClock } from "./tick_clock.ts";

/** The game and the host's restrictions, as signals for the interface. */
export class GameState {
  /** Undefined in a sandbox. */
  readonly info = computed(() => this.state.arena.value?.game);
  /** Whether a round is about to start or has just ended. */
  readonly between = computed(() => {
    const phase = this.info.value?.phase;
    return phase === "countdown" || phase === "results";
  });
  readonly cup = computed(() => this.state.cup.view.value);
  readonly stadium = computed(() => this.info.value?.mode === "stadium");
  /** Whether nobody places or dashes, as between the rounds of any game but a stadium. */
  readonly halted = computed(() => this.between.value && !this.stadium.value);
  /** The game whose rules bind the viewer. None does while they may practise. */
  readonly binding = computed(() => isPractice(this.info.value) ? undefined : this.info.value);
  readonly locked = computed(() => this.state.arena.value?.settings.locked === true);
  readonly doorClosed = computed(() => this.state.arena.value?.settings.doorClosed === true);
  /** The viewer's side, in a game of teams. */
  readonly side = computed(() => sideOf(this.binding.value, this.state.me.value ?? {}));
  /** Whether the game gives each player a creature to steer, so that nobody places. */
  readonly steered = computed(() => isSteered(this.info.value?.mode ?? "sandbox"));
  /** What the viewer plays as in such a game. Null in any other, and for a spectator. */
  readonly role = computed((): AgentKind | null => {
    const me = this.state.me.value;
    if (me === undefined || !this.steered.value) return null;
    return me.role ?? (this.info.value!.mode === "chase" ? "predator" : "prey");
  });
  /** The kinds of piece that the viewer is offered. */
  readonly kinds = computed((): readonly PieceKind[] => {
    const side = this.side.value;
    if (side !== null) return [PIECE_OF[side]];
    return this.teamless.value ? ["predator"] : ["predator", "obstacle"];
  });
  /** Whether the viewer watches a game of teams, and so has no piece yet. */
  readonly teamless = computed(() =>
    this.binding.value?.mode === "teams" && this.side.value === null
  );
  /** Whether a tap would make the viewer a player and place nothing. */
  readonly joinOnly = computed(() =>
    this.state.seat.value === null &&
    (this.teamless.value || this.steered.value || this.locked.value || this.between.value ||
      this.stadium.value)
  );
  /** Everyone, or in a scoped arena the leaders and those near the viewer in rank. */
  readonly lines = computed(() => {
    const { scoped, ranking, rank, me, players } = this.state;
    return scoped.value
      ? scopedLinesOf(ranking.value, rank.value, me.value, this.info.value)
      : linesOf(players.value, this.info.value);
  });
  readonly ownLine = computed(() => {
    const { scoped, rank, me, seat } = this.state;
    if (scoped.value) return me.value && scopedOwnLine(rank.value, me.value, this.info.value);
    return this.lines.value.find(({ id }) => id === seat.value?.id);
  });
  readonly matchScore = computed(() =>
    matchScoreOf(this.state.players.value, this.info.value, this.state.ranking.value)
  );
  /** The match, if `lines` are enough to give each team a list of its own. */
  readonly listedMatch = computed(() => this.state.scoped.value ? null : this.matchScore.value);
  /** The viewer's side, if they are ranked within it. */
  readonly rankedSide = computed(() => this.state.scoped.value ? null : this.side.value);
  /** Each side's catch, in a stadium. */
  readonly catches = computed(() =>
    sideCatchesOf(this.state.players.value, this.info.value, this.state.ranking.value)
  );
  /** Whole seconds until the phase ends, at the arena's speed. Null if it has no end. */
  readonly seconds: Signal<number | null> = signal(null);
  /** The viewer's energy. It changes at the frame rate while it refills. */
  readonly energy: Signal<number> = signal(0);

  readonly #clock = new TickClock();

  constructor(private readonly state: ArenaState, renderer: Renderer) {
    state.client.on("frame", ({ tick }) => this.#clock.hear(tick, performance.now()));
    state.client.on("roster", () => this.#update());
    renderer.on("frame", () => this.#update());
  }

  /** How many the viewer, who has this line, is ranked among. */
  among(line: ScoreLine): number {
    const { scoped, rank } = this.state;
    return scoped.value ? rank.value?.of ?? 0 : fieldSize(this.lines.value, line);
  }

  #update(): void {
    const { roster, status } = this.state.client;
    const game = roster?.arena.game;
    if (roster === null || game === undefined) return void (this.seconds.value = null);
    const { paused, settings } = roster.arena;
    const rate = TICKS_PER_SECOND * settings.speed;
    const running = !paused && status === "live";
    const heard = this.#clock.read(performance.now(), running ? rate * roster.pace : 0);
    // News of a phase can come before the first frame of it.
    const tick = Math.max(heard, game.since);
    const player = this.state.me.value ?? newcomer(game, roster.players.values(), tick);
    batch(() => {
      this.seconds.value = game.until === null
        ? null
        : Math.max(0, Math.ceil((game.until - tick) / rate));
      this.energy.value = energyAt(game.energy, player, tick);
    });
  }
}
