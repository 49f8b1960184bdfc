import type { CommandOf } from "../../shared/arena/commands.ts";
import { InputError, quote } from "../../shared/engine/errors.ts";
import { AFTER_LESSON } from "../../shared/lesson/staging.ts";
import type { ArenaFailure } from "../../shared/protocol/api.ts";
import { DEFAULT_LIMITS, type Limits } from "../../shared/rules/limits.ts";
import type { ArenaStart } from "../../shared/runtime/calls.ts";
import type { CupRunner } from "../../shared/runtime/cup_runner.ts";
import type { ArenaLabels } from "../../shared/runtime/journal.ts";
import type { LessonRunner } from "../../shared/runtime/lesson_runner.ts";
import {
  ArenaClosed,
  type RunningArena,
  type RuntimeServices,
} from "../../shared/runtime/running_arena.ts";
import type { Scenario } from "../../shared/scenario/scenario.ts";
import { ARENA_WORKER } from "../files.ts";
import { log } from "../log.ts";
import type { StoreClient } from "../store/client.ts";
import type { Telemetry } from "../telemetry.ts";
import { ArenaArchive } from "./archive.ts";
import { Budget } from "./budget.ts";
import { admit, DEFAULT_MAX_AGENTS, DEFAULT_MAX_ARENAS } from "./capacity.ts";
import type { FeedBuffer } from "./feed_buffer.ts";
import { MAIN, newLabels, retiredLabels } from "./labels.ts";
import { LessonRunners } from "./lesson_runners.ts";
import { LoopPool, type PoolThread } from "./loop_pool.ts";
import {
  ArenaSupervisor,
  type Inheritance,
  type RelabelHook,
  type RestoreOptions,
  type SupervisorServices,
} from "./supervisor.ts";

const HANG_MS = 10_000;
/** How long a sleeping arena stays loaded after a call. */
const LINGER_MS = 2000;
/** Arenas that start, fall asleep or wake within this long are announced together. */
const ANNOUNCE_MS = 20;

export interface ArenaManagerOptions {
  /** For all the arenas together. @default 1 */
  readonly threads?: number;
  /** For those limits that a scenario does not name. */
  readonly limits?: Limits;
  /** @default 32 */
  readonly maxArenas?: number;
  /** In all the arenas together. @default 1000000 */
  readonly maxAgents?: number;
  /** How long an arena goes on with nobody watching, in milliseconds. @default 5000 */
  readonly graceMs?: number;
  /** How long one tick may take before the arena counts as hung. @default 10000 */
  readonly hangMs?: number;
  /** The entry point of a loop thread, if it is not the usual one. */
  readonly worker?: URL;
}

/** How `main` came to be at this start. */
export interface MainOutcome {
  readonly resumed: boolean;
  /** The id under which the last `main` is kept, if it gave way to a new one. */
  readonly retired: string | null;
}

/** Keeps ids apart among several servers, and tells them of this one's arenas. */
export interface ArenaRegistry {
  /** Throws an `InputError` if another server has the id. */
  claim(id: string): Promise<void>;
  release(id: string): Promise<void>;
  changed(): void;
}

/** The arenas of one server. Every change is durable before its promise resolves. */
export class ArenaManager {
  registry: ArenaRegistry | null = null;
  /** Every change of labels goes through this, since an arena's recordings follow its labels. */
  relabelling: RelabelHook = (_, commit) => commit();
  readonly pool: LoopPool;
  readonly archive: ArenaArchive;
  /** Resolves once the stored arenas are back, apart from those that take long to load. */
  listed: Promise<unknown> = Promise.resolve();
  /** The stored arenas that are not back yet, by id. These never reject. */
  readonly #loading = new Map<string, Promise<void>>();
  readonly #supervisors = new Map<string, ArenaSupervisor>();
  readonly #options: ArenaManagerOptions;
  readonly #lessons: LessonRunners;
  readonly #services: SupervisorServices;
  #announcement: ReturnType<typeof setTimeout> | undefined;
  #closing: Promise<void> | null = null;

