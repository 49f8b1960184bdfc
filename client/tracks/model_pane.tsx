import { effect, useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { focusableViewport } from "../play/viewport_element.ts";
import { isLarge, Renderer } from "../render/renderer.ts";
import { Theme } from "../render/theme/theme.ts";
import { navigate } from "../replay/navigation.ts";
import { ReplayPlayer } from "../replay/player.ts";
import type { ModelRun } from "./messages.ts";
import { ProgressBar } from "./reading_dialog.tsx";
import { ModelRunSource } from "./run_source.ts";
import type { TracksSession } from "./session.ts";

/** The model's run, at the moment that the tracks show. */
export function ModelPane({ session }: { session: TracksSession }): VNode {
  const { comparison } = session;
  const run = comparison.run.value;
  const progress = session.progress.value;
  const outside = useComputed(() => {
    const { time, tickRate } = session;
    const run = comparison.run.value;
    if (run === null) return "";
    if (time < run.from - 1 / tickRate) return `It starts at ${session.timeText(run.from)}.`;
    if (!run.cut || time <= run.to) return "";
    return `Its run ends at ${session.timeText(run.to)}. You can start it from a later frame.`;
  });
  return (
    <div class="screen">
      {run !== null && <RunPicture session={session} run={run} />}
      <div class="pane-label">
        <b class="model">
          Model: <bdi>{comparison.info.value.title}</bdi>
        </b>
        {comparison.busy.value
          ? <ProgressBar progress={progress ?? { stage: "Running the model" }} />
          : comparison.problem.value !== ""
          ? <span class="problem">{comparison.problem.value}</span>
          : <span class="quiet">{outside}</span>}
      </div>
    </div>
  );
}

function RunPicture({ session, run }: { session: TracksSession; run: ModelRun }): VNode {
  const box = useRef<HTMLDivElement>(null);
  const renderer = useRef<Renderer | null>(null);
  useLayoutEffect(() => {
    const source = new ModelRunSource(run);
    const player = new ReplayPlayer(source);
    player.theme = new Theme(run.info.style);
    // One renderer shows every run, so that the view stays while a slider moves.
    if (renderer.current === null) {
      renderer.current = new Renderer(player);
      const label = "The model. Arrow keys move the view, and plus and minus zoom.";
      box.current!.append(focusableViewport(renderer.current, label));
      navigate(renderer.current);
    } else renderer.current.show(player);
    const shown = renderer.current;
    // With no minimap here, a large world opens whole.
    const stopFitting = shown.on("frame", () => {
      if (isLarge(run.standing.arena)) shown.camera.fit();
      stopFitting();
    });
    return effect(() => {
      const { colourBy } = run.info.style;
      shown.style = { ...session.playback.preferences.style.value, colourBy };
      player.seek(source.positionAt(session.time));
    });
  }, [run]);
  useLayoutEffect(() => () => renderer.current!.close(), []);
  return <div ref={box} />;
}
