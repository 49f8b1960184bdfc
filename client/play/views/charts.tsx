import type { VNode } from "preact";
import type { MetricSpec } from "../../../shared/engine/model.ts";
import { CATCH_SECONDS } from "../../../shared/protocol/messages.ts";
import type { ArenaState } from "../arena_state.ts";
import { CAUGHT, HISTORY_SECONDS } from "../metric_history.ts";
import { Chart } from "./chart.tsx";
import { MeasureCharts } from "./measure_charts.tsx";

const CATCHES: MetricSpec = {
  name: CAUGHT,
  label: `Caught in ${CATCH_SECONDS} s`,
  help: `How many prey were caught in the last ${CATCH_SECONDS} seconds.`,
  live: true,
};

/** The chart of catches alone, for the projector. */
export function CatchChart({ state }: { state: ArenaState }): VNode {
  return (
    <div class="charts">
      <Chart series={state} metric={CATCHES} />
    </div>
  );
}

/** A chart of the catches, and one for each of the model's live metrics. */
export function Charts({ state }: { state: ArenaState }): VNode {
  const metrics = state.model.value?.metrics.filter(({ live }) => live) ?? [];
  return (
    <section>
      <div class="heading">
        <h2>The flock</h2>
        <span class="quiet">up to {HISTORY_SECONDS / 60} minutes</span>
      </div>
      <div class="charts">
        {[CATCHES, ...metrics].map((metric) => (
          <Chart key={metric.name} series={state} metric={metric} />
        ))}
      </div>
      <MeasureCharts state={state} />
    </section>
  );
}
