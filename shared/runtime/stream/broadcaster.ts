import { TICKS_PER_SECOND } from "../../engine/clock.ts";
import { bytesIn } from "../../protocol/frame_message.ts";
import { PROTOCOL_VERSION, type Seat, type ServerMessage } from "../../protocol/messages.ts";
import { packInPlace } from "../../protocol/pack.ts";
import { layoutOf } from "../../protocol/tile.ts";
import { crowdLevel, type Rect } from "../../protocol/tiling.ts";
import type { Clock } from "../clock.ts";
import type { RuntimeMetrics, Transport } from "../transport.ts";
import { CROWD_BUNDLE, playerBundle, type SharedLoad, spectatorBundle } from "./bundling.ts";
import { Interest, withoutRoster } from "./interest.ts";
import type { ArenaMirror } from "./mirror.ts";
import { type Outlet, STREAM_BYTES } from "./outlet.ts";
import { chunksOf, type Packet, type QueueState, type TileSubscription } from "./packet.ts";
import { PacketRing } from "./packet_ring.ts";
import { Reader } from "./reader.ts";
import { Rota } from "./rota.ts";
import { type TileSet, TileSets } from "./tile_sets.ts";

/** With more different views than this, encoding all their tiles at every tick costs too much. */
const MANY_VIEWS = 24;
/** A crowd gets the metrics this often. */
const CROWD_METRICS_SECONDS = 1;
/** A reader with this much unsent is skipped until it has all gone out. */
const SKIP_BACKLOG_BYTES = 64 * 1024;
/** How often the tiles for each view are chosen again. */
const REVIEW_SECONDS = 0.5;
/** How long a reader who outran the byte cap is kept at a coarser level. */
const PENALTY_SECONDS = 5;
/** How long keyframes may wait for room before a coarser level is tried. */
const PATIENCE_SECONDS = 1;
/** The byte meter counts a write for this long, and a little more for safety. */
const METERED_SECONDS = 1.2;
/** Frames always leave room for this long a run of updates. */
const RESERVE_SECONDS = 0.2;

/** The most time for writes after one packet. Spectators get a third more if players took it all. */
const TURN_MS = 10;
const NO_EXTRAS = { overview: false, extra: false };

export interface BroadcasterOptions {
  readonly clock: Pick<Clock, "now">;
  readonly transport: Transport;
  readonly metrics?: Pick<RuntimeMetrics, "traffic">;
  /** Ticks in each message to spectators. By default it follows their number. */
  readonly bundle?: number;
  readonly load?: SharedLoad;
}

/** Hands one arena's packets to all its readers, so that a slow one delays nobody. */
export class Broadcaster {
  readonly players: Set<Reader> = new Set();
  readonly spectators: Set<Reader> = new Set();
  readonly #mirror: ArenaMirror;
  readonly #options: BroadcasterOptions;
  readonly #watch: (tiles: TileSubscription) => void;
  #tileSets: TileSets;
  /** That of `#tileSets`. An edit of a model file may bring another. */
  #layout: string;
  readonly #ring: PacketRing;
  /** This packet's messages that carry the standing, shared by all who need one. */
  #standings: { welcome?: Uint8Array; sync?: Uint8Array } = {};
  readonly #load: SharedLoad;
  readonly #rotas: Readonly<Record<"players" | "spectators", Rota>>;
  /** Null unless the arena is scoped. */
  #interest: Interest | null = null;
  #manyViews = false;
  /** The state of the queue that those in it have been told. */
  #queue: QueueState | undefined;
  /** The packet from which on a crowd is due its next metrics. */
  #metricsDue = 0;
  #lanes = 0;
  /** The first packet after the latest update. */
  #updated = 0;

  /** @param watch Tells the arena what to encode. */
  constructor(
    mirror: ArenaMirror,
    options: BroadcasterOptions,
    watch: (tiles: TileSubscription) => void,
  ) {
    this.#mirror = mirror;
    this.#options = options;
    this.#watch = watch;
    const rota = (readers: Set<Reader>) => new Rota(readers, options.clock);
    this.#rotas = { players: rota(this.players), spectators: rota(this.spectators) };
    this.#load = options.load ?? { players: 0 };
    this.#rescope();
    this.#ring = new PacketRing(options.transport);
    this.#layout = layoutOf(mirror.info);
    this.#tileSets = new TileSets(mirror.info, mirror.census);
    this.#tileSets.packetsPerSecond = mirror.packetsIn(1);
  }

