import { Cursor } from "../../shared/recording/cursor.ts";
import type { Recording } from "../../shared/recording/reader.ts";
import type { ReplayReader, ReplaySource, TimelineMark } from "./source.ts";

/** A recording as a replay source. Its positions are the arena's own ticks. */
export class RecordingSource implements ReplaySource {
  readonly from: number;
  readonly to: number;
  readonly marks: readonly TimelineMark[];
  /** The cursor of the reader opened last. */
  cursor: Cursor | null = null;
  /** Counts the changes to that cursor's roster and metrics. */
  revision = 0;

  constructor(private readonly recording: Recording) {
    this.from = recording.from;
    this.to = recording.to;
    this.marks = recording.marks.map(({ tick, kind, count }) => ({ position: tick, kind, count }));
  }

  open(position: number): ReplayReader {
    const cursor = this.cursor = new Cursor(this.recording, position);
    this.revision++;
    let first = !cursor.broken;
    return {
      read: (show) => {
        const scene = first ? cursor.scene : cursor.next(() => this.revision++);
        first = false;
        if (scene !== null) show(scene.time, scene, cursor.roster);
        return scene !== null;
      },
    };
  }
}
