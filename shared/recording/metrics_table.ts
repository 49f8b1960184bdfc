/** A recording's metrics as CSV. Unlike the other tables, this may need the model. */
import { csvRow } from "../csv/write.ts";
import type { Metrics } from "../protocol/messages.ts";
import { framesPerSample } from "./detail.ts";
import type { Recording } from "./reader.ts";
import { isFrame } from "./records.ts";
import { canRemeasure, Remeasurer } from "./remeasure.ts";
import { secondsAt, type TableOptions } from "./tables.ts";

/** The metrics of the frames that `trajectoriesCsv` keeps with the same options. */
function* metricsOfFrames(
  recording: Recording,
  from: number,
  to: number,
  every?: number,
): Generator<Metrics> {
  const stride = every ??
    framesPerSample(recording.arena.levels[recording.header.level] ?? { period: 1 });
  const remeasurer = new Remeasurer(recording);
  let stored: Metrics | undefined;
  let round = JSON.stringify(recording.arena.round);
  let [count, turned] = [0, false];
  for (const [tick, message] of recording.messages()) {
    if (tick > to) return;
    if (isFrame(message)) {
      if (tick >= from && (count++ % stride === 0 || turned && every === undefined)) {
        yield stored?.tick === tick ? stored : remeasurer.at(tick);
      }
      turned = false;
    } else if (message.type === "metrics") stored = message;
    else if (message.type === "update" && message.arena) {
      const before = round;
      round = JSON.stringify(message.arena.round);
      turned ||= round !== before;
    }
  }
}

/**
 * A column for each metric, and a row for one frame in `every`, counted as `trajectoriesCsv` counts
 * them. Metrics that the file lacks are simulated again. Where that cannot be done, the rows are
 * the file's own samples.
 */
export function* metricsCsv(
  recording: Recording,
  { from = recording.from, to = recording.to, every }: TableOptions = {},
): Generator<string> {
  const names = [...recording.columns.metrics];
  yield csvRow(["tick", "seconds", ...names]);
  const samples = canRemeasure(recording)
    ? metricsOfFrames(recording, from, to, every)
    : recording.metrics();
  for (const { tick, values } of samples) {
    if (tick < from || tick > to) continue;
    const cells = names.map((name) => Object.hasOwn(values, name) ? values[name] : null);
    yield csvRow([tick, secondsAt(recording, tick), ...cells]);
  }
}
