import { type LessonView, WORDS, type Words } from "../../shared/protocol/lesson.ts";

/** The page's words, in the lesson's language as far as it gives them. */
export function wordsOf(lesson: LessonView | null): Words {
  return { ...WORDS, ...lesson?.words };
}

/** Three significant figures. */
export function figure(value: number): string {
  return String(+value.toPrecision(3));
}

export function headingOf(lesson: LessonView): string {
  return lesson.eyesUp && lesson.type !== "eyes"
    ? wordsOf(lesson).eyesUp
    : lesson.heading || (lesson.type === "eyes" ? wordsOf(lesson).eyesUp : lesson.title);
}
