import type { VNode } from "preact";
import type { Risk } from "../../shared/rules/game_info.ts";
import { minutes } from "../../shared/text/duration.ts";
import { rateOf, riskVerdict } from "./risk.ts";

const ROWS = [["middle", "Middle"], ["edge", "Edge"], ["alone", "Alone"]] as const;

/** The room's catches in each part of the flock, beside the time that it spent there. */
export function RiskTable({ risk }: { risk: Risk }): VNode {
  const highest = Math.max(...ROWS.map(([place]) => rateOf(risk[place]) ?? 0)) || 1;
  return (
    <div class="risk">
      <table aria-label="Risk in each part of the flock">
        <thead>
          <tr>
            <th scope="col">Everyone</th>
            <th scope="col">Time</th>
            <th scope="col">Caught</th>
            <th scope="col">Per minute</th>
          </tr>
        </thead>
        <tbody>
          {ROWS.map(([place, label]) => {
            const rate = rateOf(risk[place]);
            return (
              <tr key={place}>
                <th scope="row">{label}</th>
                <td>{minutes(Math.round(risk[place].seconds))}</td>
                <td>{risk[place].caught}</td>
                <td class="rate" style={{ "--share": (rate ?? 0) / highest }}>
                  {rate?.toFixed(1) ?? "–"}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <p>{riskVerdict(risk)}</p>
    </div>
  );
}
