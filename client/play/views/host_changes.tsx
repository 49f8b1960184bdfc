import { effect, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { changeNotice, type Conditions } from "../change_notice.ts";
import type { Page } from "../page.ts";

/** Changes are told once none has come for this long, so that a slider's drag is one notice. */
const SETTLE_MS = 1000;
const SHOWN_MS = 7000;

/** A lesson's step, or a cup's round, says for itself what it has changed. */
function stepOf({ lesson, cup: { view } }: Page["state"]): string | undefined {
  const cup = view.value;
  return lesson.value?.step.toString() ??
    (cup ? `${cup.number} ${cup.played} ${cup.phase} ${cup.gathering}` : undefined);
}

/** Says for a moment what the host has changed. */
export function HostChanges({ page: { state, sound } }: { page: Page }): VNode {
  const notice = useSignal("");
  useLayoutEffect(() => {
    let told: Conditions | undefined;
    let latest: Conditions | undefined;
    let toldAt: string | undefined;
    let seenAt: string | undefined;
    let settling: ReturnType<typeof setTimeout> | undefined;
    let showing: ReturnType<typeof setTimeout> | undefined;
    function tell(): void {
      const step = stepOf(state);
      const text = step === toldAt ? changeNotice(told!, latest!) : "";
      [told, toldAt] = [latest, step];
      if (text === "") return;
      if (text !== notice.peek()) sound.speak(text);
      notice.value = text;
      clearTimeout(showing);
      showing = setTimeout(() => notice.value = "", SHOWN_MS);
    }
    const stop = effect(() => {
      const [arena, model] = [state.arena.value, state.model.value];
      if (arena === null || model === null) return;
      const now = {
        model,
        source: state.source.value,
        params: arena.params,
        settings: arena.settings,
      };
      // A game's news also brings a new `arena`, and must not put the notice off.
      const moved = latest !== undefined &&
        changeNotice(latest, now) + changeNotice(now, latest) !== "";
      const step = stepOf(state);
      const turned = step !== seenAt;
      told ??= now;
      [latest, seenAt] = [now, step];
      if (!moved && !turned) return;
      clearTimeout(settling);
      settling = setTimeout(tell, SETTLE_MS);
    });
    return () => {
      stop();
      clearTimeout(settling);
      clearTimeout(showing);
    };
  }, []);
  return (
    <div class="changes" role="status">
      {notice.value !== "" && <p class="banner change">{notice.value}</p>}
    </div>
  );
}
