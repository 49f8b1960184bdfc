/**
 * What an arena's link keeps of its class: lessons, answers, trials and real names. None of it is in
 * the arena's commands or checkpoints, so none can reach a recording.
 */
import { type RecordChanges, RecordTable } from "../arena/record_table.ts";
import { InputError } from "../engine/errors.ts";
import type { Params } from "../engine/params.ts";
import type { AnswerValue, Measurement } from "../protocol/lesson.ts";
import type { Lesson } from "./lesson.ts";

/** Of all kinds together. A class of thirty makes about three hundred in a lesson. */
export const MAX_RECORDS = 50_000;

/** Where the latest lesson has got to. */
export interface Progress {
  readonly run: number;
  /** Null once it has ended. */
  readonly step: number | null;
  /** The step whose world the arena is known to have, or null. */
  readonly world: number | null;
  /** Whether the trial at this step has yet to give its result. */
  readonly trialDue: boolean;
  readonly eyesUp: boolean;
  /** The steps that have been left or whose votes have been shown, and the latter alone. */
  readonly closed: readonly number[];
  readonly revealed: readonly number[];
  /** The host's own setting, which the lesson's games override. */
  readonly held: boolean;
}

export interface AnswerRecord {
  readonly run: number;
  readonly step: number;
  readonly player: number;
  readonly value: AnswerValue;
  /** In milliseconds since 1970. */
  readonly at: number;
  /** The text that the host read and chose to show. A later change of the answer is not shown. */
  readonly shown?: string;
}

export interface TrialRecord {
  readonly number: number;
  readonly run: number;
  readonly step: number;
  readonly endedAt: number;
  /** Whether it was a round of a game, which the arena's results have too, with this `endedAt`. */
  readonly round: boolean;
  readonly model: string;
  readonly seed: number;
  /** Those that are not at their defaults. */
  readonly params: Params;
  readonly altered: boolean;
  readonly seconds: number;
  readonly caught: number;
  /** Those who were there at its end. */
  readonly players: readonly number[];
  readonly measurements: readonly Measurement[];
}

export class ClassRecords {
  /** What has yet to be stored. */
  changes: RecordChanges = new Map();
  /** By their runs. */
  readonly lessons: RecordTable<Lesson>;
  /** By run, step and player. */
  readonly answers: RecordTable<AnswerRecord>;
  readonly trials: RecordTable<TrialRecord>;
  readonly names: RecordTable<{ readonly player: number; readonly name: string }>;
  readonly #progress: RecordTable<Progress>;

  constructor(stored: Map<string, string> = new Map()) {
    this.lessons = new RecordTable("lesson", this, stored);
    this.answers = new RecordTable("answer", this, stored);
    this.trials = new RecordTable("trial", this, stored);
    this.names = new RecordTable("name", this, stored);
    this.#progress = new RecordTable("progress", this, stored);
  }

  get size(): number {
    return this.lessons.size + this.answers.size + this.trials.size + this.names.size;
  }

  get progress(): Progress | undefined {
    return this.#progress.get(0);
  }

  /** The lesson that is under way, if one is. */
  get current(): (Progress & { step: number; lesson: Lesson }) | undefined {
    const { progress } = this;
    if (progress === undefined || progress.step === null) return undefined;
    return { ...progress, step: progress.step, lesson: this.lessons.get(progress.run)! };
  }

  checkRoom(): void {
    if (this.size < MAX_RECORDS) return;
    const message =
      `This arena has its ${MAX_RECORDS} answers and trials. Download and delete them.`;
    throw new InputError(message, "too_large");
  }

  amend(changes: Partial<Progress>): void {
    this.#progress.set([0], { ...this.progress!, ...changes });
  }

  answersTo(run: number, step: number): AnswerRecord[] {
    return this.answers.all().filter((answer) => answer.run === run && answer.step === step)
      .sort((a, b) => a.player - b.player);
  }

  trialsAt(run: number, step: number): TrialRecord[] {
    return this.trials.all().filter((trial) => trial.run === run && trial.step === step)
      .sort((a, b) => a.number - b.number);
  }

  /** Deletes what some players have said. */
  forget(test: (player: number) => boolean): void {
    this.answers.deleteWhere(({ player }) => test(player));
    this.names.deleteWhere(({ player }) => test(player));
  }
}