  /** Ticks in each message to spectators. */
  get bundle(): number {
    return spectatorBundle(this.#mirror, this.spectators.size, this.#options.bundle);
  }

  /** Whether anyone here would miss it if the arena slept. */
  get watched(): boolean {
    return this.players.size > 0 || this.spectators.values().some(({ streaming }) => streaming);
  }

  /** Call when the mirror has been restarted. Every reader starts again from there. */
  restart(): void {
    for (const reader of [...this.players, ...this.spectators]) this.#drop(reader);
    const { info, census } = this.#mirror;
    if (layoutOf(info) !== this.#layout) {
      this.#layout = layoutOf(info);
      this.#tileSets = new TileSets(info, census);
      this.#tileSets.packetsPerSecond = this.#mirror.packetsIn(1);
      this.#watch([]);
    }
    this.#tileSets.census = census;
    this.#standings = {};
    this.#rescope();
  }

  /** Welcomes a reader. Frames follow from the next keyframe. */
  attach(outlet: Outlet, player: Seat | null): Reader {
    const reader = new Reader(outlet, this.#lanes++, player?.id ?? null);
    const welcome = () =>
      this.#frame({
        type: "welcome",
        version: PROTOCOL_VERSION,
        player,
        ...this.#interest?.standingFor(reader) ?? this.#mirror.standing(),
      });
    (player ? this.players : this.spectators).add(reader);
    if (player) this.#load.players++;
    this.#begin(
      reader,
      player || this.#interest ? welcome() : this.#standings.welcome ??= welcome(),
      this.#options.clock.now(),
    );
    return reader;
  }

  /** From now on the reader is served as a player. */
  promote(reader: Reader, player: number): void {
    if (!this.spectators.delete(reader)) return;
    reader.player = player;
    this.players.add(reader);
    this.#load.players++;
  }

  /** Serves a player out of turn if they lack an update, so that no answer comes ahead of it. */
  flush(reader: Reader): void {
    if (reader.player === null || (reader.next >= this.#updated && !this.#interest)) return;
    this.#serve(reader, this.#options.clock.now());
  }

  detach(reader: Reader): void {
    this.#drop(reader);
    if (this.players.delete(reader)) this.#load.players--;
    this.spectators.delete(reader);
  }

  setView(reader: Reader, view: Rect): void {
    reader.view = view;
    this.#aim(reader);
  }

  setStreaming(reader: Reader, on: boolean): void {
    reader.streaming = on;
    if (!on) this.#drop(reader);
  }

  /** Takes in a packet that the mirror has applied. Nothing is sent until `deliver`. */
  ingest(packet: Packet): void {
    const rescoped = Boolean(this.#mirror.info.scoped) !== (this.#interest !== null);
    if (packet.newLayout || rescoped) this.restart();
    this.#interest?.ingest(packet);
    const update = this.#interest && packet.update ? withoutRoster(packet.update) : packet.update;
    if (update) this.#updated = this.#ring.next + 1;
    const perSecond = this.#tileSets.packetsPerSecond = this.#mirror.packetsIn(1);
    this.#standings = {};
    const levels = chunksOf(packet);
    levels.forEach((tiles, level) => this.#tileSets.measure(level, tiles!));
    this.#tileSets.forget();
    const notes = update ? [this.#frame(update)] : [];
    let extra = packet.metrics && this.#frame(packet.metrics);
    const news = this.#mirror.info.paused || update?.arena;
    if (extra && (news || this.#ring.next >= this.#metricsDue)) {
      this.#metricsDue = this.#ring.next + this.#mirror.packetsIn(CROWD_METRICS_SECONDS);
      notes.push(extra);
      extra = undefined;
    }
    const overview = packet.overview && this.#frame(packet.overview);
    this.#ring.add({ tick: packet.tick, levels, notes, overview, extra }, perSecond);
    const rate = perSecond * (bytesIn(notes) + (extra?.length ?? 0));
    this.#tileSets.chatter += (rate - this.#tileSets.chatter) / perSecond;
    this.#tileSets.census = this.#mirror.census;
    this.#manyViews = this.#tileSets.size > (this.#manyViews ? MANY_VIEWS / 2 : MANY_VIEWS);
  }

  /**
   * Writes to each reader whose turn it is.
   *
   * @param afterPlayers Runs once the players have been served, ahead of the crowd.
   */
  deliver(afterPlayers: () => void): void {
    const now = this.#options.clock.now();
    // A fast arena gives players no more writes than a normal one. Only in a crowd do updates wait.
    const ticks = this.#playerTicks;
    const few = this.#mirror.packetsIn(ticks / TICKS_PER_SECOND);
    const serve = (reader: Reader) => this.#serve(reader, now);
    const due = (reader: Reader, packets: number) =>
      reader.held === null || this.#passed(reader, packets);
    this.#rotas.players.run(
      TURN_MS,
      (reader) => due(reader, few) || (ticks === 1 && reader.next < this.#updated),
      serve,
    );
    afterPlayers();
    const { bundle } = this;
    const left = Math.max(TURN_MS / 3, now + TURN_MS - this.#options.clock.now());
    this.#rotas.spectators.run(left, (reader) => due(reader, bundle), serve);
    const { queue } = this.#mirror;
    if (queue !== this.#queue) {
      this.#queue = queue;
      for (const reader of this.spectators) reader.onQueue?.(queue);
    }
    const subscription = this.#tileSets.takeSubscription();
    if (subscription !== null) this.#watch(subscription);
  }

  get #playerTicks(): number {
    return Math.max(
      playerBundle(this.players.size, this.#load),
      this.#manyViews ? CROWD_BUNDLE : 1,
    );
  }

  /** Whether a reader is one of so many that they get fewer frames and metrics. */
  #inCrowd({ player }: Reader): boolean {
    if (player !== null || this.#manyViews) return this.#playerTicks >= CROWD_BUNDLE;
    const packets = this.#mirror.packetsIn(CROWD_BUNDLE / TICKS_PER_SECOND);
    return this.bundle >= Math.max(CROWD_BUNDLE, packets);
  }

  #rescope(): void {
    const { scoped } = this.#mirror.info;
    this.#interest = scoped ? new Interest(this.#mirror, this.#options.transport) : null;
  }

  /** Whether one of the packets that the reader has not had is their lane's, of every `packets`. */
  #passed({ next, lane, inCrowd }: Reader, packets: number): boolean {
    // A crowd's turns fall on its frames where they can, so that none waits for a write.
    const shift = inCrowd && packets % CROWD_BUNDLE === 0
      ? CROWD_BUNDLE * lane + this.#mirror.tick - this.#ring.next
      : lane;
    return Math.floor((this.#ring.next + shift) / packets) > Math.floor((next + shift) / packets);
  }

  #serve(reader: Reader, now: number): void {
    if (!reader.streaming) return;
    if (reader.stale) return this.#catchUp(reader, now);
    const ring = this.#ring;
    const { outlet, next, held, wanted } = reader;
    if (outlet.channel.backlog > SKIP_BACKLOG_BYTES || !ring.has(next)) return this.#skip(reader);

    const news = this.#interest?.newsFor(reader) ?? [];
    const spare = outlet.spare(now) - bytesIn(news);
    const ahead = Math.max(RESERVE_SECONDS, (reader.settlesAt - now) / 1000);
    const room = spare - ahead * this.#tileSets.chatter;
    const extras = { overview: reader.view !== null, extra: !reader.inCrowd };
    let delivery = ring.delivery(next, held, wanted, extras);
    // Keyframes that do not fit in this second wait, while the tiles already held play on.
    if (delivery.switches && delivery.length > room) {
      delivery = ring.delivery(next, held, held, held === null ? NO_EXTRAS : extras);
      reader.waitingSince ??= ring.next;
      if (
        held === null || ring.next - reader.waitingSince >= this.#mirror.packetsIn(PATIENCE_SECONDS)
      ) {
        this.#penalise(reader, wanted);
      }
    }
    // Next the frames give way. Updates go last, since catching up on them costs a whole standing.
    if (delivery.length > room && held !== null) {
      delivery = ring.delivery(next, null, null, NO_EXTRAS);
      this.#penalise(reader, held);
      this.#tileSets.release(held);
      reader.held = null;
    }
    if (news.length + delivery.length > 0) {
      if (delivery.length > spare) return this.#skip(reader);
      outlet.write(ring.write(news, delivery), now);
    }
    if (delivery.switches) {
      reader.held = this.#tileSets.retain(wanted!);
      this.#tileSets.release(held);
    }
    if (reader.held === wanted) reader.waitingSince = null;
    // The flock moves, so a level that fitted may no longer, and a finer one may again.
    const review = this.#passed(reader, this.#mirror.packetsIn(REVIEW_SECONDS));
    reader.next = ring.next;
    if (review || reader.held !== wanted) this.#aim(reader);
  }

  /** Chooses the tiles for a reader's view, and asks for the keyframes that they lack. */
  #aim(reader: Reader): void {
    if (reader.stale) return;
    if (this.#ring.next >= reader.penaltyEnds) reader.finest = 0;
    const { levels, space: { width, height } } = this.#mirror.info;
    const before = reader.wanted;
    const view = reader.view ?? { x: 0, y: 0, width, height };
    reader.inCrowd = this.#inCrowd(reader);
    const finest = Math.max(reader.finest, reader.inCrowd ? crowdLevel(levels) : 0);
    reader.wanted = this.#tileSets.choose(view, before?.level, finest);
    this.#tileSets.release(before);
    if (reader.wanted !== reader.held) this.#tileSets.requestKeys(reader.held, reader.wanted);
  }

  /** Keeps a reader coarser than a tile set that did not fit. */
  #penalise(reader: Reader, heavy: TileSet | null): void {
    reader.finest = Math.max(reader.finest, (heavy?.level ?? 0) + 1);
    reader.penaltyEnds = this.#ring.next + this.#mirror.packetsIn(PENALTY_SECONDS);
  }

  #skip(reader: Reader): void {
    const traffic = this.#options.metrics?.traffic;
    if (traffic !== undefined) traffic.skips++;
    this.#drop(reader);
  }

  #drop(reader: Reader): void {
    this.#tileSets.release(reader.held);
    this.#tileSets.release(reader.wanted);
    reader.held = reader.wanted = reader.waitingSince = null;
    reader.stale = true;
  }

  /** Brings a reader who was skipped back to the present, once they have read what they had. */
  #catchUp(reader: Reader, now: number): void {
    if (reader.outlet.channel.backlog > 0) return;
    const sync = this.#interest
      ? this.#frame({ type: "sync", ...this.#interest.standingFor(reader) })
      : this.#standings.sync ??= this.#frame({ type: "sync", ...this.#mirror.standing() });
    // Without room for the updates that follow it, they would only be skipped again.
    const needed = sync.length + METERED_SECONDS * this.#tileSets.chatter;
    const spare = reader.outlet.spare(now);
    const asMuchAsThereIs = spare > Math.max(sync.length, 0.9 * STREAM_BYTES);
    if (spare >= needed || asMuchAsThereIs) this.#begin(reader, sync, now);
  }

  /** Starts a reader at the present, with a message that carries the standing. */
  #begin(reader: Reader, standing: Uint8Array, now: number): void {
    reader.outlet.write(standing, now);
    const fits = METERED_SECONDS * this.#tileSets.chatter < reader.outlet.spare(now);
    reader.settlesAt = fits ? now + 1000 * METERED_SECONDS : now;
    reader.stale = false;
    reader.next = this.#ring.next;
    this.#aim(reader);
  }

  #frame(message: ServerMessage): Uint8Array {
    return this.#options.transport.frame(packInPlace(message));
  }
}
