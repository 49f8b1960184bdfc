import assert from "node:assert/strict";
import { once } from "node:events";
import { FileLock } from "../../server/file_lock.ts";
import { tempFolder } from "../support/server.ts";

Deno.test("a lock keeps others out until it is released, which may be done twice", () => {
  using temp = tempFolder();
  const path = `${temp.path}/lock`;
  const first = FileLock.take(path);
  assert.equal(FileLock.take(path), null);
  first.release();
  const second = FileLock.take(path);
  first.release();
  assert.equal(FileLock.take(path), null);
  second.release();
});

Deno.test("a released lock is free at once, while another thread starts processes", async () => {
  using temp = tempFolder();
  const words = new Int32Array(new SharedArrayBuffer(8));
  const script = new URL("../support/spawning_worker.ts", import.meta.url);
  const worker = new Worker(script, { type: "module" });
  const done = once(worker, "message");
  worker.postMessage(words);
  let refused = 0;
  while (Atomics.load(words, 0) < 20) {
    const lock = FileLock.take(`${temp.path}/lock`);
    if (lock === null) refused++;
    lock?.release();
  }
  Atomics.store(words, 1, 1);
  await done;
  assert.equal(refused, 0);
});
