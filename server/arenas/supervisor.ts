import { randomBytes } from "node:crypto";
import type { Command, CommandOf } from "../../shared/arena/commands.ts";
import { InputError } from "../../shared/engine/errors.ts";
import { modelOf, refOf } from "../../shared/models/registry.ts";
import { afterChange } from "../../shared/models/setup.ts";
import type { ArenaFailure } from "../../shared/protocol/api.ts";
import type { Failure } from "../../shared/protocol/messages.ts";
import type { Limits } from "../../shared/rules/limits.ts";
import type { FlatSettings } from "../../shared/rules/settings.ts";
import type { ArenaStart, RestorePlan, Started } from "../../shared/runtime/calls.ts";
import type { CupRunner } from "../../shared/runtime/cup_runner.ts";
import type { ArenaLabels, People } from "../../shared/runtime/journal.ts";
import type { LessonRunner } from "../../shared/runtime/lesson_runner.ts";
import {
  ArenaClosed,
  RunningArena,
  type RuntimeServices,
} from "../../shared/runtime/running_arena.ts";
import type { Scenario } from "../../shared/scenario/scenario.ts";
import { log } from "../log.ts";
import type { StoreClient } from "../store/client.ts";
import type { ArenaRow } from "../store/records.ts";
import type { Predecessor } from "../store/writer.ts";
import type { Telemetry } from "../telemetry.ts";
import type { Budget, Consumer } from "./budget.ts";
import { admit, agentsIn, workIn } from "./capacity.ts";
import { type Demand, demandOf, demandOfStart } from "./demand.ts";
import { settle } from "./draining.ts";
import { FeedBuffer } from "./feed_buffer.ts";
import { changedLabels, MAIN } from "./labels.ts";
import type { LoopPool } from "./loop_pool.ts";
import { loopStore } from "./loop_store.ts";
import { PooledLoop } from "./pooled_loop.ts";
import { GIVE_UP_AT, nextFailure, revive } from "./recovery.ts";

export interface SupervisorServices {
  readonly runtime: RuntimeServices;
  readonly store: StoreClient;
  readonly telemetry: Telemetry;
  readonly budget: Budget;
  readonly pool: LoopPool;
  readonly limits: Limits;
  /** How long a sleeping arena stays loaded after a call, in milliseconds. */
  readonly lingerMs: number;
  /** The lesson of an arena's link. */
  lessonIn(id: string): Promise<LessonRunner>;
  /** Its cup, once `lessonIn` has resolved. */
  cupIn(id: string): CupRunner;
  /** Called when an arena starts, ends, falls asleep or wakes. */
  onChange(): void;
}

/**
 * Wraps each change of an arena's labels, for what must change with them. It calls `commit`, which
 * stores them, or else throws and so refuses the change.
 */
export type RelabelHook = (labels: ArenaLabels, commit: () => Promise<void>) => Promise<void>;

/** What a new arena takes over from the last one at its link. */
export interface Inheritance {
  readonly people: People;
  /** Absent if that has been deleted. */
  readonly from?: Predecessor;
}

export interface RestoreOptions {
  /** Whether it comes back asleep. @default false */
  readonly asleep?: boolean;
  /** Called if it turns out to be one that takes long to load. */
  onSlow?(): void;
}

interface ArenaRun {
  readonly loop: PooledLoop;
  readonly started: Started;
  readonly lesson: LessonRunner;
}

/** One arena through all its runs: it starts, resets and recovers them, one thing at a time. */
export class ArenaSupervisor implements Consumer {
  /** 0 until it is stored. */
  key: number;
  readonly launch: string | null;
  failure: ArenaFailure | null = null;
  /** Null before it has started, and if it cannot be brought back. */
  live: RunningArena | null = null;
  /** That of `live`. */
  loop: PooledLoop | null = null;
  /** Those of `live`. */
  feeds: FeedBuffer | null = null;
  readonly #services: SupervisorServices;
  #labels: ArenaLabels;
  /** A loop that is bringing it back from the store. */
  #loading: PooledLoop | null = null;
  /** Its share of the threads. One that is brought back at the start may use them all. */
  #threads: number;
  /** The agents of a world that is being started for it. */
  #claimed = 0;
  /** What it last told the budget. */
  #reported = "";
  #queue: Promise<unknown> = Promise.resolve();
  #closing = false;
  #ended = false;

  constructor({ key, labels, launch }: ArenaRow, services: SupervisorServices) {
    this.key = key;
    this.#labels = labels;
    this.launch = launch;
    this.#services = services;
    this.#threads = services.budget.threads;
  }

  get labels(): ArenaLabels {
    return this.live?.labels ?? this.#labels;
  }

  setThreads(count: number): void {
    this.#threads = count;
    this.loop?.setThreads(count);
  }

