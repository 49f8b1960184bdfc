import type { VNode } from "preact";
import { formatNumber } from "../kit/format.ts";
import { percentages } from "../play/standings.ts";
import { css, SIDE_COLOURS } from "../render/theme/palette.ts";
import { SideName } from "./scoreboard.tsx";

interface Props {
  /** Each side's catch. Undefined where there are no sides. */
  readonly catches: readonly number[] | undefined;
  /** The viewer's side. */
  readonly own?: number;
}

/** Each side's catch and its share of the whole, on a bar. The longest bar fills its row. */
export function SideShares({ catches, own }: Props): VNode | null {
  if (catches === undefined) return null;
  const shares = percentages(catches);
  const most = Math.max(1, ...catches);
  return (
    <ul class="sides" aria-label="Each side's share of the catch">
      {catches.map((caught, side) => (
        <li key={side} class={side === own ? "own" : undefined}>
          <SideName side={side} />
          <span class="length">
            <i
              style={{ width: `${(100 * caught) / most}%`, background: css(SIDE_COLOURS[side]) }}
            />
          </span>
          <span class="caught quiet">{formatNumber(caught)}</span> <b>{shares[side]}%</b>
          {side === own && <span class="unseen">, your side</span>}
        </li>
      ))}
    </ul>
  );
}
