import { randomInt } from "node:crypto";
import { type Lesson, writeLesson } from "../../shared/lesson/lesson.ts";
import { MAX_SEED } from "../../shared/models/setup.ts";
import type { Clock } from "../../shared/runtime/clock.ts";
import { CupRunner } from "../../shared/runtime/cup_runner.ts";
import { LessonRunner } from "../../shared/runtime/lesson_runner.ts";
import type { LinkHost } from "../../shared/runtime/link_runner.ts";
import type { Scenario } from "../../shared/scenario/scenario.ts";
import { log } from "../log.ts";
import type { StoreClient } from "../store/client.ts";
import type { ArenaArchive } from "./archive.ts";

interface Arenas {
  reset(id: string, scenario: Scenario): Promise<unknown>;
  checkRoom(id: string, agents: number): void;
  readonly archive: Pick<ArenaArchive, "results">;
}

/** Starts a lesson, unless that very one is under way, as after a restart. */
export async function giveLesson(runner: LessonRunner, lesson: Lesson): Promise<void> {
  const present = runner.records.current?.lesson;
  if (present === undefined || writeLesson(present) !== writeLesson(lesson)) {
    await runner.start(lesson);
  }
}

/** A lesson runner and a cup runner for each arena's link, with their records in the store. */
export class LessonRunners {
  readonly #runners = new Map<string, LessonRunner>();
  readonly #cups = new Map<string, CupRunner>();

  constructor(
    private readonly store: StoreClient,
    private readonly clock: Clock,
    private readonly arenas: Arenas,
  ) {}

  async open(id: string): Promise<LessonRunner> {
    const { store, clock, arenas } = this;
    if (this.#runners.has(id)) return this.get(id);
    const host: LinkHost = {
      clock,
      reset: (scenario) => arenas.reset(id, scenario),
      save: (changes) => store.call("updateClass", id, changes),
      randomSeed: () => randomInt(MAX_SEED),
    };
    const stored = await store.call("classRecords", id);
    const results = () => arenas.archive.results(id, Number.MAX_SAFE_INTEGER);
    const runner = new LessonRunner({ ...host, results }, stored);
    const checkRoom = (agents: number) => arenas.checkRoom(id, agents);
    const warn = (message: string) => log.warn(`The cup in "${id}": ${message}`);
    this.#cups.set(id, new CupRunner({ ...host, checkRoom, warn }, stored));
    this.#runners.set(id, runner);
    return runner;
  }

  /** For an arena that has been opened. */
  get(id: string): LessonRunner {
    return this.#runners.get(id)!;
  }

  /** For an arena that has been opened. */
  cupIn(id: string): CupRunner {
    return this.#cups.get(id)!;
  }

  /** @param ending Whether the host has asked for another world, so that a lesson or cup ends. */
  async resume(id: string, ending: boolean): Promise<void> {
    const runner = this.get(id);
    if (ending && this.cupIn(id).records.current) {
      await this.cupIn(id).stop().catch(({ message }) =>
        log.warn(`The cup in "${id}": ${message}`)
      );
    }
    if (runner.records.current === undefined) return;
    await (ending ? runner.end() : runner.resume()).catch(({ message }) =>
      log.warn(`The lesson in "${id}" could not go on by itself: ${message}`)
    );
  }

  close(id: string): void {
    this.#runners.delete(id);
    this.#cups.delete(id);
  }
}
