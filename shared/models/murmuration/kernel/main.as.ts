import { chunkStart, fileChunk } from "../../../engine/kernel/cells.as.ts";
import { current, word } from "../../../engine/kernel/lanes.as.ts";
import { FILE, PROBE, REACH, SORT, X, Y, Z } from "../../../engine/kernel/layout.ts";
import { nearest, probe, scratchOf } from "../../../engine/kernel/nearest.as.ts";
import { sortPart } from "../../../engine/kernel/sort.as.ts";
import { LINKS } from "../constants.ts";
import { advanceChunk } from "./fly.as.ts";
import { LINK, LINKED } from "./layout.ts";

/** Does one chunk of one task. */
export function work(task: i32, chunk: i32): void {
  if (task == SORT) sortPart(chunk);
  else if (task == FILE) fileChunk(chunk);
  else if (task == PROBE) probe();
  else if (task == LINK) linkChunk(chunk);
  else advanceChunk(chunk);
}

function linkChunk(chunk: i32): void {
  const scratch = scratchOf(chunk);
  for (let row = chunkStart(chunk), end = chunkStart(chunk + 1); row < end; row += 4) {
    const x = load<f32>(current(X) + row), y = load<f32>(current(Y) + row);
    // A step usually looks for three times as many.
    const guess = f32(0.85) * load<f32>(current(REACH) + row);
    const bytes = nearest(scratch, x, y, load<f32>(current(Z) + row), LINKS, row, guess);
    for (let entry = 0; entry < bytes; entry += 4) {
      store<i32>(word(LINKED) + LINKS * row + entry, load<i32>(scratch + entry) >> 2);
    }
  }
}
