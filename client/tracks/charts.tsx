import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { clamp } from "../../shared/engine/math.ts";
import { type MeasureSpec, measureSpec } from "../../shared/measures/list.ts";
import { CHARTED, type Series } from "./messages.ts";
import type { TracksSession } from "./session.ts";

/** A chart is drawn in a box of this size, and stretched. */
const BOX = 1000;

/** To three figures, which a unit of any size needs, or a dash. */
export function figure(value: number | null | undefined): string {
  if (value === null || value === undefined) return "–";
  const digits = Math.abs(value) < 1000 ? { maximumSignificantDigits: 3 } : {};
  return value.toLocaleString("en", { maximumFractionDigits: 0, ...digits });
}

/** A line that breaks where there was nothing to measure. A lone point is a dot. */
function pathOf({ times, values }: Series, name: string, end: number, top: number): string {
  return values.map(({ [name]: value }, at) => {
    if (value === null) return "";
    const point = [times[at] / end, 1 - value / top].map((share) => (BOX * share).toFixed(1));
    return (values[at - 1]?.[name] ?? null) === null ? `M${point}h0` : `L${point}`;
  }).join("");
}

function valueAt({ times, values }: Series, name: string, time: number): number | null {
  const after = times.findIndex((each) => each >= time);
  if (after < 0) return values.at(-1)?.[name] ?? null;
  return values[time - times[after - 1] < times[after] - time ? after - 1 : after][name];
}

/** The main measures over time, the animals' and the model's. A tap goes to that moment. */
export function TrackCharts({ session }: { session: TracksSession }): VNode {
  return (
    <div class="charts tracks-charts">
      {CHARTED.map((name) => <Chart key={name} session={session} spec={measureSpec(name)} />)}
    </div>
  );
}

function Chart({ session, spec }: { session: TracksSession; spec: MeasureSpec }): VNode {
  const { name } = spec;
  const end = session.tracks.times.at(-1) || 1;
  const { series } = session.tracks.measured;
  const run = session.comparison.run.value;
  const [top, animals, model] = useMemo(() => {
    const all = run === null ? [series] : [series, run.series];
    const most = Math.max(...all.flatMap(({ values }) => values.map((row) => row[name] ?? 0)));
    const unit = 10 ** Math.floor(Math.log10(most || 1)) / 2;
    const top = spec.range?.[1] ?? Math.ceil((most || 1) / unit) * unit;
    return [top, ...all.map((each) => pathOf(each, name, end, top))] as const;
  }, [series, run]);
  const now = useComputed(() => `M${Math.round((BOX * session.time) / end)} 0V${BOX}`);
  const animalsNow = useComputed(() => figure(valueAt(series, name, session.time)));
  const modelNow = useComputed(() => {
    const { time, comparison: { run: { value: run } } } = session;
    return figure(
      run && time >= run.from && time <= run.to ? valueAt(run.series, name, time) : null,
    );
  });

  function seek({ currentTarget, clientX }: MouseEvent): void {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    session.seek(end * clamp((clientX - left) / width, 0, 1));
  }

  return (
    <figure title={spec.help}>
      <figcaption>{spec.label}</figcaption>
      <svg
        viewBox={`0 0 ${BOX} ${BOX}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`Chart. ${spec.help}`}
        onClick={seek}
      >
        <path class="model" d={model ?? ""} />
        <path class="animals" d={animals} />
        <path class="now" d={now} />
      </svg>
      <p>
        <b class="animals">{animalsNow}</b>
        {run !== null && <b class="model">{modelNow}</b>}
        <small>0–{figure(top)} {session.unitOf(spec)}</small>
      </p>
    </figure>
  );
}
