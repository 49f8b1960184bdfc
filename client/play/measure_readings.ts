import { type MeasureName, MEASURES } from "../../shared/measures/mod.ts";
import { measureScene, type SceneReading } from "../../shared/recording/scene_measures.ts";
import { formatNumber } from "../kit/format.ts";
import type { FrameSource } from "../render/playback/frame_source.ts";
import { RiskHistory, type RiskReading } from "./risk_history.ts";

/** The most prey that a page measures at once. */
export const MOST_MEASURED = 4000;
const INTERVAL_MS = 500;

/** What one frame gives. Risks need a run of them. */
export const SHOWN_MEASURES = MEASURES.filter(({ needsCaptures }) => !needsCaptures);
const NAMES: readonly MeasureName[] = SHOWN_MEASURES.map(({ name }) => name);

/**
 * Measures a source's latest frame now, and then twice a second while frames come, the last of them
 * included. Returns the function that stops it.
 */
export function followMeasures(
  source: Pick<FrameSource, "roster" | "scene" | "on">,
  onReading: (reading: SceneReading, tick: number) => void,
): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  function measure(): void {
    timer = undefined;
    const { scene, roster } = source;
    if (scene === null || roster?.arena.levels[scene.level] === undefined) return;
    onReading(measureScene(scene, roster.arena, NAMES, { most: MOST_MEASURED }), scene.tick);
  }
  measure();
  const stop = source.on("frame", () => void (timer ??= setTimeout(measure, INTERVAL_MS)));
  return () => {
    stop();
    clearTimeout(timer);
  };
}

/** Counts catches by place in every frame of a source, and reports twice a second while they come. */
export function followRisks(
  source: Pick<FrameSource, "roster" | "scene" | "on">,
  onReading: (reading: RiskReading) => void,
): () => void {
  const history = new RiskHistory(MOST_MEASURED);
  let timer: ReturnType<typeof setTimeout> | undefined;
  function report(): void {
    timer = undefined;
    onReading(history.read());
  }
  report();
  const stop = source.on("frame", (scene) => {
    const arena = source.roster?.arena;
    if (arena?.levels[scene.level] === undefined) return;
    history.add(scene, arena);
    timer ??= setTimeout(report, INTERVAL_MS);
  });
  return () => {
    stop();
    clearTimeout(timer);
  };
}

/** Says which prey a reading is of, and why it lacks any values. */
export function scopeOf({ count, sampled, coarse, tiled }: SceneReading, noun: string): string {
  const prey = `${formatNumber(count)} ${noun}`;
  const lacking = [coarse && "motion", sampled && "spacing and groups"].filter(Boolean).join(", ");
  const which = sampled ? `a sample of ${prey}` : tiled ? `the ${prey}` : `all ${prey}`;
  return `Of ${which}${tiled ? " in and around the view" : ""}.` +
    (lacking && ` Too little detail here for ${lacking}.`);
}
