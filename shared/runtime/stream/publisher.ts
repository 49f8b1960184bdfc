import type { Arena } from "../../arena/arena.ts";
import { CAPTURE, type EventLog } from "../../engine/events.ts";
import type { Model, ModelFile } from "../../engine/model.ts";
import { DASH_FACTOR } from "../../engine/steering.ts";
import { Tally } from "../../engine/tally.ts";
import { BitWriter } from "../../protocol/bits.ts";
import { LevelEncoder } from "../../protocol/level_encoder.ts";
import type { ArenaInfo, Metrics, Standing, Update } from "../../protocol/messages.ts";
import { layoutOf } from "../../protocol/tile.ts";
import { type Level, planLevels } from "../../protocol/tiling.ts";
import { optionsOf } from "../../rules/placement.ts";
import { flatSettings, type Settings } from "../../rules/settings.ts";
import { CatchWindow } from "./catch_window.ts";
import { countByTile, overviewOf } from "./census.ts";
import { locate, LOCATE_TICKS } from "./locations.ts";
import type { Packet, TileSubscription } from "./packet.ts";

/** Periodic work falls on different packets, so that no tick pays for all of it. */
const METRICS = { every: 20, at: 0 };
const CENSUS = { every: 30, at: 5 };
const OVERVIEW = { every: 30, at: 17 };
const LOCATIONS = { every: LOCATE_TICKS, at: 7 };
/** With more pieces than this, a sample leaves players' out too, or no level would fit a reader. */
const MOST_PINNED = 1000;
const NO_IDS: ReadonlySet<number> = new Set();

/** The model's live metrics, as the arena stands. */
export function measureLive({ model, simulation, tick }: Arena): Metrics {
  const names = model.info.metrics.filter(({ live }) => live).map(({ name }) => name);
  const tally = new Tally(names, true);
  simulation.measure(tally);
  return { type: "metrics", tick, values: tally.means() };
}

function fileOf({ source, info }: Model): { file?: ModelFile } {
  return source === undefined ? {} : { file: { source, info } };
}

function levelsOf({ model, params }: Arena): Level[] {
  return planLevels(model.space(params), model.load(params).agents, model.info.stepsPerSecond);
}

/** What one publisher leaves to the next, so that readers notice no change but a keyframe. */
export interface StreamMemory {
  readonly levels: readonly Level[];
  readonly catches: readonly [tick: number, catches: number][];
}

/** Turns an arena's changes into packets, encoding only what someone looks at. */
export class Publisher {
  /** Called after each step of the model. */
  onStep?: (events: EventLog) => void;
  readonly #arena: Arena;
  readonly #identity: Pick<ArenaInfo, "id" | "epoch">;
  #levels: readonly Level[];
  #encoders: readonly LevelEncoder[];
  /** The model that the levels are planned for, and the one that readers have been told of. */
  #planned: Model;
  #announced: Model;
  readonly #out = new BitWriter();
  readonly #catches = new CatchWindow();
  #info: ArenaInfo;
  #settings: Settings;
  /** How many commands the latest packet shows. */
  #commands: number;
  #packets = 0;
  /** The packet up to which periodic work has been done. */
  #done = 0;

  constructor(arena: Arena, identity: Pick<ArenaInfo, "id" | "epoch">, memory?: StreamMemory) {
    this.#arena = arena;
    this.#identity = identity;
    this.#commands = arena.commands;
    this.#levels = memory?.levels ?? levelsOf(arena);
    for (const [tick, catches] of memory?.catches ?? []) this.#catches.add(tick, catches);
    this.#planned = this.#announced = arena.model;
    this.#info = this.#describe();
    this.#settings = arena.settings;
    this.#encoders = this.#levels.map((_, index) => new LevelEncoder(this.#info, index));
  }

  /** The levels of the next packet. They are the same array for as long as the layout stays. */
  get levels(): readonly Level[] {
    this.#replan();
    return this.#levels;
  }

