/** Trials with their spread, and votes, as bars that are text underneath. */
import type { VNode } from "preact";
import type { Chart } from "../../shared/protocol/lesson.ts";
import { figure } from "./words.ts";

const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

function Bars({ chart: { axis, rows } }: { chart: Chart }): VNode {
  const ends = rows.flatMap(({ low, high, range = [] }) => [low, high, ...range]);
  const least = Math.min(0, ...ends);
  const span = 1.04 * (Math.max(0, ...ends) - least) || 1;
  const between = (a: number, b: number) => ({
    left: percent((Math.min(a, b) - least) / span),
    width: percent(Math.abs(b - a) / span),
  });
  const digits = Math.max(...rows.map(({ value }) => figure(value).length));
  const several = rows.some(({ of }) => of !== rows[0].of);
  return (
    <figure class="evidence" style={{ "--digits": digits }}>
      <figcaption dir="auto">{axis}</figcaption>
      <ul>
        {rows.map(({ of, label, value, low, high, dots, colour }, row) => (
          <li key={row}>
            {several && of !== rows[row - 1]?.of && <b class="of" dir="auto">{of}</b>}
            {label !== "" && <span class="label" dir="auto">{label}</span>}
            <span class="track" aria-hidden="true">
              <i
                class="fill"
                style={{
                  ...between(0, value),
                  background: colour === undefined
                    ? undefined
                    : `#${colour.toString(16).padStart(6, "0")}`,
                }}
              />
              <i class="whisker" style={between(low, high)} />
              {dots.map((dot, at) => (
                <i key={at} class="dot" style={{ left: between(dot, dot).left }} />
              ))}
            </span>
            <span class="value">
              {figure(value)}
              <span class="unseen">, from {figure(low)} to {figure(high)}</span>
            </span>
          </li>
        ))}
      </ul>
    </figure>
  );
}

export function TrialCharts({ charts }: { charts: readonly Chart[] }): VNode {
  return (
    <div class="trial-charts">
      <div>{charts.map((chart) => <Bars key={chart.axis} chart={chart} />)}</div>
      <small lang="en">{[...new Set(charts.map(({ note }) => note))].join(" ")}</small>
    </div>
  );
}

interface VotesProps {
  options: readonly string[];
  votes: readonly number[];
  caption?: string;
  question?: string;
}

export function Votes({ options, votes, caption, question }: VotesProps): VNode {
  const most = Math.max(1, ...votes);
  return (
    <figure class="evidence votes">
      {caption && (
        <figcaption dir="auto">
          {caption} <small>{question}</small>
        </figcaption>
      )}
      <ul>
        {options.map((option, at) => (
          <li key={at}>
            <span class="of" dir="auto">{option}</span>
            <span class="track" aria-hidden="true">
              <i class="fill" style={{ width: percent(votes[at] / most) }} />
            </span>
            <span class="value">{votes[at]}</span>
          </li>
        ))}
      </ul>
    </figure>
  );
}
