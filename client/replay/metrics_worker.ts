/** Makes one table of metrics, which may take simulating. It keeps the models out of the page. */
import { spreadsheetText } from "../../shared/csv/write.ts";
import { metricsCsv } from "../../shared/recording/metrics_table.ts";
import { openRecording } from "../../shared/recording/reader.ts";
import type { MetricsReply, MetricsRequest } from "./metrics_file.ts";

const PROGRESS_MS = 100;
const reply = (message: MetricsReply) => postMessage(message);

onmessage = async ({ data: { file, options } }: MessageEvent<MetricsRequest>) => {
  try {
    const recording = openRecording(new Uint8Array(await file.arrayBuffer()));
    const rows: string[] = [];
    let toldAt = performance.now();
    for (const row of metricsCsv(recording, options)) {
      rows.push(row);
      if (performance.now() - toldAt < PROGRESS_MS) continue;
      toldAt = performance.now();
      reply({ rows: rows.length });
    }
    reply({ text: spreadsheetText(rows.join("")) });
  } catch (error) {
    reply({ problem: (error as Error).message });
  }
};
