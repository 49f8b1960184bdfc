import { signal, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { SceneReading } from "../../../shared/recording/scene_measures.ts";
import { Collapsible } from "../../kit/controls.tsx";
import type { ArenaState } from "../arena_state.ts";
import { MetricHistory } from "../metric_history.ts";
import { Chart } from "./chart.tsx";
import { RiskChart } from "./risk_chart.tsx";
import { followMeasures, scopeOf, SHOWN_MEASURES } from "../measure_readings.ts";

/** The tails of the spacing would crowd the panel. */
const CHARTED = SHOWN_MEASURES.filter(({ name }) => !/^nearestNeighbour./.test(name));

/** Charts of the shared measures. They are taken in the page, and only while this is open. */
export function MeasureCharts({ state }: { state: ArenaState }): VNode {
  return (
    <Collapsible title="Measures" hint="Spacing, groups, risk">
      <OpenCharts key={state.arena.value?.epoch} state={state} />
    </Collapsible>
  );
}

function OpenCharts({ state }: { state: ArenaState }): VNode {
  const series = useMemo(() => ({ history: new MetricHistory(), historyVersion: signal(0) }), []);
  const latest = useSignal<SceneReading | null>(null);
  useEffect(() =>
    followMeasures(state.client, (reading, tick) => {
      latest.value = reading;
      series.history.add({ tick, values: reading.values });
      series.historyVersion.value++;
    }), [state]);
  const noun = state.model.value?.nouns.prey[latest.value?.count === 1 ? 0 : 1] ?? "prey";
  return (
    <>
      <div class="charts">
        {CHARTED.map((spec) => <Chart key={spec.name} series={series} metric={spec} />)}
      </div>
      <RiskChart state={state} />
      {latest.value && <p class="quiet">{scopeOf(latest.value, noun)}</p>}
    </>
  );
}
