import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import "../../kit/language.ts";
import uPlot from "uplot";
import type { MetricSpec } from "../../../shared/engine/model.ts";
import { formatNumber } from "../../kit/format.ts";
import type { ArenaState } from "../arena_state.ts";

/** A young chart spans this many seconds, and widens as it fills. */
const FIRST_SECONDS = 15;

type Charted = Pick<MetricSpec, "name" | "label" | "help" | "range">;

/** What a chart draws from. With an arena, it draws the model's baselines too. */
type Series = Pick<ArenaState, "history" | "historyVersion"> & Partial<Pick<ArenaState, "arena">>;

function sizeOf(element: HTMLElement): { width: number; height: number } {
  return { width: element.clientWidth, height: element.clientHeight };
}

function options({ range }: Charted, element: HTMLElement): uPlot.Options {
  // The style sheet sizes a chart and its letters, which are larger on a projector.
  const letters = parseFloat(getComputedStyle(element).fontSize);
  return {
    ...sizeOf(element),
    padding: [0.7 * letters, 0, 0.5 * letters, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false, range: (_, first, last) => [first, Math.max(last, first + FIRST_SECONDS)] },
      y: { range: (_, __, most) => range ? [...range] : [0, roundUp(most ?? 1)] },
    },
    axes: [{ show: false }, {
      size: 3 * letters,
      gap: 3,
      stroke: "#9aabc9",
      font: `${Math.round(letters)}px system-ui, sans-serif`,
      ticks: { show: false },
      grid: { stroke: "#ffffff14", width: 1 },
      splits: (_, __, least, most) => [least, most],
      values: (_, splits) => splits.map((value) => value >= 1000 ? `${value / 1000}k` : `${value}`),
    }],
    series: [
      {},
      { stroke: "#6db8ff", fill: "#6db8ff22", width: 0.15 * letters, points: { show: false } },
      { stroke: "#ffc857", dash: [4, 3], width: 1, points: { show: false } },
    ],
  };
}

/** A round number a little above `value`, for the top of an axis. */
function roundUp(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(value || 1));
  return Number(((Math.floor(value / unit) + 1) * unit).toPrecision(2));
}

/** One metric's recent values, with the latest in figures. */
export function Chart({ series, metric }: { series: Series; metric: Charted }): VNode {
  const box = useRef<HTMLDivElement>(null);
  const readout = useRef<HTMLElement>(null);
  useEffect(() => {
    const element = box.current!;
    const plot = new uPlot(options(metric, element), [[], [], []], element);
    const stop = series.historyVersion.subscribe(() => {
      const values = series.history.series(metric.name);
      readout.current!.textContent = formatNumber(values.at(-1));
      const level = series.arena?.peek()?.look.baselines?.[metric.name]?.value ?? null;
      plot.setData([[...series.history.times], values, values.map(() => level)]);
    });
    const watcher = new ResizeObserver(() => {
      plot.setSize(sizeOf(element));
    });
    watcher.observe(element);
    return () => {
      stop();
      watcher.disconnect();
      plot.destroy();
    };
  }, [metric]);
  const baseline = series.arena?.value?.look.baselines?.[metric.name];
  return (
    <figure title={metric.help}>
      <figcaption>
        {metric.label} <b ref={readout} />
      </figcaption>
      <div ref={box} class="plot" role="img" aria-label={`Chart. ${metric.help}`} />
      {baseline && <p class="baseline" title={formatNumber(baseline.value)}>{baseline.label}</p>}
    </figure>
  );
}
