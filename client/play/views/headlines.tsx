import type { VNode } from "preact";
import { formatNumber } from "../../kit/format.ts";
import type { ArenaState } from "../arena_state.ts";
import { Bars } from "./bars.tsx";

/** The round's number and the model's headline metrics and bars, large enough for the back of a room. */
export function Headlines({ state }: { state: ArenaState }): VNode | null {
  const metrics = state.model.value?.metrics.filter(({ headline }) => headline) ?? [];
  const charts = state.model.value?.barCharts ?? [];
  const round = state.arena.value?.round;
  // A game has rounds and a clock of its own, which these would seem to contradict.
  if (state.arena.value?.game !== undefined) return null;
  if (metrics.length + charts.length === 0 && round === undefined) return null;
  const theme = state.theme.value;
  const values = state.latest.value;
  return (
    <dl class="headlines">
      {round && (
        <div>
          <dt>Round</dt>
          <dd>{round.number}</dd>
        </div>
      )}
      {metrics.map(({ name, label }) => (
        <div key={name}>
          <dt>{label}</dt>
          <dd>{formatNumber(values[name])}</dd>
        </div>
      ))}
      {theme &&
        charts.map((chart) => (
          <Bars
            key={chart.title}
            chart={chart}
            theme={theme}
            values={values}
          />
        ))}
    </dl>
  );
}
