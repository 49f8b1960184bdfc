import type { History } from "../../shared/arena/history.ts";
import { InputError } from "../../shared/engine/errors.ts";
import { located } from "../../shared/models/model_file.ts";
import { ALL_MODELS, modelOf } from "../../shared/models/registry.ts";
import { MAX_SEED } from "../../shared/models/setup.ts";
import type { ArenaFailure, ArenaSummary } from "../../shared/protocol/api.ts";
import { type Fork, forkHistory } from "../../shared/recording/fork.ts";
import { chooseStretch } from "../../shared/recording/stretch.ts";
import type { ForkPoint, Stretch } from "../../shared/recording/summary.ts";
import type { ArenaStart } from "../../shared/runtime/calls.ts";
import type { Clock } from "../../shared/runtime/clock.ts";
import { resolveWorld, type World } from "../../shared/runtime/host_requests.ts";
import type { ArenaLabels } from "../../shared/runtime/journal.ts";
import { LocalArena } from "../../shared/runtime/local_arena.ts";
import { summary } from "../../shared/runtime/summary.ts";
import { LENGTH_PREFIXED } from "../../shared/runtime/transport.ts";
import { readLink, writeLink } from "../../shared/scenario/link.ts";
import { SCENARIO_PRESETS } from "../../shared/scenario/presets.ts";
import { readScenarioBase64 } from "../../shared/scenario/read.ts";
import { resolveScenario } from "../../shared/scenario/scenario.ts";

const LABELS: ArenaLabels = {
  id: "main",
  title: "Hoik Arena",
  visibility: "public",
  lock: null,
  createdAt: 0,
};

const randomSeed = () => Math.floor(Math.random() * MAX_SEED);

/** Hosts the static site's one arena. A link or a fork puts another in its place. */
export class LocalHost {
  #arena: LocalArena | null = null;
  #failure: ArenaFailure | null = null;

  constructor(private readonly clock: Clock, private readonly models = ALL_MODELS) {}

  get arena(): LocalArena {
    if (this.#arena === null) throw new InputError("No arena has been started.", "not_found");
    return this.#arena;
  }

  get summary(): ArenaSummary {
    return { ...summary(this.arena.running), failure: this.#failure };
  }

  /** The ticks that can be forked or recorded. */
  get span(): Stretch {
    const { journal, running } = this.arena;
    return { from: journal.checkpoints[0].tick, to: running.mirror.tick };
  }

  /** Starts the arena that a link's fragment describes. Throws an `InputError`. */
  open(fragment: string): void {
    const request = readLink(fragment);
    const occasion = request.source === undefined
      ? SCENARIO_PRESETS[request.preset ?? ""]
      : undefined;
    const model = request.model ?? occasion?.model;
    const seed = request.seed ?? randomSeed();
    const scenario = located(
      (line, column) => `In its model at ${line}:${column}`,
      () => resolveScenario({ ...request, model, seed }),
    );
    this.#start({ scenario });
  }

  /** The fragment that starts this world again, with the values that it has now. */
  async link(): Promise<string> {
    const origin = await this.arena.running.ask({ type: "origin" });
    return writeLink(origin, modelOf(origin).info.params);
  }

  async reset(world: World): Promise<void> {
    const { arena } = this;
    const origin = await arena.running.ask({ type: "origin" });
    const services = { readFile: readScenarioBase64, randomSeed };
    await arena.reset(await resolveWorld(world, services, origin));
    this.#failure = null;
  }

  /** Puts a new arena in place of the one that runs, if any. */
  async create(world: World): Promise<void> {
    const services = { readFile: readScenarioBase64, randomSeed };
    this.#start({ scenario: await resolveWorld(world, services) });
  }

  /** Goes on from a fork, paused. */
  fork({ checkpoint, ...fork }: Fork): ArenaSummary & { fork: ForkPoint } {
    this.#start({ checkpoint });
    return { ...this.summary, fork };
  }

  /** What a recording is written from. Throws an `InputError` if that stretch is not kept. */
  async history(asked: Partial<Stretch>): Promise<Stretch & { history: History }> {
    const stretch = chooseStretch(asked, this.span, this.arena.running.mirror.setup);
    return { ...stretch, history: await this.historyTo(stretch.to) };
  }

  /** All that happened up to a tick, with the steering that the journal had yet to be handed. */
  async historyTo(tick: number): Promise<History> {
    const { journal, running } = this.arena;
    await running.ask({ type: "flush" });
    return journal.history(tick);
  }

  #start(start: ArenaStart): void {
    const { clock, models } = this;
    const last = this.#arena;
    this.#arena = new LocalArena(LABELS, start, {
      ...{ clock, models, transport: LENGTH_PREFIXED },
      onFailure: (message) => clock.after(0, () => this.#recover(message)),
    });
    this.#failure = null;
    last?.running.stop("reset");
  }

  /** Goes back to the last checkpoint and pauses, since the same steps would fail again. */
  #recover(message: string): void {
    const { journal, running } = this.arena;
    if (!running.failed) return;
    const { tick } = journal.checkpoints.at(-1)!;
    this.fork(forkHistory(journal.history(tick), tick));
    this.#failure = { message, at: this.clock.date(), count: 1, paused: true };
  }
}
