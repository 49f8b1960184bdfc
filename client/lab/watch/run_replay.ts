import { arenaFrom } from "../../../shared/arena/scenarios.ts";
import { stepsAfter, TICKS_PER_SECOND } from "../../../shared/engine/clock.ts";
import type { Simulation } from "../../../shared/engine/model.ts";
import { hashSnapshot } from "../../../shared/engine/snapshot.ts";
import { Tally } from "../../../shared/engine/tally.ts";
import { DEFAULT_STEPS } from "../../../shared/lab/run.ts";
import { BitWriter } from "../../../shared/protocol/bits.ts";
import { frameMessage } from "../../../shared/protocol/frame_message.ts";
import { LevelEncoder } from "../../../shared/protocol/level_encoder.ts";
import type { FrameMessage, Standing } from "../../../shared/protocol/messages.ts";
import type { Level } from "../../../shared/protocol/tiling.ts";
import { Publisher } from "../../../shared/runtime/stream/publisher.ts";
import { resolveScenario } from "../../../shared/scenario/scenario.ts";
import type { ReplayRequest } from "../plans/plan.ts";

/** Of a larger world, a sample is drawn. */
const MOST_DRAWN = 20_000;
const NO_PIECES: ReadonlySet<number> = new Set();

/** What a run came to. */
export interface Ending {
  readonly hash: string;
  /** The metric's mean after the burn-in, or null if there is none. */
  readonly score: number | null;
}

/** A frame, and how far the run had come by then. */
export interface Shot {
  readonly message: FrameMessage;
  readonly step: number;
  /** Only at the run's end. */
  readonly ending?: Ending;
}

/** One of the lab's runs, made again a frame at a time. No round or game interferes with it. */
export class Performance {
  readonly standing: Standing;
  readonly #simulation: Simulation;
  readonly #steps: number;
  readonly #burnIn: number;
  readonly #tally: Tally | null;
  readonly #level: Level;
  readonly #encoder: LevelEncoder;
  readonly #out = new BitWriter();
  #tick = 0;
  #step = 0;

  /** @param epoch Tells this showing's frames from those of the one before. */
  constructor(request: ReplayRequest, epoch: string) {
    const arena = arenaFrom({ ...resolveScenario(request), settings: undefined });
    this.standing = new Publisher(arena, { id: "lab", epoch }).standing();
    this.#simulation = arena.simulation;
    this.#steps = Number(request.steps ?? DEFAULT_STEPS);
    this.#burnIn = Number(request.burnIn ?? 0);
    this.#tally = request.metric === undefined ? null : new Tally([request.metric]);
    const { levels } = this.standing.arena;
    const { agents } = arena.model.load(arena.params);
    const index = levels.findIndex(({ stride }) => agents / stride <= MOST_DRAWN);
    const { columns, rows } = this.#level = levels[index];
    this.#encoder = new LevelEncoder(this.standing.arena, index);
    this.#encoder.watch(Array.from({ length: columns * rows }, (_, tile) => tile), []);
  }

  /** The next frame. The first shows the start. */
  next(): Shot {
    const tick = this.#tick;
    const simulation = this.#simulation;
    this.#tick += this.#level.period;
    const due = Math.min(this.#steps, stepsAfter(tick, this.standing.arena.stepsPerSecond));
    while (this.#step < due) {
      this.#advance();
      this.#encoder.note(simulation.events, NO_PIECES);
    }
    const ranges = this.#encoder.encode(this.#out, simulation, NO_PIECES);
    const bytes = this.#out.take();
    const chunks = ranges.map(({ start, split, end }) =>
      bytes.subarray(start, split > start ? split : end)
    );
    return {
      message: frameMessage([{ tick, level: this.#encoder.index, chunks }]),
      step: due,
      ending: due === this.#steps ? this.#ending() : undefined,
    };
  }

  /** Takes all but the last second's steps unseen. */
  skip(): void {
    const { stepsPerSecond } = this.standing.arena;
    const { period } = this.#level;
    const ticks = (this.#steps / stepsPerSecond - 1) * TICKS_PER_SECOND;
    this.#tick = Math.max(this.#tick, period * Math.floor(ticks / period));
    const due = Math.min(this.#steps, stepsAfter(this.#tick, stepsPerSecond));
    while (this.#step < due) this.#advance();
  }

  #advance(): void {
    this.#simulation.step();
    if (++this.#step > this.#burnIn && this.#tally !== null) this.#simulation.measure(this.#tally);
  }

  #ending(): Ending {
    const [score = null] = Object.values(this.#tally?.means() ?? {});
    return { hash: hashSnapshot(this.#simulation.snapshot()), score };
  }
}
