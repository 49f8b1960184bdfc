/** What everyone in an arena is told of its lesson. It holds no name, and no answer but those shown. */
import type { SetupRequest } from "../models/setup.ts";

export const STEP_TYPES = [
  "wait",
  "card",
  "vote",
  "write",
  "trial",
  "compare",
  "curve",
  "play",
  "eyes",
] as const;
export type StepType = typeof STEP_TYPES[number];

/** The page's own words in a lesson, which a lesson in another language replaces. */
export const WORDS = {
  here: "here",
  answered: "answered",
  send: "Send",
  sent: "Sent",
  yourAnswer: "Your answer",
  yourName: "Your real name",
  onlyHost: "Only the host sees it.",
  eyesUp: "Eyes up",
  predicted: "What we predicted",
  runPoint: "Run my point",
  runAnother: "Run another",
  edit: "Open the editor",
  summary: "Save my summary",
} as const;
export type Words = Readonly<Record<keyof typeof WORDS, string>>;

/** In characters. */
export const MAX_ANSWER_LENGTH = 600;
export const MAX_REAL_NAME_LENGTH = 80;
/** Of a curve, for each player. */
export const MAX_POINTS = 5;

/** The number of a vote's option, some text, or the measure at each of a player's points. */
export type AnswerValue = number | string | readonly number[];

/** A figure with its spread. */
export interface Measurement {
  /** Figures on one axis are charted together. */
  readonly axis: string;
  readonly label: string;
  readonly value: number;
  readonly low: number;
  readonly high: number;
  /** The values that it is the mean of, if it is one. */
  readonly dots: readonly number[];
  /** What the figure can be, if that has bounds. Its chart shows all of it. */
  readonly range?: readonly [number, number];
  /** 0xRRGGBB. */
  readonly colour?: number;
}

export interface Chart {
  readonly axis: string;
  /** Says what the spread is. */
  readonly note: string;
  /** Each is of the trial or the round that `of` names. */
  readonly rows: readonly (Measurement & { readonly of: string })[];
}

/** A trial that has no result yet. Between the two ticks, the arena measures these metrics. */
export interface TrialUnderWay {
  readonly id: number;
  readonly from: number;
  readonly until: number;
  readonly measure: readonly string[];
}

/** A sweep of which each player's device runs some points. */
export interface Curve {
  readonly world: SetupRequest;
  readonly vary: string;
  readonly from: number;
  readonly to: number;
  readonly whole: boolean;
  readonly measure: string;
  readonly steps: number;
  readonly burnIn: number;
  readonly labels: readonly [x: string, y: string];
  readonly range?: readonly [number, number];
}

export type Point = readonly [x: number, y: number];

/** The class's points of the curves that have the same axes. */
export interface Plot extends Pick<Curve, "from" | "to" | "labels" | "range"> {
  readonly series: readonly { readonly of: string; readonly points: readonly Point[] }[];
}

export interface LessonView {
  /** Counts the lessons that have been started in this arena. */
  readonly run: number;
  readonly title: string;
  readonly language: string;
  readonly words: Partial<Words>;
  /** Counted from 0. */
  readonly step: number;
  readonly steps: number;
  readonly type: StepType;
  readonly heading: string;
  readonly text: string;
  /** Whether the arena is off the players' screens. */
  readonly eyesUp: boolean;
  /** How many have answered this step. */
  readonly answered: number;
  readonly options?: readonly string[];
  /** Whether a vote that has been cast can no longer be changed. */
  readonly closed?: boolean;
  /** For each option, once the host shows them. */
  readonly votes?: readonly number[];
  /** The written answers that the host has chosen to show. */
  readonly shown?: readonly string[];
  /** At a trial: `stopped` if it was cut short, and has to be run again. */
  readonly phase?: "starting" | "running" | "done" | "stopped";
  readonly trial?: TrialUnderWay;
  readonly charts?: readonly Chart[];
  readonly plots?: readonly Plot[];
  readonly prediction?: {
    readonly question: string;
    readonly options: readonly string[];
    readonly votes: readonly number[];
  };
  readonly curve?: Curve;
  /** Whether players are invited to edit the arena's model file on their own devices. */
  readonly edit?: boolean;
}

/** What only one player is told of their own part. */
export interface Notebook {
  readonly type: "notebook";
  readonly realName: string;
  /** In the latest lesson. `said` is the answer in words. */
  readonly answers: readonly {
    readonly run: number;
    readonly step: number;
    readonly question: string;
    readonly value: AnswerValue;
    readonly said: string;
  }[];
  /** Only if the summary was asked for: their rounds, and the class's trials. */
  readonly rounds?: readonly {
    readonly title: string;
    readonly score: number;
    readonly won: boolean;
  }[];
  readonly charts?: readonly Chart[];
}

/** The value and the seed of one of a player's points. However many play, the values spread out. */
export function pointOf(
  { from, to, whole }: Pick<Curve, "from" | "to" | "whole">,
  player: number,
  index: number,
): { value: number; seed: number } {
  const share = (player * (Math.sqrt(5) - 1) / 2 + index * (Math.SQRT2 - 1)) % 1;
  const value = from + share * (to - from);
  const rounded = whole ? Math.round(value) : +value.toPrecision(3);
  return { value: Math.min(to, Math.max(from, rounded)), seed: MAX_POINTS * player + index };
}
