import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { ModelInfo } from "../../../shared/engine/model.ts";
import { formatNumber } from "../../../shared/lab/report/format.ts";
import { Dialog } from "../../kit/dialog.tsx";
import { IconButton } from "../../kit/icon.tsx";
import { ZOOM_STEP } from "../../play/input/keyboard_input.ts";
import { focusableViewport } from "../../play/viewport_element.ts";
import { isLarge, Renderer } from "../../render/renderer.ts";
import { Theme } from "../../render/theme/theme.ts";
import { navigate } from "../../replay/navigation.ts";
import type { WatchedRun } from "../plans/plan.ts";
import { RunSource } from "./run_source.ts";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

interface Props {
  model: ModelInfo;
  run: WatchedRun;
  onClose(): void;
}

/** Replays a run, and compares its outcome with its row. */
export function WatchDialog({ model, run, onClose }: Props): VNode {
  const screen = useRef<HTMLDivElement>(null);
  const [source, renderer] = useMemo(() => {
    const source = new RunSource(run.request);
    return [source, new Renderer(source)] as const;
  }, []);
  useLayoutEffect(() => {
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    source.playing.value = !calm;
    renderer.style = { ...renderer.style, calm, colourBy: model.style.colourBy };
    renderer.theme = new Theme(model.style);
    const element = focusableViewport(
      renderer,
      "The run. Space plays and pauses, arrow keys move the view, and plus and minus zoom.",
    );
    element.addEventListener("keydown", (event) => {
      if (event.key !== " ") return;
      event.preventDefault();
      source.toggle();
    });
    screen.current!.append(element);
    navigate(renderer);
    // With no minimap here, a large world opens whole.
    const stop = renderer.on("frame", ({ roster }) => {
      if (isLarge(roster.arena)) renderer.camera.fit();
      stop();
    });
    return () => {
      renderer.close();
      source.close();
    };
  }, []);

  const ended = source.outcome.value !== null;
  const playing = source.playing.value && !ended;
  const zoom = (factor: number) => () => renderer.camera.zoomSoon(factor);
  return (
    <Dialog title="This very run" onClose={onClose} wide sticky>
      <p class="quiet">{run.caption}</p>
      <div ref={screen} class="lab-screen" />
      <Steps source={source} steps={Number(run.request.steps)} />
      <div class="buttons" role="group" aria-label="Playback">
        <IconButton
          icon={playing ? "pause" : "play"}
          label={playing ? "Pause" : "Play"}
          onClick={() => source.toggle()}
        />
        <IconButton icon="rewind" label="Restart" onClick={() => source.restart()} />
        <select
          aria-label="Speed"
          value={source.speed.value}
          onChange={({ currentTarget }) => source.speed.value = Number(currentTarget.value)}
        >
          {SPEEDS.map((speed) => <option key={speed} value={speed}>{speed}×</option>)}
        </select>
        <button type="button" aria-disabled={ended} onClick={() => source.skip()}>
          Skip to the end
        </button>
        <span class="lab-zoom">
          <IconButton icon="plus" label="Zoom in" onClick={zoom(ZOOM_STEP)} />
          <IconButton icon="minus" label="Zoom out" onClick={zoom(1 / ZOOM_STEP)} />
        </span>
      </div>
      <p role="status" class="reserved">
        <Comparison source={source} run={run} />
      </p>
    </Dialog>
  );
}

function Steps({ source, steps }: { source: RunSource; steps: number }): VNode {
  const text = useComputed(() =>
    `Step ${source.step.value.toLocaleString("en")} of ${steps.toLocaleString("en")}`
  );
  return (
    <label class="row lab-steps">
      <progress max={steps} value={source.step} />
      {text}
    </label>
  );
}

function Comparison({ source, run }: { source: RunSource; run: WatchedRun }): VNode | null {
  const outcome = source.outcome.value;
  if (source.problem.value !== "") return <span class="problem">{source.problem.value}</span>;
  if (source.skipping.value) return <span class="quiet">Simulating the steps between…</span>;
  if (outcome === null) return null;
  const [words, found, expected] = run.hash === undefined
    ? [`It scored ${formatNumber(outcome.score)}`, outcome.score, run.score]
    : [`It ended on the hash ${outcome.hash}`, outcome.hash, run.hash];
  if (expected === undefined) return <span>{words}, in the first of this individual's runs.</span>;
  return found === expected
    ? <span class="done">{words}, the same as its row.</span>
    : <span class="problem">{words}, but its row has {expected ?? "nothing"}.</span>;
}
