/** A lesson while it is edited. It stays in the browser until it is saved. */
import { type Lesson, type Step, writeLesson } from "../../../shared/lesson/lesson.ts";
import type { StepType } from "../../../shared/protocol/lesson.ts";
import { browserStore } from "../../api/storage.ts";

const KEY = "lesson-draft";

export interface Draft {
  /** What it is saved under. */
  readonly id: string;
  /** Each of its steps has an id. */
  readonly lesson: Lesson;
}

export function newLessonId(): string {
  return `own-${Date.now().toString(36)}`;
}

export function freshId(steps: readonly Step[], type: StepType): string {
  for (let number = 1;; number++) {
    if (!steps.some(({ id }) => id === `${type}${number}`)) return `${type}${number}`;
  }
}

export function draftOf(id: string, lesson: Lesson): Draft {
  const steps = [...lesson.steps];
  steps.forEach((step, at) => steps[at] = { id: freshId(steps, step.type), ...step });
  return { id, lesson: { ...lesson, steps } };
}

export function keptDraft(): Draft | null {
  const draft = browserStore.read(KEY) as Draft | null;
  return typeof draft?.id === "string" && Array.isArray(draft.lesson?.steps) ? draft : null;
}

export function keepDraft(draft: Draft | null): void {
  browserStore.write(KEY, draft);
}

/** Its file, without empty options, or references to steps that have gone or now come later. */
export function fileOf({ lesson }: Draft): string {
  const steps = lesson.steps.map((step, at) => {
    const earlier = (id?: string) => lesson.steps.slice(0, at).some((other) => other.id === id);
    const of = step.of?.filter(earlier);
    return {
      ...step,
      options: step.options?.filter((option) => option.trim() !== ""),
      of: of?.length ? of : undefined,
      prediction: earlier(step.prediction) ? step.prediction : undefined,
    };
  });
  return writeLesson({ ...lesson, steps });
}

/** A refusal of `fileOf`'s text, with the step in place of the line. */
export function locate(file: string, message: string): { step: number; message: string } {
  const [, line, rest] = /^Line (\d+), column \d+: ([^]*)/.exec(message) ?? [];
  if (line === undefined) return { step: -1, message };
  const step = file.split("\n").slice(0, Number(line)).filter((text) => text === "    {").length -
    1;
  return { step, message: step < 0 ? rest : `Step ${step + 1}: ${rest}` };
}
