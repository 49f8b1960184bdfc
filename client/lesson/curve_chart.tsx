import type { VNode } from "preact";
import type { Plot, Point } from "../../shared/protocol/lesson.ts";
import { figure } from "./words.ts";

const BOX = { left: 46, right: 388, top: 10, bottom: 212, width: 400, height: 256 };
/** The line joins the means of the points in so many equal stretches of the axis. */
const STRETCHES = 12;

/** About five round numbers within a range. */
export function ticksIn(low: number, high: number): number[] {
  const rough = (high - low) / 6;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map((times) => times * unit).find((step) => step >= rough * 0.95)!;
  const first = Math.ceil(low / step - 1e-9);
  return Array.from(
    { length: Math.floor(high / step + 1e-9) - first + 1 },
    (_, at) => (first + at) * step,
  );
}

function meansOf({ from, to }: Plot, points: readonly Point[]): Point[] {
  const stretchOf = ([x]: Point) =>
    Math.min(STRETCHES - 1, Math.floor((STRETCHES * (x - from)) / (to - from)));
  return Array.from(
    { length: STRETCHES },
    (_, at) => points.filter((point) => stretchOf(point) === at),
  )
    .filter(({ length }) => length > 0)
    .map((some) =>
      [0, 1].map((axis) => some.reduce((sum, point) => sum + point[axis], 0) / some.length) as [
        number,
        number,
      ]
    );
}

/** The last series, which is the present one, has the first look. */
const lookOf = ({ series }: Plot, at: number): string => `series-${series.length - 1 - at}`;

/** The class's points, with the viewer's own marked. */
export function CurveChart({ plot, own }: { plot: Plot; own?: readonly Point[] }): VNode {
  return (
    <figure class="curves">
      <Axes plot={plot} own={own ?? []} />
      {plot.series.length > 1 && (
        <figcaption>
          {plot.series.map(({ of }, at) => <bdi key={at} class={lookOf(plot, at)}>{of}</bdi>)}
        </figcaption>
      )}
    </figure>
  );
}

function Axes({ plot, own }: { plot: Plot; own: readonly Point[] }): VNode {
  const { from, to, labels, range, series } = plot;
  const results = series.flatMap(({ points }) => points.map(([, y]) => y));
  const low = range?.[0] ?? Math.min(0, ...results);
  const high = range?.[1] ??
    (Math.max(low, ...results) > low ? 1.05 * Math.max(0, ...results) : low + 1);
  const x = (value: number) => BOX.left + ((BOX.right - BOX.left) * (value - from)) / (to - from);
  const y = (value: number) => BOX.bottom - ((BOX.bottom - BOX.top) * (value - low)) / (high - low);
  const means = series.map(({ points }) => meansOf(plot, points));
  const told = series.map(({ of }, at) =>
    `${of}. ${means[at].map((point) => point.map(figure).join(": ")).join("; ")}`
  ).join(". ");
  return (
    <svg
      class="curve"
      viewBox={`0 0 ${BOX.width} ${BOX.height}`}
      role="img"
      aria-label={`${labels[1]} by ${labels[0]}. ${told}`}
    >
      {ticksIn(low, high).map((tick) => (
        <g key={tick}>
          <line x1={BOX.left} x2={BOX.right} y1={y(tick)} y2={y(tick)} />
          <text x={BOX.left - 5} y={y(tick) + 4} text-anchor="end">{figure(tick)}</text>
        </g>
      ))}
      {ticksIn(from, to).map((tick) => (
        <text key={tick} x={x(tick)} y={BOX.bottom + 17} text-anchor="middle">{figure(tick)}</text>
      ))}
      <text x={(BOX.left + BOX.right) / 2} y={BOX.height - 6} text-anchor="middle">
        {labels[0]}
      </text>
      <text
        transform={`translate(12 ${(BOX.top + BOX.bottom) / 2}) rotate(-90)`}
        text-anchor="middle"
      >
        {labels[1]}
      </text>
      {series.map(({ points }, at) => (
        <g key={at} class={lookOf(plot, at)}>
          <polyline points={means[at].map(([a, b]) => `${x(a)},${y(b)}`).join(" ")} />
          {points.map(([a, b], at) => <circle key={at} cx={x(a)} cy={y(b)} r="3.5" />)}
        </g>
      ))}
      {own.map(([a, b], at) => <circle key={at} class="own" cx={x(a)} cy={y(b)} r="7" />)}
    </svg>
  );
}
