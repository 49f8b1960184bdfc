/** What players tell the host, and what each is told back. */
import { InputError } from "../engine/errors.ts";
import { modelOf } from "../models/registry.ts";
import { MAX_ANSWER_LENGTH, MAX_POINTS, MAX_REAL_NAME_LENGTH } from "../protocol/lesson.ts";
import { type AnswerValue, type Notebook, pointOf } from "../protocol/lesson.ts";
import { cleanLine } from "../rules/names.ts";
import { curveOf } from "./curve.ts";
import { type Lesson, worldStepAt } from "./lesson.ts";
import type { AnswerRecord, ClassRecords } from "./records.ts";

function within(text: string, most: number): string {
  if ([...text].length <= most) return text;
  throw new InputError(`This may have at most ${most} characters.`, "too_large");
}

/** An answer as it is kept. Throws an `InputError` if it is not of the kind that a step takes. */
function readValue(
  lesson: Lesson,
  index: number,
  value: AnswerValue,
  before?: AnswerValue,
): AnswerValue {
  const { type, options = [], measure } = lesson.steps[index];
  if (type === "vote" && typeof value === "number" && value in options) return value;
  if (type === "write" && typeof value === "string") {
    return within(value.split(/\r\n?|\n/).map(cleanLine).join("\n").trim(), MAX_ANSWER_LENGTH);
  }
  if (type === "curve" && typeof value === "object" && value.length <= MAX_POINTS) {
    const { metrics } = modelOf(lesson.steps[worldStepAt(lesson, index)].world!).info;
    const [low, high] = metrics.find(({ name }) => name === measure![0])!.range ?? [-1e12, 1e12];
    // A point that has been sent stays, so a second tab or a resend loses nothing.
    const kept = typeof before === "object" ? before : [];
    if (value.every((y) => y >= low && y <= high)) return [...kept, ...value.slice(kept.length)];
  }
  throw new InputError("That is no answer to this step.", "invalid");
}

/** Throws an `InputError` if the step takes no answer from this player now. */
export function takeAnswer(records: ClassRecords, answer: Omit<AnswerRecord, "shown">): void {
  const { run, step, player } = answer;
  const { lessons, progress } = records;
  const lesson = lessons.get(run);
  const [present, closed] = [step === progress?.step, progress?.closed.includes(step)];
  const before = records.answers.get(run, step, player);
  // What was being typed or run when the host went on still counts. A prediction does not.
  const late = lesson?.steps[step]?.type === "vote"
    ? !present || (closed && before !== undefined && before.value !== answer.value)
    : !present && !closed;
  if (lesson === undefined || run !== progress!.run || late) {
    throw new InputError("This question is closed.", "closed");
  }
  const value = readValue(lesson, step, answer.value, before?.value);
  records.answers.set([run, step, player], { ...before, ...answer, value });
}

export function takeRealName(records: ClassRecords, player: number, typed: string): void {
  records.names.set([player], { player, name: within(cleanLine(typed), MAX_REAL_NAME_LENGTH) });
}

/** The points of an answer to a curve. */
export function pointsOf(
  lesson: Lesson,
  { step, player, value }: AnswerRecord,
): { value: number; seed: number; result: number }[] {
  if (typeof value !== "object") return [];
  const curve = curveOf(lesson.steps[step], lesson.steps[worldStepAt(lesson, step)].world!);
  return value.map((result, index) => ({ ...pointOf(curve, player, index), result }));
}

/** An answer in words. */
export function said(lesson: Lesson, answer: AnswerRecord): string {
  const [{ options, vary, measure }, { value }] = [lesson.steps[answer.step], answer];
  if (typeof value !== "object") return typeof value === "number" ? options![value] : value;
  return pointsOf(lesson, answer)
    .map(({ value, result }) => `${vary} ${value}: ${measure} ${+result.toPrecision(3)}`).join(
      "\n",
    );
}

export function notebookOf(records: ClassRecords, player: number): Notebook {
  const run = records.progress?.run ?? 0;
  const lesson = records.lessons.get(run);
  const answers = (lesson?.steps ?? []).flatMap(({ title = "" }, step) => {
    const answer = records.answers.get(run, step, player);
    if (answer === undefined) return [];
    return [{ run, step, question: title, value: answer.value, said: said(lesson!, answer) }];
  });
  return { type: "notebook", realName: records.names.get(player)?.name ?? "", answers };
}
