import { batch, computed, signal } from "@preact/signals";
import { type AgentKind, FILE_MODEL, type ModelInfo } from "../../shared/engine/model.ts";
import type { ArenaSummary } from "../../shared/protocol/api.ts";
import type { LessonView } from "../../shared/protocol/lesson.ts";
import type {
  ArenaInfo,
  CardChange,
  Metrics,
  Player,
  Seat,
} from "../../shared/protocol/messages.ts";
import type { Rank, Ranking } from "../../shared/protocol/ranking.ts";
import type { Roster } from "../../shared/protocol/roster.ts";
import type { Piece } from "../../shared/rules/placement.ts";
import { arenaPath, call, isTransient, needsPasscode, RETRY_MS } from "../api/api.ts";
import { keepPass } from "../api/credentials.ts";
import type { ArenaClient } from "../net/client.ts";
import type { Status } from "../net/types.ts";
import { SHAPE, type Shape } from "../render/theme/shape_ids.ts";
import { Theme } from "../render/theme/theme.ts";
import { CupState } from "./cup_state.ts";
import { MetricHistory } from "./metric_history.ts";
import { Outage } from "./outage.ts";

/** How often changes to other players are shown. */
const ROSTER_MS = 80;
const NOTICE_MS = 4500;
/** Errors that need no notice: three stay on screen, and a skipped inspection is asked again. */
const SILENT_ERRORS = ["version", "arena_closed", "rotated", "busy"];
/** Why a viewer who wanted to play is only watching. */
const JOIN_BLOCKS = ["kicked", "banned", "door_closed", "players_full", "replaced"] as const;
export type JoinBlock = typeof JOIN_BLOCKS[number];
const PARDONED = "The host has lifted your ban.";
/** Below this share of its ticks, the server counts as overloaded. */
const HEALTHY_PACE = 0.95;

const isPredator = ({ kind }: Piece): boolean => kind === "predator";

/** What the client knows, as signals for the interface. Nothing here changes at the frame rate. */
export class ArenaState {
  readonly status = signal<Status | "missing">("connecting");
  readonly outage: Outage;
  readonly cup: CupState;
  readonly arena = signal<ArenaInfo | null>(null);
  /** The title and more. Fetched at each connection, whose socket then tells of changes. */
  readonly summary = signal<ArenaSummary | null>(null);
  /** Null until it has been fetched, and again while the page fetches another. */
  readonly model = signal<ModelInfo | null>(null);
  /** The text of the model, if that is a model file. */
  readonly source = signal<string | null>(null);
  readonly theme = computed(() => this.model.value && new Theme(this.model.value.style));
  readonly lesson = signal<LessonView | null>(null);
  readonly seat = signal<Seat | null>(null);
  /** The name that the viewer has asked for, until the server has answered. */
  readonly pendingName = signal<string | null>(null);
  readonly joinBlock = signal<JoinBlock | null>(null);
  /** The viewer's place in the queue for a seat, from 1. Null unless they wait. */
  readonly queuePlace = signal<number | null>(null);
  /** Whether the viewer has given their seat up to the queue, and has yet to get another. */
  readonly rotated = signal(false);
  /** Whether the viewer got their present seat from the queue. */
  readonly waited = signal(false);
  /** Whether `players` are only the viewer and those in view. `ranking` and `rank` tell the rest. */
  readonly scoped = computed(() => this.arena.value?.scoped === true);
  readonly ranking = signal<Ranking | null>(null);
  readonly rank = signal<Rank | null>(null);
  /** How many players are connected, in the whole arena. */
  readonly online = computed(() =>
    this.scoped.value
      ? this.ranking.value?.players ?? 0
      : this.players.value.filter(({ online }) => online).length
  );
  /** The highest score first. */
  readonly players = signal<readonly Player[]>([]);
  readonly ownPieces = signal<readonly Piece[]>([]);
  /** Whether the viewer has had a predator, and has none left. */
  readonly lostAllPredators = signal(false);
  readonly spectators = signal(0);
  /** The server's speed in percent while it is overloaded, and otherwise null. */
  readonly slowdown = signal<number | null>(null);
  /** The round trip, in milliseconds. */
  readonly latency = signal<number | null>(null);
  /** One agent in this many is shown. */
  readonly stride = signal(1);
  /** A passing message for the viewer. */
  readonly notice = signal<{ readonly text: string } | null>(null);
  /** The newest value of each live metric. */
  readonly latest = signal<Metrics["values"]>({});
  readonly history = new MetricHistory();
  /** Counts the changes to `history`. */
  readonly historyVersion = signal(0);
  readonly me = computed(() => this.players.value.find(({ id }) => id === this.seat.value?.id));

