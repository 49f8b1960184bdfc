import { CAPTURE, type EventLog } from "../engine/events.ts";
import type { Simulation, Space } from "../engine/model.ts";
import { frameOf } from "./frame.ts";
import type { MeasureName } from "./list.ts";
import { type MeasureOptions, Measurer } from "./measurer.ts";

/** The ids of the prey that were caught. */
export function capturedIn({ count, kind, subject }: EventLog): Uint32Array {
  return subject.subarray(0, count).filter((_, row) => kind[row] === CAPTURE);
}

/** Measures a simulation's prey over a run of steps. It changes nothing in the world. */
export class StepMeasurer extends Measurer {
  constructor(
    private readonly space: Space,
    private readonly stepsPerSecond: number,
    names?: readonly MeasureName[],
    options?: MeasureOptions,
  ) {
    super(names, options);
  }

  /** Call it before each step that counts. A victim's place is the one that it had until then. */
  beforeStep({ prey }: Simulation): void {
    if (this.frames === 0 && this.needsCaptures) {
      this.locate(frameOf(prey, this.space, this.stepsPerSecond));
    }
  }

  afterStep({ prey, events }: Simulation): void {
    if (this.needsCaptures) this.addCaptures(capturedIn(events), 1 / this.stepsPerSecond);
    this.add(frameOf(prey, this.space, this.stepsPerSecond));
  }
}
