/** What a benchmark returns, and how it is summed up and printed. */

/** Repeated measurements of one thing. */
export interface Series {
  readonly label: string;
  readonly samples: readonly number[];
}

/** A bound on one of a row's medians. */
export interface Target {
  /** `value` is ours, `ratio` is ours over the baseline, and `speedup` is its inverse. */
  readonly on: "value" | "ratio" | "speedup";
  readonly atMost?: number;
  readonly atLeast?: number;
}

export interface Row {
  readonly measure: string;
  /** Of both series. */
  readonly unit: string;
  readonly ours: Series;
  /** Another program, or ours in another setting. */
  readonly baseline?: Series;
  /** All must hold. A row with none is only reported. */
  readonly targets?: readonly Target[];
}

export interface BenchOptions {
  /** Tiny sizes, which show that the benchmark runs and say nothing about speed. */
  readonly smoke: boolean;
}

export interface Bench {
  /** What `deno task bench NAME` selects it by. */
  readonly name: string;
  /** Whether it imports a package from tests/bench/package.json, which is installed first. */
  readonly needsPeers?: boolean;
  run(options: BenchOptions): Row[] | Promise<Row[]>;
}

/** The value that `share` of the samples lie below, interpolated between neighbours. */
export function quantile(samples: readonly number[], share: number): number {
  if (samples.some(Number.isNaN)) return NaN;
  const sorted = samples.toSorted((a, b) => a - b);
  const at = share * (sorted.length - 1);
  const below = sorted[Math.floor(at)];
  return below + (sorted[Math.ceil(at)] - below) * (at % 1);
}

export function median(samples: readonly number[]): number {
  return quantile(samples, 0.5);
}

/**
 * Measures each contender once a round, starting each round one further along, so that a machine
 * whose speed drifts favours none of them. Returns each one's results.
 */
export async function interleave<Name extends string, Result>(
  rounds: number,
  contenders: Record<Name, () => Result | Promise<Result>>,
): Promise<Record<Name, Result[]>> {
  const names = Object.keys(contenders) as Name[];
  const results = Object.fromEntries(
    names.map((name) => [name, [] as Result[]]),
  );
  for (let round = 0; round < rounds; round++) {
    for (let turn = 0; turn < names.length; turn++) {
      const name = names[(round + turn) % names.length];
      results[name].push(await contenders[name]());
    }
  }
  return results as Record<Name, Result[]>;
}

function figure({ ours, baseline }: Row, on: Target["on"]): number {
  const [value, other] = [median(ours.samples), median(baseline?.samples ?? [])];
  return { value, ratio: value / other, speedup: other / value }[on];
}

/** Whether a row meets all its targets. A figure that could not be measured meets none. */
export function meets(row: Row): boolean {
  return (row.targets ?? []).every((
    { on, atMost = Infinity, atLeast = -Infinity },
  ) => figure(row, on) <= atMost && figure(row, on) >= atLeast);
}

export function digits(value: number): string {
  const precision = { maximumSignificantDigits: 3, maximumFractionDigits: 0 };
  const fine = value > 98 && value < 100 ? { maximumSignificantDigits: 4 } : {};
  return value.toLocaleString("en", {
    ...precision,
    ...fine,
    roundingPriority: "morePrecision",
  });
}

function seriesCell({ label, samples }: Series, unit: string): string {
  const [least, most] = [
    digits(quantile(samples, 0)),
    digits(quantile(samples, 1)),
  ];
  const spread = least === most ? "" : ` (${least} to ${most})`;
  return `${label && `${label}: `}${digits(median(samples))} ${unit}`
    .trimEnd() + spread;
}

function cells(row: Row): string[] {
  const { measure, unit, ours, baseline, targets = [] } = row;
  const show = (on: Target["on"], value: number) =>
    `${digits(value)}${{ value: ` ${unit}`, ratio: "× the baseline", speedup: "× as fast" }[on]}`;
  const compared = targets.some(({ on }) => on === "speedup") ? "speedup" : "ratio";
  const bounds = targets.flatMap(({ on, atMost, atLeast }) => [
    ...atLeast === undefined ? [] : [`at least ${show(on, atLeast)}`],
    ...atMost === undefined ? [] : [`at most ${show(on, atMost)}`],
  ]);
  return [
    measure,
    seriesCell(ours, unit),
    baseline ? seriesCell(baseline, unit) : "",
    baseline ? show(compared, figure(row, compared)) : "",
    bounds.join("; "),
    targets.length === 0 ? "" : meets(row) ? "met" : "MISSED",
  ];
}

export function markdownTable(head: string[], rows: string[][]): string {
  return [head, head.map(() => "---"), ...rows].map((line) => `| ${line.join(" | ")} |`).join("\n");
}

/** The rows as a Markdown table: medians, with the least and the greatest sample in brackets. */
export function table(rows: readonly Row[]): string {
  const head = [
    "Measure",
    "Hoik Arena",
    "Baseline",
    "Ratio",
    "Target",
    "Result",
  ];
  return markdownTable(head, rows.map(cells));
}
