import type { TableOptions } from "../../shared/recording/tables.ts";
import { WorkerRpc } from "../../shared/runtime/rpc.ts";
import { newWorker } from "../api/workers.ts";

export interface TableRequest {
  /** The recording. */
  readonly file: Blob;
  readonly table: "trajectories" | "metrics" | "measures";
  readonly options: TableOptions;
}

export interface TableFile {
  readonly csv: Blob;
  /** Whether the recording could be simulated again. */
  readonly exact: boolean;
}

/** One of a recording's tables, made in a worker. `onProgress` gets the frames so far. */
export function tableFile(
  request: TableRequest,
  signal: AbortSignal,
  onProgress: (frames: number) => void,
): Promise<TableFile> {
  const worker = newWorker("table_worker.js");
  const rpc = new WorkerRpc<{ csv(request: TableRequest): TableFile }>(worker, {
    methods: { onProgress },
    onCrash: () => new Error("The export could not start. Check the connection, and try again."),
  });
  signal.addEventListener("abort", () => rpc.close(signal.reason));
  return rpc.call("csv", request).finally(() => rpc.close());
}
