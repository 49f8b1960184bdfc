import type { Distribution } from "../../analytic/queues.ts";
import type { Figure } from "../../figure.ts";
import type { Table } from "../../findings.ts";
import { bootstrapMany, SHARE } from "../../stats/mod.ts";
import { byIndex, MIN_SIZE, type Runs, sharesAbove } from "./pool.ts";
import { cells, INTERVAL, table } from "./study.ts";
import { SIZE_BIN } from "./tasks.ts";

/** Shares below this are too rare to measure, and would stretch the axis. */
const RAREST = 1e-3;

/** The share of time above each size, measured and by some models: as data, and drawn two ways. */
export function sizeDistribution(
  runs: Runs,
  models: Readonly<Record<string, Distribution>>,
  resamples: number,
): { data: Table; body: Figure; tail: Figure } {
  const measured = Object.values(
    bootstrapMany([runs], ([drawn]) => byIndex(sharesAbove(drawn)), 1, resamples, () => SHARE),
  );
  const sources = [
    ["simulation", measured] as const,
    ...Object.entries(models).map(([source, below]) =>
      [source, measured.map((_, bin) => ({ value: 1 - below(bin * SIZE_BIN) }))] as const
    ),
  ];
  const data = table(
    "sizes",
    "The share of its time that a hoik is above each size, measured and by each model.",
    sources.flatMap(([source, above]) =>
      above.map((share, bin) => ({ source, size: MIN_SIZE + bin * SIZE_BIN, ...cells(share) }))
    ),
  );
  const draw = (id: string, caption: string, log: boolean): Figure => {
    const rows = data.rows
      .filter(({ size, value }) => log ? Number(value) >= RAREST : Number(size) <= 12)
      .map((row) => log && row.low !== null ? { ...row, low: Math.max(+row.low, RAREST) } : row);
    const channels = { x: "size", series: "source" };
    return {
      id,
      caption,
      x: { label: "Size (px)" },
      y: { label: "Share of time above this size", log },
      layers: [
        { mark: "rule", x: 10, label: "turns slow" },
        {
          mark: "line",
          rows: rows.filter((row) => row.source !== "simulation"),
          y: "value",
          ...channels,
        },
        {
          mark: "dot",
          rows: rows.filter((row) => row.source === "simulation"),
          ...INTERVAL,
          ...channels,
        },
      ],
    };
  };
  return {
    data,
    body: draw(
      "sizes",
      "How often a hoik is above each size, with 95% intervals. A curve that starts below 1 " +
        "spends the rest of its time exactly at the floor of 5 px.",
      false,
    ),
    tail: draw("size-tail", "The same on a log scale, out to the largest sizes.", true),
  };
}