  #noticeTimer: ReturnType<typeof setTimeout> | undefined;
  #rosterTimer: ReturnType<typeof setTimeout> | undefined;
  #adoptedAt = -Infinity;
  #summaryTimer: ReturnType<typeof setTimeout> | undefined;
  /** The newest labels that came over this connection. A fetch under way may be older. */
  #labels: Pick<CardChange, "title" | "visibility"> | null = null;

  constructor(readonly client: ArenaClient, readonly id: string) {
    this.outage = new Outage(client);
    this.cup = new CupState(client);
    this.pendingName.value = client.pendingName;
    client.on("rename", (name) => this.pendingName.value = name);
    client.on("open", () => this.#labels = null);
    client.on("card", (change) => this.#relabel(change));
    client.on("status", (status) => this.#setStatus(status));
    client.on("retry", () => client.interruption === "lost" && this.#checkPresence());
    client.on("roster", (roster) => this.#follow(roster));
    client.on("ranking", (ranking) => this.ranking.value = ranking);
    client.on("rank", (rank) => this.rank.value = rank);
    let queued = false;
    client.on("queued", (place) => {
      queued ||= place !== null;
      this.queuePlace.value = place;
    });
    client.on("seat", (seat) => {
      if (seat?.id !== this.seat.value?.id) this.waited.value = seat !== null && queued;
      if (seat !== null) this.rotated.value = queued = false;
      this.seat.value = seat;
      this.rank.value = client.rank;
      if (seat !== null && this.joinBlock.value === "banned") this.notify(PARDONED);
      if (seat !== null) this.joinBlock.value = null;
      if (client.roster !== null) this.#adopt(client.roster);
    });
    client.on("latency", (latency) => this.latency.value = Math.round(latency));
    client.on(
      "frame",
      ({ level }) => this.stride.value = client.roster!.arena.levels[level].stride,
    );
    client.on("metrics", (metrics) => {
      this.latest.value = metrics.values;
      this.history.add(metrics);
      this.historyVersion.value++;
    });
    client.on("error", ({ reason, message }) => {
      if (reason === "rotated") this.rotated.value = true;
      const block = JOIN_BLOCKS.find((each) => each === reason);
      if (block !== undefined) [this.joinBlock.value, this.rotated.value] = [block, false];
      else if (!SILENT_ERRORS.includes(reason) && !needsPasscode({ reason })) this.notify(message);
    });
  }

  /** What the model calls one agent of a kind. */
  noun(kind: AgentKind | "obstacle"): string {
    return kind === "obstacle" ? kind : this.model.value?.nouns[kind][0] ?? kind;
  }

  /** What a piece of a kind looks like in this model. */
  shape(kind: Piece["kind"]): Shape {
    return kind === "obstacle" ? SHAPE.obstacle : this.theme.value?.predator ?? SHAPE.ring;
  }

  notify(text: string): void {
    this.notice.value = { text };
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = setTimeout(() => this.notice.value = null, NOTICE_MS);
  }

  /** Takes the server's latest summary of the arena, and with it the host's pass. */
  adoptSummary(summary: ArenaSummary): void {
    if (summary.pass !== undefined) keepPass(arenaPath(this.id), summary.pass);
    this.summary.value = { ...summary, ...this.#labels };
  }

  /** Fetches the summary, and tries again while the server is too busy or out of reach. */
  async loadSummary(): Promise<void> {
    const reply = await call<ArenaSummary>(arenaPath(this.id));
    clearTimeout(this.#summaryTimer);
    if (reply.ok) return this.adoptSummary(reply.body);
    if (!isTransient(reply)) return;
    this.#summaryTimer = setTimeout(
      () => this.client.status === "live" && this.loadSummary(),
      RETRY_MS,
    );
  }

  #relabel({ title, visibility }: CardChange): void {
    this.#labels = { title, visibility };
    const summary = this.summary.value;
    this.summary.value = summary && { ...summary, title, visibility };
    // The host's summary also has the pass, which goes with the passcode.
    if (summary === null || summary.pass !== undefined) this.loadSummary();
  }

  async #setStatus(status: Status): Promise<void> {
    if (this.status.value === "missing" || this.status.value === "gone") return;
    this.status.value = status;
    if (status === "live") return void await Promise.all([this.#loadModel(), this.loadSummary()]);
    this.latency.value = null;
  }

  /** A browser does not say why a WebSocket was refused, and the arena may go between attempts. */
  async #checkPresence(): Promise<void> {
    const reply = await call(arenaPath(this.id));
    if (reply.ok || reply.status !== 404 || this.client.status !== "reconnecting") return;
    // Once the arena has been seen, a 404 may be a proxy's while the server restarts.
    const seen = this.arena.value !== null;
    if (seen && !["not_found", "cannot_run"].includes(reply.reason)) return;
    this.status.value = seen ? "gone" : "missing";
    this.client.close();
  }

  async #loadModel(): Promise<void> {
    const id = this.arena.value?.model;
    if (id === undefined || id === FILE_MODEL || id === this.model.value?.id) return;
    const reply = await call<ModelInfo>(`api/models/${encodeURIComponent(id)}`);
    if (id !== this.arena.value?.model) return;
    if (reply.ok) this.model.value = reply.body;
    else setTimeout(() => this.client.status === "live" && this.#loadModel(), RETRY_MS);
  }

  /** Scores can change at every tick. A page that drew each change would fall behind the stream. */
  #follow(roster: Roster): void {
    const same = roster.arena === this.arena.value && roster.lesson === this.lesson.value &&
      (roster.file?.source ?? null) === this.source.value &&
      roster.players.get(this.client.seat?.id ?? -1) === this.me.value;
    const wait = this.#adoptedAt + ROSTER_MS - performance.now();
    if (same && wait > 0) this.#rosterTimer ??= setTimeout(() => this.#adopt(roster), wait);
    else this.#adopt(roster);
  }

  #adopt({ arena, file, lesson, players, pieces, spectators, pace }: Roster): void {
    clearTimeout(this.#rosterTimer);
    [this.#rosterTimer, this.#adoptedAt] = [undefined, performance.now()];
    if (arena.epoch !== this.arena.value?.epoch) this.history.clear();
    const own = [...pieces.values()].filter(({ owner }) => owner === this.client.seat?.id);
    const switched = this.arena.value !== null && this.arena.value.model !== arena.model;
    batch(() => {
      this.arena.value = arena;
      this.ranking.value = this.client.ranking;
      this.rank.value = this.client.rank;
      this.lesson.value = lesson;
      if (switched) {
        this.model.value = null;
        this.latest.value = {};
        this.#loadModel();
      }
      if (file !== undefined && file.source !== this.source.value) this.model.value = file.info;
      this.source.value = file?.source ?? null;
      if (this.joinBlock.value === "door_closed" && !arena.settings.doorClosed) {
        this.joinBlock.value = null;
      }
      this.players.value = [...players.values()].sort((a, b) => b.score - a.score || a.id - b.id);
      if (own.some(isPredator) || this.client.seat === null) this.lostAllPredators.value = false;
      else if (this.ownPieces.value.some(isPredator)) this.lostAllPredators.value = true;
      this.ownPieces.value = own;
      this.spectators.value = spectators;
      this.slowdown.value = pace < HEALTHY_PACE && !arena.paused ? Math.round(100 * pace) : null;
    });
  }
}
