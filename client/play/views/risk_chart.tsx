import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { measureSpec, RISKS } from "../../../shared/measures/mod.ts";
import { minutes } from "../../../shared/text/duration.ts";
import { formatNumber } from "../../kit/format.ts";
import type { ArenaState } from "../arena_state.ts";
import { followRisks } from "../measure_readings.ts";
import { LEAST_CATCHES, rateOf, type RiskReading } from "../risk_history.ts";

const PLACES = { riskCentre: "Centre", riskEdge: "Edge", riskAlone: "Alone" };
/** A risk is shown as the catches in this many prey-seconds. */
const PER = 1000;
const GAPS = {
  sampled: "Too little detail here for risk by place in the group.",
  crowded: "Too many catches at once to count risk by place in the group.",
};

/** The risk in each place of the group as bars, beside the counts that it rests on. */
export function RiskChart({ state }: { state: ArenaState }): VNode | null {
  const latest = useSignal<RiskReading | null>(null);
  useEffect(() => followRisks(state.client, (reading) => latest.value = reading), [state]);
  if (latest.value === null) return null;
  const { places, seconds, gap } = latest.value;
  if (gap !== null) return <p class="quiet">{GAPS[gap]}</p>;
  const rates = RISKS.map((name) => rateOf(places[name]));
  const known = rates.filter((rate) => rate !== null);
  // A lone bar would look like a difference from the places that have none.
  const highest = known.length > 1 ? Math.max(...known) : Infinity;
  const total = RISKS.reduce((sum, name) => sum + places[name].seconds, 0);
  return (
    <div class="risk live-risk">
      <table>
        <caption>Risk by place, in the last {minutes(Math.round(seconds))}</caption>
        <thead>
          <tr>
            <th scope="col">Place</th>
            <th scope="col">Time</th>
            <th scope="col">Caught</th>
            <th scope="col">Risk</th>
          </tr>
        </thead>
        <tbody>
          {RISKS.map((name, at) => (
            <tr key={name} title={measureSpec(name).help}>
              <th scope="row">{PLACES[name]}</th>
              <td>{total > 0 ? `${Math.round((100 * places[name].seconds) / total)}%` : "–"}</td>
              <td>{places[name].captures}</td>
              {rates[at] === null
                ? <td class="rate quiet" style={{ "--share": 0 }}>too few</td>
                : (
                  <td class="rate" style={{ "--share": rates[at] / highest }}>
                    {formatNumber(PER * rates[at])}
                  </td>
                )}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="quiet">
        Risk is catches per {formatNumber(PER)} prey each second. It needs {LEAST_CATCHES}{" "}
        catches in a place, and is then still rough.
      </p>
    </div>
  );
}
