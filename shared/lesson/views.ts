/** A lesson as everyone sees it, and as its host does. */
import type { ResultsReport, RoundReport } from "../protocol/api.ts";
import type { Chart, Curve, LessonView, Plot } from "../protocol/lesson.ts";
import { pointsOf, said } from "./answers.ts";
import { chartsOf, conditionOf, measurementsOf } from "./charts.ts";
import { curveOf } from "./curve.ts";
import { type Lesson, MAX_COMPARED, stepWithId, worldStepAt } from "./lesson.ts";
import type { AnswerRecord, ClassRecords } from "./records.ts";

/** Of one trial, so many of the latest runs are charted. The tables have them all. */
const MOST_RUNS = 3;
/** The most written answers that are shown at once. */
export const MAX_SHOWN = 6;

function given({ value }: AnswerRecord): boolean {
  return typeof value === "number" || value.length > 0;
}

function votesAt(records: ClassRecords, run: number, step: number): number[] {
  const answers = records.answersTo(run, step);
  return records.lessons.get(run)!.steps[step].options!
    .map((_, option) => answers.filter(({ value }) => value === option).length);
}

/** The results of the trials at some steps. */
export function trialCharts(records: ClassRecords, run: number, steps: readonly number[]): Chart[] {
  const lesson = records.lessons.get(run)!;
  return chartsOf(
    steps.flatMap((step) =>
      records.trialsAt(run, step).map(({ params, altered, measurements }, index, { length }) => {
        const title = lesson.steps[step].title ?? conditionOf(params);
        const again = length > 1 ? ` (${index + 1})` : "";
        return { of: `${title}${again}${altered ? " (changed meanwhile)" : ""}`, measurements };
      }).slice(-MOST_RUNS)
    ),
  );
}

/** The points of the curves at some steps. */
function plotsOf(records: ClassRecords, run: number, steps: readonly number[]): Plot[] {
  const lesson = records.lessons.get(run)!;
  const plots = new Map<string, Plot>();
  for (const step of steps.filter((step) => lesson.steps[step].type === "curve")) {
    const { from, to, labels, range } = curveAt(lesson, step);
    const points = records.answersTo(run, step).flatMap((answer) => pointsOf(lesson, answer))
      .map(({ value, result }) => [value, result] as const);
    const { series, ...ends } = plots.get(labels.join("\n")) ?? { from, to, series: [] };
    plots.set(labels.join("\n"), {
      ...{ from: Math.min(from, ends.from), to: Math.max(to, ends.to), labels, range },
      series: [...series, { of: lesson.steps[step].title ?? `${step + 1}`, points }],
    });
  }
  return [...plots.values()];
}

function curveAt(lesson: Lesson, step: number): Curve {
  return curveOf(lesson.steps[step], lesson.steps[worldStepAt(lesson, step)].world!);
}

export function roundCharts(rounds: readonly RoundReport[]): Chart[] {
  return chartsOf(
    rounds.slice(-MAX_COMPARED).map((round) => ({
      of: `Round ${round.number}: ${[round.model, conditionOf(round.params)].join(" ").trim()}`,
      measurements: measurementsOf(round),
    })),
  );
}

/** What is known only while the server runs. */
export interface Passing extends Pick<LessonView, "phase" | "trial"> {
  /** The arena's latest, if the step compares those. */
  readonly rounds: readonly RoundReport[];
}

function detailsOf(records: ClassRecords, passing: Passing): Partial<LessonView> {
  const { lesson, run, step, closed, revealed, trialDue } = records.current!;
  const { type, options, of, edit } = lesson.steps[step];
  const compared = [...of?.map((id) => stepWithId(lesson, id)) ?? [], step];
  const results = () => ({
    charts: trialCharts(records, run, compared),
    plots: plotsOf(records, run, compared),
  });
  switch (type) {
    case "vote": {
      const votes = revealed.includes(step) && { votes: votesAt(records, run, step) };
      return { options, closed: closed.includes(step), ...votes };
    }
    case "write": {
      const shown = records.answersTo(run, step).flatMap(({ shown }) => shown ?? []);
      return { shown, ...of && results() };
    }
    case "trial":
      if (trialDue) return { phase: passing.phase, ...passing.trial && { trial: passing.trial } };
      return { phase: "done", ...results() };
    case "compare":
      return of ? results() : { charts: roundCharts(passing.rounds) };
    case "curve":
      return { curve: curveAt(lesson, step), ...results() };
    default:
      return edit ? { edit } : {};
  }
}

export function viewOf(records: ClassRecords, passing: Passing): LessonView | null {
  const { current } = records;
  if (current === undefined) return null;
  const { lesson, run, step, eyesUp, trialDue } = current;
  const { type, title: heading = "", text = "", prediction } = lesson.steps[step];
  const vote = prediction === undefined || trialDue ? -1 : stepWithId(lesson, prediction);
  return {
    ...{ run, title: lesson.title, language: lesson.language ?? "en", words: lesson.words ?? {} },
    ...{ step, steps: lesson.steps.length, type, heading, text },
    eyesUp: eyesUp || type === "eyes",
    answered: records.answersTo(run, step).filter(given).length,
    ...detailsOf(records, passing),
    ...vote >= 0 && {
      prediction: {
        question: lesson.steps[vote].title!,
        options: lesson.steps[vote].options!,
        votes: votesAt(records, run, vote),
      },
    },
  };
}

export interface HostView {
  /** Null if no lesson is under way. */
  readonly lesson: Lesson | null;
  readonly step: number;
  /** Everyone who has had a seat, with their answer to this step if they have given one. */
  readonly players: readonly {
    readonly id: number;
    readonly name: string;
    readonly realName: string;
    readonly answer?: string;
    readonly shown?: string;
  }[];
}

export function hostViewOf(records: ClassRecords, players: ResultsReport["players"]): HostView {
  const { current } = records;
  return {
    lesson: current?.lesson ?? null,
    step: current?.step ?? 0,
    players: players.map(({ id, name }) => {
      const answer = current && records.answers.get(current.run, current.step, id);
      return {
        ...{ id, name, realName: records.names.get(id)?.name ?? "", shown: answer?.shown },
        answer: answer && given(answer) ? said(current.lesson, answer) : undefined,
      };
    }),
  };
}
