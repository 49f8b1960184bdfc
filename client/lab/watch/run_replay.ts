import type { Model, Simulation } from "../../../shared/engine/model.ts";
import { hashSnapshot } from "../../../shared/engine/snapshot.ts";
import { Score } from "../../../shared/lab/measuring.ts";
import { readLength } from "../../../shared/lab/run.ts";
import { modelOf } from "../../../shared/models/registry.ts";
import { frameMessage } from "../../../shared/protocol/frame_message.ts";
import type { FrameMessage, Standing } from "../../../shared/protocol/messages.ts";
import { DEFAULT_LIMITS } from "../../../shared/rules/limits.ts";
import { ManualClock } from "../../../shared/runtime/clock.ts";
import { LocalLoop } from "../../../shared/runtime/local_loop.ts";
import { PERIOD_MS } from "../../../shared/runtime/schedule.ts";
import { chunksOf, type Packet } from "../../../shared/runtime/stream/packet.ts";
import { resolveScenario } from "../../../shared/scenario/scenario.ts";
import type { ReplayRequest } from "../plans/plan.ts";

/** Of a larger world, a sample is drawn. */
const MAX_DRAWN = 20_000;
/** A heavy world's batch of frames is cut short after this long, so that the picture keeps moving. */
const BATCH_MS = 30;

export interface RunOutcome {
  readonly hash: string;
  /** The metric's mean after the burn-in, or null if there is none. */
  readonly score: number | null;
}

/** A frame, and how many steps the run had taken by then. */
export interface RunFrame {
  readonly message: FrameMessage;
  readonly step: number;
  /** Only in the last frame. */
  readonly outcome?: RunOutcome;
}

/** What the page calls in the worker that holds a `RunReplay`. */
export interface ReplayMethods {
  openReplay(request: ReplayRequest, epoch: string): Standing;
  nextFrames(count: number): RunFrame[];
  skip(): RunFrame[];
}

/** Simulates one of the lab's runs again, in the arena's tick loop on a manual clock. */
export class RunReplay {
  readonly standing: Standing;
  readonly #clock = new ManualClock();
  readonly #loop: LocalLoop;
  readonly #level: number;
  readonly #length: { steps: number; burnIn: number };
  readonly #score: Score | null;
  readonly #frames: RunFrame[] = [];
  #simulation!: Simulation;
  #step = 0;

  /** @param epoch Tells this replay's frames from those of the one before. */
  constructor(request: ReplayRequest, epoch: string) {
    // With the default settings, an arena has no game.
    const scenario = { ...resolveScenario(request), settings: undefined };
    const model = modelOf(scenario);
    this.#length = readLength(request);
    const { metric, groupDistance } = request;
    this.#score = metric === undefined ? null : new Score(scenario, metric, groupDistance);
    const create: Model["create"] = (...args) => this.#asRun(model.create(...args));
    const loop = this.#loop = new LocalLoop(
      // Nothing is journalled, and with no room the loop makes the fewest checkpoints.
      { id: "lab", epoch, start: { scenario }, limits: DEFAULT_LIMITS, maxBytes: 0 },
      { clock: this.#clock, models: { find: () => ({ ...model, create }) } },
    );
    loop.listener = {
      ticked: ({ packet }) => this.#receive(packet),
      answered() {},
      failed(message) {
        throw new Error(message);
      },
    };
    this.standing = loop.started.standing;
    const { agents } = model.load(scenario.params);
    this.#level = this.standing.arena.levels.findIndex(({ stride }) =>
      agents / stride <= MAX_DRAWN
    );
    this.#subscribe();
    // A paused arena sends a keyframe without a step, so the first frame shows the start.
    loop.post({ type: "call", ticket: 0, call: { type: "configure", paused: true } });
    loop.post({ type: "awake", on: true });
    this.#runUntil(() => this.#frames.length > 0);
    loop.post({ type: "call", ticket: 1, call: { type: "configure", paused: false } });
  }

  next(): RunFrame {
    this.#runUntil(() => this.#frames.length > 0);
    return this.#frames.shift()!;
  }

  /** At least one frame and at most `count`, none of them after the last. */
  take(count: number): RunFrame[] {
    const until = performance.now() + BATCH_MS;
    const frames = [this.next()];
    while (frames.length < count && !frames.at(-1)!.outcome && performance.now() < until) {
      frames.push(this.next());
    }
    return frames;
  }

  /** Takes all but the last second's steps, and encodes none. The next frame is a keyframe. */
  skip(): void {
    this.#frames.length = 0;
    this.#loop.post({ type: "watch", tiles: [] });
    this.#runUntil(() => this.#step >= this.#length.steps - this.standing.arena.stepsPerSecond);
    this.#subscribe();
  }

  /** Makes a new world behave as in `run`: it has no rounds, is measured, and ends at its last step. */
  #asRun(simulation: Simulation): Simulation {
    const advance = simulation.step.bind(simulation);
    const { steps, burnIn } = this.#length;
    const step = () => {
      if (this.#step === steps) return void (simulation.events.count = 0);
      if (this.#step >= burnIn) this.#score?.beforeStep(simulation);
      advance();
      if (++this.#step > burnIn) this.#score?.afterStep(simulation);
    };
    return this.#simulation = Object.assign(simulation, { step, roundResult: undefined });
  }

  /** Asks for every tile of the level that is drawn. */
  #subscribe(): void {
    const tiles = this.standing.arena.levels.map(({ columns, rows }, level) => (
      { tiles: [...Array(level === this.#level ? columns * rows : 0).keys()], keys: [] }
    ));
    this.#loop.post({ type: "watch", tiles });
  }

  #runUntil(done: () => boolean): void {
    while (!done()) this.#clock.advance(PERIOD_MS);
  }

  #receive(packet: Packet): void {
    const tiles = chunksOf(packet)[this.#level];
    if (tiles === undefined) return;
    const chunks = [...tiles.values()].map(({ change, key }) => (change ?? key)!);
    const message = frameMessage([{ tick: packet.tick, level: this.#level, chunks }]);
    const step = this.#step;
    const outcome = step === this.#length.steps ? this.#outcome() : undefined;
    this.#frames.push({ message, step, outcome });
  }

  #outcome(): RunOutcome {
    const score = this.#score?.mean() ?? null;
    return { hash: hashSnapshot(this.#simulation.snapshot()), score };
  }
}
