import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { SceneReading } from "../../shared/recording/scene_measures.ts";
import { Collapsible } from "../kit/controls.tsx";
import { formatNumber } from "../kit/format.ts";
import { followMeasures, scopeOf, SHOWN_MEASURES } from "../play/measure_readings.ts";
import type { ReplaySession } from "./session.ts";

/** The shared measures of the frame on show. They are taken only while this is open. */
export function MeasureValues({ session }: { session: ReplaySession }): VNode {
  return (
    <Collapsible title="Measures" hint="Milling, spacing, groups">
      <OpenValues session={session} />
    </Collapsible>
  );
}

function OpenValues({ session }: { session: ReplaySession }): VNode | null {
  const latest = useSignal<SceneReading | null>(null);
  useEffect(() => followMeasures(session.replay, (one) => latest.value = one), [session]);
  const reading = latest.value;
  return reading && (
    <>
      <dl class="recording-facts">
        {SHOWN_MEASURES.map(({ name, label, help }) => (
          <div key={name} title={help}>
            <dt>{label}</dt>
            <dd>{formatNumber(reading.values[name])}</dd>
          </div>
        ))}
      </dl>
      <p class="quiet">
        {scopeOf(reading, session.model.value.nouns.prey[reading.count === 1 ? 0 : 1])}
      </p>
    </>
  );
}