  /** What the first packet's update builds on. */
  standing(): Standing {
    const { tick, members, pieces } = this.#arena;
    const players = [...members.values()].map((member) => member.describe());
    return {
      arena: this.#info,
      ...fileOf(this.#announced),
      tick,
      players,
      pieces: [...pieces.values()],
      spectators: 0,
      pace: 1,
    };
  }

  memory(): StreamMemory {
    return { levels: this.#levels, catches: this.#catches.list() };
  }

  census(): Uint32Array {
    const { prey, predators, obstacles } = this.#arena.simulation;
    return countByTile(this.#levels[0], [prey, predators, obstacles]);
  }

  watch(subscription: TileSubscription): void {
    this.#encoders.forEach((encoder, level) => {
      const { tiles = [], keys = [] } = subscription[level] ?? {};
      // A subscription may have been on its way while an edit changed the layout.
      const { columns, rows } = this.#levels[level];
      const exists = (tile: number) => tile < columns * rows;
      encoder.watch(tiles.filter(exists), keys.filter(exists));
    });
  }

  /**
   * Ticks the arena, unless it is paused, and returns what has changed since the last packet.
   *
   * @param ticking False for a packet between ticks, which holds only what commands changed.
   * @param periodic False if the caller takes the periodic metrics, at ticks of its own.
   */
  advance(ticking = true, periodic = true): Packet {
    const arena = this.#arena;
    const { simulation, paused } = arena;
    const newLayout = this.levels !== this.#info.levels;
    const stepped = arena.owedTicks > 0;
    if (!paused && ticking) arena.advance(this.#note);
    while (arena.owedTicks > 0) arena.advance(this.#note);
    // A round's first and last figures go out with the news of it, so that the two agree.
    const turned = arena.rounds.current !== this.#info.round;
    const update = this.#update();
    const commanded = this.#commands !== arena.commands;
    this.#commands = arena.commands;
    const watched = this.#encoders.some((encoder) => !encoder.idle);
    // Periodic work waits a tick for a frame that is not made at every one, and so is a large one.
    const busy = periodic && ticking && !paused && this.#encoders.some(({ idle, index }) => {
      const { period } = this.#levels[index];
      return !idle && period > 1 && arena.tick % period === 0;
    });
    const [from, to] = [this.#done, ++this.#packets];
    if (!busy) this.#done = to;
    const due = ({ every, at }: typeof METRICS) =>
      Math.floor((this.#done - at) / every) > Math.floor((from - at) / every);
    const tiled = this.#levels[0].columns * this.#levels[0].rows > 1;
    // Whoever comes to a paused arena would otherwise have no figures until it ran again.
    const measured = paused
      ? periodic && this.#encoders.some((encoder) => encoder.owesKey)
      : ticking && (turned || periodic && due(METRICS));
    return {
      tick: arena.tick,
      ...this.#encode(update !== undefined || stepped || commanded, ticking, newLayout),
      update,
      metrics: watched && (stepped || measured)
        ? { ...measureLive(arena), caught: this.#catches.at(arena.tick) }
        : undefined,
      census: newLayout || due(CENSUS) ? this.census() : undefined,
      ...newLayout && { newLayout },
      ...this.#info.scoped && due(LOCATIONS) && { locations: locate(arena) },
      overview: watched && tiled && due(OVERVIEW)
        ? overviewOf(this.#info.space, simulation.prey)
        : undefined,
    };
  }

  get #pinned(): { has(id: number): boolean } {
    return this.#arena.pieces.size > MOST_PINNED ? NO_IDS : this.#arena.pieces;
  }

  readonly #note = (events: EventLog): void => {
    this.#catches.add(this.#arena.tick, events.countOf(CAPTURE));
    for (const encoder of this.#encoders) encoder.note(events, this.#pinned);
    this.onStep?.(events);
  };

  /** Plans the stream anew if the model has been edited, and no longer fits it. */
  #replan(): void {
    const arena = this.#arena;
    if (arena.model === this.#planned) return;
    this.#planned = arena.model;
    const info = { ...this.#describe(), levels: levelsOf(arena) };
    if (layoutOf(info) === layoutOf(this.#info)) return;
    this.#levels = info.levels;
    this.#encoders = info.levels.map((_, index) => new LevelEncoder(info, index));
  }

  #encode(changed: boolean, ticked: boolean, newLayout: boolean): Pick<Packet, "bytes" | "index"> {
    const { tick, paused, simulation } = this.#arena;
    const index: number[] = [];
    for (const encoder of this.#encoders) {
      if (encoder.idle) continue;
      const due = paused
        ? changed || encoder.owesKey
        : ticked && tick % this.#levels[encoder.index].period === 0;
      if (!due && !newLayout) continue;
      const adopted = this.#levels[encoder.index].stride > 1 ? this.#arena.members.adopters : null;
      for (const ranges of encoder.encode(this.#out, simulation, this.#pinned, adopted)) {
        const { tile, agents, start, split, end } = ranges;
        index.push(encoder.index, tile, agents, start, split, end);
      }
    }
    return { bytes: this.#out.take(), index: Int32Array.from(index) };
  }

  #update(): Update | undefined {
    const arena = this.#arena;
    const members = arena.members.drain();
    const pieces = arena.pieces.drain();
    const edited = arena.model !== this.#announced;
    this.#announced = arena.model;
    const retuned = arena.params !== this.#info.params || arena.paused !== this.#info.paused ||
      arena.rounds.current !== this.#info.round || arena.settings !== this.#settings ||
      arena.game.info !== this.#info.game || arena.members.crowd !== Boolean(this.#info.scoped);
    if (members === null && pieces === null && !retuned) return undefined;
    if (retuned) this.#info = this.#describe();
    this.#settings = arena.settings;
    const ifAny = <T>(list: T[] | undefined) => list?.length ? list : undefined;
    return {
      type: "update",
      arena: retuned ? this.#info : undefined,
      ...edited && fileOf(arena.model),
      players: ifAny(members?.changed.map((member) => member.describe())),
      removedPlayers: ifAny(members?.removed),
      pieces: ifAny(pieces?.changed),
      removedPieces: ifAny(pieces?.removed),
    };
  }

  #describe(): ArenaInfo {
    const { model, params, seed, paused, limits, settings, rounds, game } = this.#arena;
    const space = model.space(params);
    const predatorOptions = optionsOf(model.info);
    return {
      ...this.#identity,
      model: model.info.id,
      variant: model.variant(params),
      stepsPerSecond: model.info.stepsPerSecond,
      seed,
      params,
      paused,
      // A dash must not be taken for a jump.
      space: { ...space, maxStep: DASH_FACTOR * space.maxStep },
      look: model.look(params),
      handling: this.#arena.simulation.handling(),
      limits,
      settings: flatSettings(settings),
      channels: model.info.channels,
      levels: this.#levels,
      ...predatorOptions && { predatorOptions },
      ...rounds.current && { round: rounds.current },
      ...game.info && { game: game.info },
      ...this.#arena.members.crowd && { scoped: true },
    };
  }
}