  /** Closing the arenas closes the store. */
  constructor(
    store: StoreClient,
    telemetry: Telemetry,
    runtime: RuntimeServices,
    options: ArenaManagerOptions,
  ) {
    const { worker = ARENA_WORKER, limits = DEFAULT_LIMITS, hangMs = HANG_MS, graceMs } = options;
    const budget = new Budget(options.maxAgents ?? DEFAULT_MAX_AGENTS, options.threads ?? 1);
    const pool = this.pool = new LoopPool({ worker, hangMs }, budget.threads);
    const lingerMs = Math.min(LINGER_MS, graceMs ?? Infinity);
    this.#options = options;
    this.archive = new ArenaArchive(store, (id) => this.#find(id));
    this.#lessons = new LessonRunners(store, runtime.clock, this);
    this.#services = {
      ...{ runtime: { ...runtime, graceMs }, store, telemetry, budget, pool, limits, lingerMs },
      lessonIn: (id) => this.#lessons.open(id),
      cupIn: (id) => this.cupIn(id),
      onChange: () => {
        if (this.registry === null || this.#closing !== null) return;
        this.#announcement ??= setTimeout(() => this.#announce(), ANNOUNCE_MS);
      },
    };
  }

  /** Why changes are refused at present, as a sentence. Null while the disk is well. */
  get storageTrouble(): string | null {
    return this.#services.store.trouble;
  }

  /**
   * Starts to bring back every stored arena, whatever the limits are now, and sees that there is a
   * `main`. Resolves once `main` runs, or to null as soon as it is seen to take long to load.
   *
   * @param start What a new `main` starts from.
   * @param launch Stands for the flags that chose it. A stored `main` of others gives way, as does
   *   one that cannot run. The new one has its labels, its door and its results.
   * @param then Runs once `main` does, before any request reaches it.
   */
  async open(
    start: ArenaStart,
    launch: string | null,
    then?: () => Promise<void>,
  ): Promise<MainOutcome | null> {
    const { store } = this.#services;
    for (const stored of await store.call("list")) {
      this.#supervisors.set(stored.labels.id, new ArenaSupervisor(stored, this.#services));
    }
    const last = this.#supervisors.get(MAIN);
    const outdated = last !== undefined && launch !== null && launch !== last.launch;
    if (last === undefined || outdated) this.#services.budget.check(admit(start));
    const slow = Promise.withResolvers<null>();
    const main = this.#openMain(start, launch, outdated, () => slow.resolve(null))
      .then(async (outcome) => (await then?.(), outcome));
    this.#load(MAIN, main);
    const others = [...this.#supervisors.values()].filter((supervisor) => supervisor !== last);
    this.listed = Promise.all(others.map((supervisor) =>
      new Promise<void>((onSlow) => {
        const restored = this.#restore(supervisor, { asleep: true, onSlow });
        this.#load(supervisor.labels.id, restored).then(onSlow);
      })
    ));
    const outcome = await Promise.race([main, slow.promise]);
    if (outcome === null) {
      main.then(({ retired }) => {
        if (retired) log.info(`There is a new "main". The last is kept, paused, as "${retired}".`);
      }, ({ message }) => this.#closing ?? log.error(`"main" could not start: ${message}`));
    }
    return outcome;
  }

  /** If a stored arena is not back yet, resolves once it is, or is known not to run. */
  loading(id: string): Promise<void> | undefined {
    return this.#loading.get(id);
  }

  get(id: string): RunningArena | undefined {
    return this.#supervisors.get(id)?.live ?? undefined;
  }

  /** The thread that an arena's loop is on. Null while it is unloaded, or between two. */
  threadOf(id: string): PoolThread | null {
    return this.#supervisors.get(id)?.loop?.thread ?? null;
  }

  /** Whether an id is in use, also by an arena that is starting or cannot run. */
  has(id: string): boolean {
    return this.#supervisors.has(id);
  }

  /** Those that run or sleep: `main`, then the oldest first. */
  list(): RunningArena[] {
    const arenas = [...this.#supervisors.values()].flatMap(({ live }) => live ?? []);
    return arenas.sort((a, b) => Number(b.id === MAIN) - Number(a.id === MAIN));
  }

  /** The labels of all, whether or not they can run. */
  labels(): ArenaLabels[] {
    return [...this.#supervisors.values()].map(({ labels }) => labels);
  }

  /** The latest time that an arena threw or hung, if it has. */
  failureOf(id: string): ArenaFailure | null {
    return this.#supervisors.get(id)?.failure ?? null;
  }

  /** Those that are stored but cannot run. They can be reset or deleted. */
  broken(): { labels: ArenaLabels; failure: ArenaFailure }[] {
    return [...this.#supervisors.values()]
      .flatMap(({ live, labels, failure }) =>
        live === null && failure ? [{ labels, failure }] : []
      );
  }

  /** Starts an arena. Throws an `InputError` if it is too heavy, or one too many. */
  async create(
    start: ArenaStart,
    labels: Partial<ArenaLabels> = {},
    { paused }: { paused?: boolean } = {},
  ): Promise<RunningArena> {
    if (this.#closing !== null) throw new ArenaClosed("The server is stopping.");
    const full = newLabels(labels, (id) => this.has(id));
    const { maxArenas = DEFAULT_MAX_ARENAS } = this.#options;
    if (this.#supervisors.size >= maxArenas) {
      throw new InputError(
        `This server already has its ${maxArenas} arenas. Delete one, or raise --max-arenas.`,
        "too_many_arenas",
      );
    }
    const supervisor = new ArenaSupervisor({ key: 0, labels: full, launch: null }, this.#services);
    return await supervisor.claiming(start, async () => {
      this.#supervisors.set(full.id, supervisor);
      try {
        await this.registry?.claim(full.id);
        return await supervisor.begin(start, paused).finally(() => this.#announce());
      } catch (error) {
        this.#supervisors.delete(full.id);
        this.#lessons.close(full.id);
        await this.registry?.release(full.id);
        throw error;
      }
    });
  }

  /** Changes an arena's labels, and in the same transaction whatever a command changes. */
  async relabel(
    id: string,
    changes: Partial<ArenaLabels>,
    command: CommandOf<"configure"> = { type: "configure" },
  ): Promise<void> {
    await this.#find(id).relabel(changes, command, this.relabelling);
    this.registry?.changed();
  }

  /** Gives an arena a new world and a new history. Resolves to the run that replaces the last. */
  async reset(id: string, scenario: Scenario): Promise<RunningArena> {
    return await this.#find(id).reset(scenario).finally(() => this.#announce());
  }

  async delete(id: string): Promise<void> {
    await this.#find(id).delete();
    this.#supervisors.delete(id);
    this.#lessons.close(id);
    this.registry?.changed();
    await this.registry?.release(id);
  }

  /** The feeds of an arena that runs. */
  feedsIn(id: string): FeedBuffer {
    return this.#find(id).feeds!;
  }

  /** The lesson of an arena that runs. */
  lessonIn(id: string): LessonRunner {
    return this.#lessons.get(id);
  }

  /** The cup of an arena that runs. */
  cupIn(id: string): CupRunner {
    return this.#lessons.cupIn(id);
  }

  /** Throws an `InputError` unless an arena may have so many agents. */
  checkRoom(id: string, agents: number): void {
    this.#services.budget.check(agents, this.#find(id));
  }

  /** Deletes for good all that is kept of an arena's people, and starts its world again. */
  forgetClass(id: string): Promise<void> {
    const lesson = this.lessonIn(id);
    const { current } = lesson.records;
    const settings = current ? { ...AFTER_LESSON, held: current.held } : {};
    return this.cupIn(id).erase(() => lesson.erase(() => this.#find(id).forget(settings)));
  }

  /** The text of each lesson that the host has saved, by its id. */
  savedLessons(): Promise<Map<string, string>> {
    return this.#services.store.call("lessons");
  }

  /** Saves a lesson, or with null deletes it. */
  saveLesson(id: string, text: string | null): Promise<void> {
    return this.#services.store.call("updateLesson", id, text);
  }

  /** Stops every arena with a last checkpoint. Clients are told to come back. */
  close(): Promise<void> {
    return this.#closing ??= Promise.all(
      [...this.#supervisors.values()].map((supervisor) => supervisor.close()),
    )
      .then(() => clearTimeout(this.#announcement))
      .then(() => this.#services.store.close());
  }

  #find(id: string): ArenaSupervisor {
    const supervisor = this.#supervisors.get(id);
    if (supervisor === undefined) throw new ArenaClosed(`There is no arena ${quote(id)}.`);
    return supervisor;
  }

  #announce(): void {
    clearTimeout(this.#announcement);
    this.#announcement = undefined;
    this.registry?.changed();
  }

  #load(id: string, work: Promise<unknown>): Promise<void> {
    const loaded = work.catch(() => {}).then(() => {
      this.#loading.delete(id);
      this.#services.onChange();
    });
    this.#loading.set(id, loaded);
    return loaded;
  }

  /** @param ending Whether its lesson ends, since the host has asked for another world. */
  async #restore(supervisor: ArenaSupervisor, options: RestoreOptions, ending = false) {
    await supervisor.restore(options);
    if (supervisor.live) await this.#lessons.resume(supervisor.labels.id, ending);
  }

  async #openMain(
    start: ArenaStart,
    launch: string | null,
    outdated: boolean,
    onSlow: () => void,
  ): Promise<MainOutcome> {
    const last = this.#supervisors.get(MAIN);
    if (last === undefined) {
      const deleted = await this.#services.store.call("deletedMain");
      const inherited = deleted ? { people: { door: deleted.door, players: [] } } : undefined;
      const labels = deleted?.labels ?? newLabels({ id: MAIN }, () => false);
      await this.#addMain(start, labels, launch, inherited);
      return { resumed: false, retired: null };
    }
    // Whoever asks for another world is told where the last one went, however long that takes.
    await this.#restore(last, outdated ? {} : { onSlow }, outdated);
    if (this.#closing !== null) throw new ArenaClosed("The server is stopping.");
    if (last.live && !outdated) return { resumed: true, retired: null };
    return { resumed: false, retired: await this.#replace(last, start, launch) };
  }

  /** There is always a `main`, whatever room the stored arenas leave. */
  async #addMain(
    start: ArenaStart,
    labels: ArenaLabels,
    launch: string | null,
    inherited?: Inheritance,
  ): Promise<void> {
    const supervisor = new ArenaSupervisor({ key: 0, labels, launch }, this.#services);
    await supervisor.begin(start, undefined, inherited);
    this.#supervisors.set(MAIN, supervisor);
  }

  /** Starts a new `main`, and returns the id under which the last is kept, paused. */
  async #replace(last: ArenaSupervisor, start: ArenaStart, launch: string | null): Promise<string> {
    const { key, labels, live } = last;
    const retired = retiredLabels(labels, (id) => this.has(id));
    await last.close();
    const people = await this.#services.store.call("people", key);
    await this.#addMain(start, labels, launch, { people, from: { key, retired } });
    const kept = new ArenaSupervisor({ key, labels: retired, launch: last.launch }, this.#services);
    this.#supervisors.set(retired.id, kept);
    if (live === null) kept.failure = last.failure;
    else await kept.restore({ asleep: true });
    return retired.id;
  }
}
