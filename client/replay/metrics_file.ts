import type { TableOptions } from "../../shared/recording/tables.ts";
import { newWorker } from "../api/workers.ts";

export interface MetricsRequest {
  /** The recording. */
  readonly file: Blob;
  readonly options: TableOptions;
}

export type MetricsReply = { rows: number } | { text: string } | { problem: string };

/** A recording's metrics as a CSV file, made in a worker. `onProgress` is given the rows so far. */
export function metricsFile(
  request: MetricsRequest,
  signal: AbortSignal,
  onProgress: (rows: number) => void,
): Promise<Blob> {
  const worker = newWorker("metrics_worker.js");
  return new Promise<Blob>((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    worker.onerror = () =>
      reject(new Error("The export could not start. Check the connection, and try again."));
    worker.onmessage = ({ data }: MessageEvent<MetricsReply>) => {
      if ("rows" in data) onProgress(data.rows);
      else if ("problem" in data) reject(new Error(data.problem));
      else resolve(new Blob([data.text], { type: "text/csv;charset=utf-8" }));
    };
    worker.postMessage(request);
  }).finally(() => worker.terminate());
}
