import type { TableOptions } from "../../shared/recording/tables.ts";
import { WorkerRpc } from "../../shared/runtime/rpc.ts";
import { newWorker } from "../api/workers.ts";

export interface MetricsRequest {
  /** The recording. */
  readonly file: Blob;
  readonly options: TableOptions;
}

/** A recording's metrics as a CSV file, made in a worker. `onProgress` gets the rows so far. */
export async function metricsFile(
  request: MetricsRequest,
  signal: AbortSignal,
  onProgress: (rows: number) => void,
): Promise<Blob> {
  const worker = newWorker("metrics_worker.js");
  const rpc = new WorkerRpc<{ csv(request: MetricsRequest): string }>(worker, {
    methods: { onProgress },
    onCrash: () => new Error("The export could not start. Check the connection, and try again."),
  });
  signal.addEventListener("abort", () => rpc.close(signal.reason));
  const text = await rpc.call("csv", request).finally(() => rpc.close());
  return new Blob([text], { type: "text/csv;charset=utf-8" });
}
