import { fileChunk } from "../../../engine/kernel/cells.as.ts";
import { FILE, PROBE, SORT } from "../../../engine/kernel/layout.ts";
import { probe } from "../../../engine/kernel/nearest.as.ts";
import { sortPart } from "../../../engine/kernel/sort.as.ts";
import { advanceChunk } from "./align.as.ts";

/** Does one chunk of one task. */
export function work(task: i32, chunk: i32): void {
  if (task == SORT) sortPart(chunk);
  else if (task == FILE) fileChunk(chunk);
  else if (task == PROBE) probe();
  else advanceChunk(chunk);
}
