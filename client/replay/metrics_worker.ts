/** Makes one table of metrics, which may take simulating. It keeps the models out of the page. */
import { spreadsheetText } from "../../shared/csv/write.ts";
import { metricsCsv } from "../../shared/recording/metrics_table.ts";
import { openRecording } from "../../shared/recording/reader.ts";
import { type Rpc, serve } from "../../shared/runtime/rpc.ts";
import type { MetricsRequest } from "./metrics_file.ts";

const PROGRESS_MS = 100;

const page: Rpc<{ onProgress(rows: number): void }> = serve(self, {
  async csv({ file, options }: MetricsRequest): Promise<string> {
    const recording = openRecording(new Uint8Array(await file.arrayBuffer()));
    const rows: string[] = [];
    let reportedAt = performance.now();
    for (const row of metricsCsv(recording, options)) {
      rows.push(row);
      if (performance.now() - reportedAt < PROGRESS_MS) continue;
      reportedAt = performance.now();
      page.notify("onProgress", rows.length);
    }
    return spreadsheetText(rows.join(""));
  },
});
