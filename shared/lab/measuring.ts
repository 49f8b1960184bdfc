/** The shared measures in the lab's runs. */
import type { Simulation } from "../engine/model.ts";
import { readNumber } from "../engine/params.ts";
import { Tally } from "../engine/tally.ts";
import {
  measureOfColumn,
  type MeasureOptions,
  readMeasures,
  StepMeasurer,
} from "../measures/mod.ts";
import { modelOf } from "../models/registry.ts";
import type { Setup } from "../models/setup.ts";

export interface MeasureRequest {
  /** Measures to take of the prey: "all", or names in a list or between commas. */
  readonly measure?: string | readonly string[];
  /** Prey this near are in one group. @default four times the median to the nearest neighbour */
  readonly groupDistance?: number | string;
}

/** Throws an `InputError` if the distance is no length. */
export function readMeasureOptions(
  { groupDistance }: Pick<MeasureRequest, "groupDistance">,
): MeasureOptions {
  if (groupDistance === undefined) return {};
  const range = { kind: "number", min: 0, max: 1e9 } as const;
  return { groupDistance: readNumber("group-distance", groupDistance, range) };
}

/** What takes the measures that a request asks for, or null if it asks for none. */
export function measurerOf(setup: Setup, request: MeasureRequest): StepMeasurer | null {
  const names = readMeasures(request.measure);
  const options = readMeasureOptions(request);
  if (names.length === 0) return null;
  const model = modelOf(setup);
  return new StepMeasurer(model.space(setup.params), model.info.stepsPerSecond, names, options);
}

/** The mean of one metric or measure over the steps that it is shown. */
export class Score {
  readonly #tally: Tally;
  readonly #measurer: StepMeasurer | null;

  /** @param metric A name from `metricsAndMeasures`. */
  constructor(setup: Setup, metric: string, groupDistance?: number | string) {
    const measure = measureOfColumn(metric, modelOf(setup).info.metrics);
    this.#measurer = measurerOf(setup, { measure, groupDistance });
    this.#tally = new Tally([metric]);
  }

  beforeStep(simulation: Simulation): void {
    this.#measurer?.beforeStep(simulation);
  }

  afterStep(simulation: Simulation): void {
    if (this.#measurer === null) simulation.measure(this.#tally);
    else this.#measurer.afterStep(simulation);
  }

  /** Null if there was nothing to average. */
  mean(): number | null {
    return Object.values((this.#measurer ?? this.#tally).means())[0];
  }
}
