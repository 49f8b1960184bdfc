import { CAPTURE } from "../engine/events.ts";
import type { Simulation, Space } from "../engine/model.ts";
import { frameOf } from "./frame.ts";
import type { MeasureName } from "./list.ts";
import { type MeasureOptions, Measurer } from "./measurer.ts";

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
    if (this.needsCaptures) {
      const caught = events.subject.subarray(0, events.count)
        .filter((_, row) => events.kind[row] === CAPTURE);
      this.addCaptures(caught, 1 / this.stepsPerSecond);
    }
    this.add(frameOf(prey, this.space, this.stepsPerSecond));
  }
}
