import { randomInt } from "node:crypto";
import { type Lesson, writeLesson } from "../../shared/lesson/lesson.ts";
import { MAX_SEED } from "../../shared/models/setup.ts";
import type { ResultsReport } from "../../shared/protocol/api.ts";
import type { Clock } from "../../shared/runtime/clock.ts";
import { LessonRunner } from "../../shared/runtime/lesson_runner.ts";
import type { Scenario } from "../../shared/scenario/scenario.ts";
import { log } from "../log.ts";
import type { StoreClient } from "../store/client.ts";

interface Arenas {
  reset(id: string, scenario: Scenario): Promise<unknown>;
  results(id: string, before: number): Promise<ResultsReport>;
}

/** Starts a lesson, unless that very one is under way, as after a restart. */
export async function giveLesson(runner: LessonRunner, lesson: Lesson): Promise<void> {
  const present = runner.records.current?.lesson;
  if (present === undefined || writeLesson(present) !== writeLesson(lesson)) {
    await runner.start(lesson);
  }
}

/** A lesson runner for each arena's link, with its records in the store. */
export class LessonRunners {
  readonly #runners = new Map<string, LessonRunner>();

  constructor(
    private readonly store: StoreClient,
    private readonly clock: Clock,
    private readonly arenas: Arenas,
  ) {}

  async open(id: string): Promise<LessonRunner> {
    const { store, clock, arenas } = this;
    if (this.#runners.has(id)) return this.get(id);
    const runner = new LessonRunner({
      clock,
      reset: (scenario) => arenas.reset(id, scenario),
      save: (changes) => store.call("updateClass", id, changes),
      results: () => arenas.results(id, Number.MAX_SAFE_INTEGER),
      randomSeed: () => randomInt(MAX_SEED),
    }, await store.call("classRecords", id));
    this.#runners.set(id, runner);
    return runner;
  }

  /** For an arena that has been opened. */
  get(id: string): LessonRunner {
    return this.#runners.get(id)!;
  }

  /** @param ending Whether the host has asked for another world, so that the lesson ends. */
  async resume(id: string, ending: boolean): Promise<void> {
    const runner = this.get(id);
    if (runner.records.current === undefined) return;
    await (ending ? runner.end() : runner.resume()).catch(({ message }) =>
      log.warn(`The lesson in "${id}" could not go on by itself: ${message}`)
    );
  }

  close(id: string): void {
    this.#runners.delete(id);
  }
}
