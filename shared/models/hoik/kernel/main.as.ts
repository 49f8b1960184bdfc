import { SORT } from "../../../engine/kernel/layout.ts";
import { word } from "../../../engine/kernel/lanes.as.ts";
import { sortPart } from "../../../engine/kernel/sort.as.ts";
import { CHUNK_STRIPS, FILE_THREATS, SEEK, SPACING, STEER, STRIPS } from "./layout.ts";
import { headingOfStrip, seek, spacingOfStrip } from "./search.as.ts";
import { fileThreats, steerStrip } from "./steer.as.ts";

/** Does one chunk of one task. */
export function work(task: i32, chunk: i32): void {
  if (task == SORT) return sortPart(chunk);
  if (task == FILE_THREATS) return fileThreats();
  if (task == SEEK) return seek(chunk);
  const end = min(word(STRIPS), (chunk + 1) * word(CHUNK_STRIPS));
  for (let strip = chunk * word(CHUNK_STRIPS); strip < end; strip++) {
    if (task == STEER) steerStrip(strip);
    else if (task == SPACING) spacingOfStrip(strip);
    else headingOfStrip(strip);
  }
}
