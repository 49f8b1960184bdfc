/** A lesson: a list of steps that a host goes through with a class. */
import type { StepType, Words } from "../protocol/lesson.ts";
import type { GameMode } from "../rules/game_info.ts";
import type { ScenarioRequest } from "../scenario/scenario.ts";

export const LESSON_VERSION = 1;
export const MAX_LESSON_BYTES = 256 * 1024;
export const MAX_STEPS = 100;
export const MAX_OPTIONS = 8;
/** Of one step: the metrics that it measures, and the results that it compares. */
export const MAX_MEASURES = 4;
export const MAX_COMPARED = 6;
/** In characters. */
export const MAX_LINE_LENGTH = 200;
export const MAX_TEXT_LENGTH = 2000;

export type LessonWorld = Omit<ScenarioRequest, "state">;

export interface Step {
  readonly type: StepType;
  /** What other steps call it. */
  readonly id?: string;
  /** A heading, or the question. */
  readonly title?: string;
  readonly text?: string;
  /** Only for the host, as is `minutes`. */
  readonly notes?: string;
  readonly minutes?: number;
  /** The arena has this world from here up to the next step that has one. */
  readonly world?: LessonWorld;
  readonly options?: readonly string[];
  /** A trial is a round of a game, or else measures metrics. */
  readonly game?: GameMode;
  readonly measure?: readonly string[];
  /** In the arena's time: how long a trial lasts, and how long its world runs before it. */
  readonly seconds?: number;
  readonly warmUp?: number;
  /** The ids of earlier trials and curves, whose results are charted at this step. */
  readonly of?: readonly string[];
  /** The id of a vote, to be shown beside the result. */
  readonly prediction?: string;
  readonly vary?: string;
  readonly from?: number;
  readonly to?: number;
  readonly edit?: boolean;
}

export interface Lesson {
  readonly version: number;
  readonly title: string;
  readonly summary?: string;
  /** A tag such as "de". */
  readonly language?: string;
  readonly words?: Partial<Words>;
  readonly steps: readonly Step[];
}

export const COMMON_FIELDS = ["type", "id", "title", "text", "notes", "minutes", "world"] as const;

/** The further fields of each type of step. */
export const FIELDS_OF: Readonly<Record<StepType, readonly (keyof Step)[]>> = {
  wait: [],
  card: [],
  vote: ["options"],
  write: ["of"],
  trial: ["game", "measure", "seconds", "warmUp", "of", "prediction"],
  compare: ["of", "prediction"],
  curve: ["vary", "from", "to", "measure", "seconds", "warmUp", "of", "prediction"],
  play: ["game", "seconds", "edit"],
  eyes: [],
};

/** The types of step that a step's `of` may name. */
export function comparedWith(type: StepType): readonly StepType[] {
  return type === "trial" || type === "curve" ? [type] : ["trial", "curve"];
}

export const DEFAULT_SECONDS = 60;

/** The number of the step whose world holds at a step, or -1 if the arena keeps its own. */
export function worldStepAt({ steps }: Pick<Lesson, "steps">, step: number): number {
  while (step >= 0 && steps[step].world === undefined) step--;
  return step;
}

export function stepWithId({ steps }: Pick<Lesson, "steps">, id: string): number {
  return steps.findIndex((step) => step.id === id);
}

export function writeLesson(lesson: Lesson): string {
  return `${JSON.stringify(lesson, null, 2)}\n`;
}

/** A lesson in a list. */
export interface LessonSummary {
  readonly id: string;
  readonly title: string;
  readonly summary: string;
  readonly minutes: number;
  /** Whether it comes with Hoik Arena, and so cannot be changed. */
  readonly shipped: boolean;
}

export function summaryOf(id: string, lesson: Lesson, shipped: boolean): LessonSummary {
  const minutes = lesson.steps.reduce((sum, { minutes = 0 }) => sum + minutes, 0);
  return { id, title: lesson.title, summary: lesson.summary ?? "", minutes, shipped };
}
