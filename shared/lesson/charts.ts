/** Trials and rounds as figures with their spread. */
import type { RoundRecord } from "../arena/results.ts";
import type { Chart, Measurement } from "../protocol/lesson.ts";
import { PLACES } from "../rules/game_info.ts";
import { BLOCKS, spreadOf } from "./trial_meter.ts";

const RISK = "Times caught a minute";
const SCORE = "Score";
const PLACE_LABELS = { alone: "Alone", edge: "At the edge", middle: "In the middle" } as const;
/** No rate is given for a place in which the room spent fewer seconds than this. */
const LEAST_SECONDS = 10;
const Z_95 = 1.959964;

const NOTES: Readonly<Record<string, string>> = {
  [RISK]: "Each line is a 95% interval. Where lines overlap, chance may explain the difference.",
  [SCORE]: "Each dot is a player, and the bar is their mean.",
};
const BLOCK_NOTE = `Each dot is one of ${BLOCKS} equal parts of a run, and the bar is their mean.`;

/** The 95% interval of a Poisson count, by Byar's approximation. */
export function countInterval(count: number): [number, number] {
  const end = (n: number, z: number) => {
    const root = 1 - 1 / (9 * n) + z / (3 * Math.sqrt(n));
    return n * root * root * root;
  };
  return [count === 0 ? 0 : end(count, -Z_95), end(count + 1, Z_95)];
}

/** In Survive, the room's risk in each place. In another game, the players' scores. */
export function measurementsOf(
  { risk, players }: Pick<RoundRecord, "risk" | "players">,
): Measurement[] {
  if (risk === undefined) {
    const scores = players.map(({ score }) => score);
    return scores.length === 0 ? [] : [{ axis: SCORE, label: "", ...spreadOf(scores) }];
  }
  return PLACES.filter((place) => risk[place].seconds >= LEAST_SECONDS).map((place) => {
    const { caught, seconds } = risk[place];
    const [value, low, high] = [caught, ...countInterval(caught)].map((n) => (60 * n) / seconds);
    return { axis: RISK, label: PLACE_LABELS[place], value, low, high, dots: [] };
  });
}

/** One chart for each axis, with a row for each figure. */
export function chartsOf(
  entries: readonly { readonly of: string; readonly measurements: readonly Measurement[] }[],
): Chart[] {
  const rows = entries.flatMap(({ of, measurements }) =>
    measurements.map((row) => ({ ...row, of }))
  );
  return [...new Set(rows.map(({ axis }) => axis))].map((axis) => ({
    axis,
    note: Object.hasOwn(NOTES, axis) ? NOTES[axis] : BLOCK_NOTE,
    rows: rows.filter((row) => row.axis === axis),
  }));
}

/** Such as "cohesion=0 prey=300", or empty at the defaults. */
export function conditionOf(params: RoundRecord["params"] = {}): string {
  return Object.entries(params).map(([name, value]) => `${name}=${value}`).join(" ");
}
