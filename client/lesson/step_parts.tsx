/** What a step shows on phones and on the projector alike. */
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import type { LessonView } from "../../shared/protocol/lesson.ts";
import type { ArenaState } from "../play/arena_state.ts";
import { TrialCharts, Votes } from "./bar_charts.tsx";
import { CurveChart } from "./curve_chart.tsx";
import { wordsOf } from "./words.ts";

/** The people who are connected and have a seat. */
export function headCount({ players, scoped, online }: ArenaState): number {
  if (scoped.value) return online.value;
  return players.value.filter(({ online, bot }) => online && !bot).length;
}

export function StepText({ lesson: { text } }: { lesson: LessonView }): VNode {
  const lines = text.split("\n").filter((line) => line !== "");
  return <div class="text">{lines.map((line, at) => <p key={at} dir="auto">{line}</p>)}</div>;
}

export function TrialProgress(
  { state, lesson }: { state: ArenaState; lesson: LessonView },
): VNode | null {
  const tick = useSignal(0);
  useEffect(() => {
    const timer = setInterval(() => tick.value = state.client.tick, 250);
    return () => clearInterval(timer);
  }, []);
  if (lesson.phase === "stopped") return <p class="quiet" lang="en">This trial was cut short.</p>;
  if (lesson.trial === undefined) return null;
  const { until } = lesson.trial;
  const speed = state.arena.value?.settings.speed ?? 1;
  const left = `${Math.max(0, Math.ceil((until - tick.value) / TICKS_PER_SECOND / speed))} s`;
  return (
    <p class="row countdown-bar">
      <progress max={until} value={tick.value} aria-label={left} />
      <span aria-hidden="true">{left}</span>
    </p>
  );
}

function Prediction({ lesson }: { lesson: LessonView }): VNode | null {
  const { prediction } = lesson;
  return prediction ? <Votes {...prediction} caption={wordsOf(lesson).predicted} /> : null;
}

/** The charts, beside what the room predicted. */
export function Evidence({ lesson }: { lesson: LessonView }): VNode | null {
  const { charts, plots = [] } = lesson;
  if (charts === undefined) return null;
  return (
    <div class="findings">
      {plots.map((plot, at) => <CurveChart key={at} plot={plot} />)}
      {charts.length > 0 && <TrialCharts charts={charts} />}
      {charts.length + plots.length === 0 && (
        <p class="quiet" lang="en">There is nothing to chart yet.</p>
      )}
      <Prediction lesson={lesson} />
    </div>
  );
}