  /** Reads from the store by its key, and again if a reset has moved it to another meanwhile. */
  async stored<T>(read: (key: number) => Promise<T>): Promise<T> {
    const { key } = this;
    const reading = read(key);
    await reading.catch(() => {});
    return key === this.key ? reading : this.stored(read);
  }

  /** Holds room in the budget while a world starts. Throws an `InputError` if there is none. */
  async claiming<T>(start: ArenaStart, work: () => Promise<T>): Promise<T> {
    const agents = admit(start);
    this.#services.budget.check(agents, this);
    this.#claimed = agents;
    this.#report();
    try {
      return await work();
    } finally {
      this.#claimed = 0;
      this.#report();
    }
  }

  /** Starts a new arena, and resolves once it is durable. */
  begin(start: ArenaStart, paused?: boolean, inherited?: Inheritance): Promise<RunningArena> {
    return this.#inTurn(() => this.#begin(start, paused, inherited));
  }

  /** Brings it back from the store. If that cannot be done, `failure` says why. */
  restore(options: RestoreOptions = {}): Promise<void> {
    return this.#inTurn(() => this.#restore(options));
  }

  reset(scenario: Scenario): Promise<RunningArena> {
    const begin = async (start: ArenaStart) => {
      const people = await this.#services.store.call("people", this.key);
      return await this.#begin(start, undefined, { people, from: { key: this.key } });
    };
    const work = () => {
      if (this.live === null) return begin({ scenario });
      // The loop makes the new world's first checkpoint.
      if (demandOf(scenario).heavy) this.loop!.expect(demandOf(scenario));
      return this.#running().handOver(scenario, begin);
    };
    return this.#inTurn(() => this.claiming({ scenario }, work));
  }

