import { Fragment, type VNode } from "preact";
import type { BarChart } from "../../../shared/engine/model.ts";
import type { Metrics } from "../../../shared/protocol/messages.ts";
import { formatNumber } from "../../kit/format.ts";
import { css } from "../../render/theme/palette.ts";
import type { Theme } from "../../render/theme/theme.ts";

interface BarsProps {
  readonly chart: BarChart;
  readonly theme: Theme;
  readonly values: Metrics["values"];
}

/** One of a model's bar charts, as an entry of a description list. The longest bar fills it. */
export function Bars({ chart: { title, bars }, theme, values }: BarsProps): VNode {
  const lengths = bars.map(({ metric }) => Math.max(0, values[metric] ?? 0));
  const longest = Math.max(...lengths) || 1;
  return (
    <div class="bars">
      <dt>{title}</dt>
      <dd>
        {bars.map(({ metric, label, group }, place) => (
          <Fragment key={metric}>
            <span>{label}</span>
            <i
              style={{
                width: `${100 * lengths[place] / longest}%`,
                background: css(
                  group === undefined ? theme.colours.prey : theme.groupColour(group),
                ),
              }}
            />
            <b>{formatNumber(values[metric])}</b>
          </Fragment>
        ))}
      </dd>
    </div>
  );
}
