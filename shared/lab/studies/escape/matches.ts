/** Rounds of fixed genes: how the open questions compare prey outside an evolution. */
import {
  drift,
  FITNESS,
  fitnessInput,
  type Genes,
  type Plan,
  roundSeed,
} from "../../evolve/mod.ts";
import { fitnessBounds } from "../../evolve/sampling.ts";
import type { Row, Table } from "../../findings.ts";
import { type Bounds, envelope, mean, present } from "../../stats/mod.ts";
import { tableOf } from "../../table.ts";
import type { Lab } from "../../task.ts";
import { type Sample, sampleOf } from "./sample.ts";
import { championsOf, type Evolved } from "./trials.ts";

/** Some rounds for each trial of a plan. */
export interface Match {
  /** What tells it from the study's other matches. They are the first columns of its rows. */
  readonly labels: Row;
  readonly plan: Plan;
  readonly rounds: number;
  /** The evolution whose fittest play. Without one, the first individuals of generation 0 do. */
  readonly champions?: string;
  /** The evolution whose last generation plays in their place, an individual to each round. */
  readonly lastOf?: string;
  /** Values that replace the players' own. */
  readonly genes?: Genes;
  /** On seeds that no evolution uses, common to all trials or not, in place of generation 0's. */
  readonly fresh?: "common" | "separate";
}

interface Round {
  readonly trial: number;
  readonly round: number;
  readonly seed: number;
  readonly genes: Genes;
  score: number | null;
}

export interface Played extends Match {
  readonly played: readonly Round[];
}

/** A plan of as many rounds as a match has, to count them by. */
export function workOf({ plan, rounds }: Match): Plan {
  return { ...plan, generations: 0, population: rounds };
}

function seedOf({ plan, fresh }: Match, trial: number, round: number): number {
  // Trials count from 1, which leaves the seeds of trial 0 unused.
  if (fresh) return roundSeed(plan, 0, fresh === "common" ? 0 : trial, round);
  return roundSeed(plan, trial, 0, round);
}

function roundsOf(match: Match, evolved: Readonly<Record<string, Evolved>>): Round[] {
  const { plan, rounds, champions, lastOf } = match;
  const fittest = champions === undefined ? undefined : championsOf(evolved[champions]);
  const trials = lastOf === undefined ? drift({ ...plan, generations: 0 }) : evolved[lastOf].trials;
  return trials.map((trial) => trial.at(-1)!).flatMap(({ trial, individuals }) =>
    Array.from({ length: rounds }, (_, round) => ({
      trial,
      round,
      seed: seedOf(match, trial, round),
      genes: { ...fittest?.[trial - 1] ?? individuals[round].genes, ...match.genes },
      score: null,
    }))
  );
}

/** Plays every match's first rounds before any one's second. */
export async function playAll(
  lab: Lab,
  matches: readonly Match[],
  evolved: Readonly<Record<string, Evolved>>,
): Promise<Played[]> {
  const all = matches.map((match) => ({ ...match, played: roundsOf(match, evolved) }));
  const queue = all.flatMap(({ plan, played }) => played.map((one) => ({ plan, one })));
  await Promise.all(
    queue.sort((a, b) => a.one.round - b.one.round).map(async ({ plan, one }) => {
      const attempt = await lab.attempt(FITNESS, fitnessInput(plan, one.genes, one.seed));
      if (attempt.ok) one.score = attempt.result;
    }),
  );
  return all;
}

/** Turns a round's score into the figure that a study is about. It only rises, or only falls. */
export type Measure = (score: number, plan: Plan) => number;

export const caught: Measure = (survivors, { params }) => Number(params.prey) - survivors;

/** Each trial's mean over the rounds of all matches that have these labels. */
export function trialMeans(
  all: readonly Played[],
  labels: Row,
  measure: Measure = (score) => score,
): Sample {
  const wanted = Object.entries(labels);
  const values: number[][] = [];
  const bounds: Bounds[] = [];
  for (const { plan, played, labels: own } of all) {
    if (wanted.some(([name, value]) => own[name] !== value)) continue;
    const ends = fitnessBounds(plan).map((end) => measure(end, plan));
    bounds.push([Math.min(...ends), Math.max(...ends)]);
    for (const { trial, score } of played) {
      (values[trial - 1] ??= []).push(score === null ? NaN : measure(score, plan));
    }
  }
  return sampleOf(values.map((scores) => mean(present(scores))), envelope(bounds));
}

export function roundsTable(all: readonly Played[], name = "rounds"): Table {
  const rows = all.flatMap(({ labels, plan, played }) =>
    played.map(({ trial, round, score, genes, seed }) => ({
      ...labels,
      trial,
      round,
      [plan.metric]: score,
      ...genes,
      seed,
    }))
  );
  return tableOf(name, "Each round's result, genes and seed.", rows);
}