  /** Starts its world again with no history, no results and nobody in it. */
  forget(settings: Partial<FlatSettings>): Promise<void> {
    return this.#inTurn(async () => {
      const live = this.#running();
      const origin = await live.ask({ type: "origin" });
      const scenario = { ...origin, settings: { ...origin.settings, ...settings } };
      const people = { door: { ...scenario.settings, bans: [] }, players: [] };
      for (const seat of [...live.seats.values()]) seat.dismiss("kicked");
      await this.#begin({ scenario }, undefined, {
        people,
        from: { key: this.key, forgotten: true },
      });
    });
  }

  /** Changes its labels and its world together, or neither. Throws an `InputError` if refused. */
  relabel(
    changes: Partial<ArenaLabels>,
    command: CommandOf<"configure">,
    relabelling: RelabelHook,
  ): Promise<void> {
    return this.#inTurn(() => {
      const labels = changedLabels(this.labels, changes);
      return relabelling(labels, () => this.#running().command(command, labels));
    });
  }

  delete(): Promise<void> {
    return this.#inTurn(async () => {
      const { key, labels } = this;
      await this.#services.store.call("remove", key, labels.id === MAIN ? labels : undefined);
      this.#ended = true;
      this.#drop();
    });
  }

  /** Stops it with a last checkpoint. Clients are told to come back, since the server may. */
  close(): Promise<void> {
    this.#closing = true;
    this.#loading?.stop(false);
    const closed = this.#queue.then(async () => {
      if (this.#ended) return;
      this.#ended = true;
      const { live } = this;
      live?.hold();
      await settle(() => live?.settled ?? true);
      await live?.stop("restarting", "save");
      this.#services.budget.report(this, null);
    });
    this.#queue = closed;
    return closed;
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(() => {
      if (this.#ended) throw new ArenaClosed("The arena has closed.");
      return work();
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  /** A recovery is queued behind the present work, so a call that waited for it would never end. */
  #running(): RunningArena {
    if (this.live?.failed === false) return this.live;
    throw new ArenaClosed("The arena is starting again. Try once more.");
  }

  async #launch(
    start: ArenaStart | RestorePlan,
    demand: Demand,
    paused?: boolean,
    people?: People,
  ): Promise<ArenaRun> {
    const { pool, limits, lingerMs, store } = this.#services;
    const { maxBytes } = store;
    const epoch = randomBytes(6).toString("hex");
    const options = { id: this.labels.id, epoch, start, paused, people, limits, maxBytes };
    const lesson = await this.#services.lessonIn(this.labels.id);
    if (this.#closing && "stored" in start) throw new ArenaClosed("The server is stopping.");
    const services = { pool, lingerMs, store: loopStore(store, this) };
    const loop = new PooledLoop(
      { ...options, lesson: lesson.view },
      demand,
      this.#threads,
      services,
    );
    if ("stored" in start) this.#loading = loop;
    return { loop, started: await loop.started.finally(() => this.#loading = null), lesson };
  }

  async #begin(
    start: ArenaStart,
    paused?: boolean,
    inherited?: Inheritance,
  ): Promise<RunningArena> {
    const run = await this.#launch(start, demandOfStart(start), paused, inherited?.people);
    const first = run.started.batch;
    try {
      const { labels, launch } = this;
      this.key = await this.#services.store.call("add", labels, launch, first, inherited?.from);
    } catch (error) {
      await run.loop.stop(false);
      throw error;
    }
    this.failure = null;
    return this.#install(run);
  }

  async #restore({ asleep, onSlow }: RestoreOptions, paused?: boolean): Promise<void> {
    const { store } = this.#services;
    try {
      const people = await store.call("people", this.key);
      const run = await revive(this, store, (plan) => {
        const demand = demandOfStart(plan);
        if (demand.heavy) onSlow?.();
        const heavy = demand.heavy || !!this.loop?.heavy;
        return this.#launch(plan, { ...demand, heavy }, paused, people);
      });
      this.#install(run, asleep);
      store.journal(this.key).append(run.started.batch);
    } catch (error) {
      if (!this.#closing) this.#abandon((error as Error).message);
    }
  }

  #install({ loop, started, lesson }: ArenaRun, asleep?: boolean): RunningArena {
    const { runtime, store } = this.#services;
    const before = this.live;
    const live: RunningArena = this.live = new RunningArena(this.labels, loop, started, {
      ...runtime,
      journal: store.journal(this.key),
      lesson,
      cup: this.#services.cupIn(this.labels.id),
      asleep,
      vet: (command) => this.#vet(live, command),
      onLoadChange: () => {
        this.feeds?.review();
        this.#report();
      },
      onFailure: (message) => void this.#inTurn(() => this.#recover(live, message)).catch(() => {}),
    });
    this.loop = loop;
    this.feeds = new FeedBuffer(live);
    lesson.attach(live);
    before?.stop(before.failed ? "restarting" : "reset", live);
    this.#reported = "";
    this.#report();
    return live;
  }

  /** Tells the budget what it takes, if that has changed. */
  #report(): void {
    const { live } = this;
    const agents = Math.max(this.#claimed, live ? agentsIn(live.mirror.setup) : 0);
    const work = live && !live.asleep ? workIn(live.mirror.setup) : null;
    if (live) this.loop!.expect(demandOf(live.mirror.setup, live.mirror.info.settings));
    const usage = `${agents} ${work}`;
    if (usage === this.#reported) return;
    this.#reported = usage;
    this.#services.budget.report(this, live || agents > 0 ? { agents, work } : null);
    this.#services.onChange();
  }

  /** Refuses parameters, or an edit of a model file, that the server has no room for. */
  #vet({ mirror: { setup } }: RunningArena, command: Command): Failure | null {
    if (command.type !== "configure" || (command.params ?? command.source) === undefined) {
      return null;
    }
    try {
      const { model, params } = afterChange({ ...setup, model: modelOf(setup) }, command);
      this.#services.budget.check(model.load(params).agents, this);
      const demand = demandOf({ ...refOf(model), params, seed: setup.seed });
      if (demand.heavy) this.loop?.expect(demand);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // Any other fault is for the arena to judge, since earlier commands may be on their way.
      const { reason, message } = error;
      if (reason === "too_many_agents") return { type: "error", reason, message };
    }
    return null;
  }

  /** Ends its run, with none to follow. */
  #drop(): void {
    this.#labels = this.labels;
    this.live?.stop("closed");
    this.live = this.loop = this.feeds = null;
    this.#services.telemetry.forget(this.labels.id);
    this.#report();
  }

  async #recover(failed: RunningArena, message: string): Promise<void> {
    if (failed !== this.live) return;
    if (this.loop!.displaced) {
      log.warn(`Arena "${this.labels.id}" lost its thread, and is restored on another.`);
      // Every command up to the last tick that it showed is in the journal.
      this.#services.store.journal(this.key).append({ tick: failed.mirror.tick, entries: [] });
      return await this.#restore({});
    }
    const { count, paused } = this.failure = nextFailure(this.failure, message);
    if (count >= GIVE_UP_AT) return this.#abandon(message);
    const then = paused ? `again (${count} times) and is restored paused` : "and is restored";
    log.error(`Arena "${this.labels.id}" failed ${then}: ${message}`);
    await this.#restore({}, paused || undefined);
  }

  #abandon(message: string): void {
    log.error(
      `Arena "${this.labels.id}" cannot run: ${message} Its data is kept, and it is tried again ` +
        "at the next start.",
    );
    this.failure = { message, at: Date.now(), count: this.failure?.count ?? 1, paused: true };
    this.#drop();
  }
}
