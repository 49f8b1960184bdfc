import assert from "node:assert/strict";
import { csvBlob } from "../../../client/replay/csv_blob.ts";

function* rows(more) {
  for (let row = 0; more(row); row++) yield `${row},é\n`;
}

Deno.test("csvBlob works in slices, and loses no piece between them", async () => {
  let [slices, last] = [0, 0];
  const table = await csvBlob(rows((row) => (last = row, slices < 3)), {
    signal: new AbortController().signal,
    onProgress: () => queueMicrotask(() => slices++),
  });
  assert.equal(await table.text(), [...rows((row) => row < last)].join(""));
});

Deno.test("csvBlob stops when it is cancelled, and at its limit", async () => {
  const job = new AbortController();
  const endless = (options) => csvBlob(rows(() => true), options);
  await assert.rejects(endless({ signal: job.signal, onProgress: () => job.abort() }), /abort/i);
  const { signal } = new AbortController();
  await assert.rejects(endless({ signal, onProgress() {}, limit: 1e6 }), /over 1 MB/);
});
