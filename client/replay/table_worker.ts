/** Makes one table of a recording, which may take simulating. It keeps the models out of the page. */
import { measuresCsv } from "../../shared/recording/measures_table.ts";
import { metricsCsv } from "../../shared/recording/metrics_table.ts";
import { openRecording } from "../../shared/recording/reader.ts";
import { hasExactValues, trajectoriesCsv } from "../../shared/recording/trajectories_table.ts";
import { type Rpc, serve } from "../../shared/runtime/rpc.ts";
import { csvBlob, forSpreadsheets } from "./csv_blob.ts";
import type { TableFile, TableRequest } from "./table_file.ts";

const TABLES = { trajectories: trajectoriesCsv, metrics: metricsCsv, measures: measuresCsv };

const page: Rpc<{ onProgress(frames: number): void }> = serve(self, {
  async csv({ file, table, options }: TableRequest): Promise<TableFile> {
    const recording = openRecording(new Uint8Array(await file.arrayBuffer()));
    const csv = await csvBlob(forSpreadsheets(TABLES[table](recording, options)), {
      // The page cancels by ending this worker.
      signal: new AbortController().signal,
      onProgress: (frames) => page.notify("onProgress", frames),
    });
    return { csv, exact: hasExactValues(recording) };
  },
});
