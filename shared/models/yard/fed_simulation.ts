import { AgentTable } from "../../engine/agents.ts";
import { type Feed, FEED_ID, type FeedSpec } from "../../engine/feed.ts";
import type { StateRules } from "../../engine/model.ts";
import { columnsOf, restoreColumns, type Snapshot } from "../../engine/snapshot.ts";
import { wholeUpTo } from "../../engine/state_rules.ts";
import { speedAt, totalNoise, type YardParams } from "./params.ts";
import { YardSimulation } from "./simulation.ts";
import type { FlockRows } from "./steering.ts";

/** In percent of a core, as a process that fills a thousand would have. */
export const MAX_LOAD = 100_000;
const MAX_VARIATION = 100;
const MAX_PRESSURE = 100;

export function feedSpec({ input, prey, flocks }: YardParams): FeedSpec | undefined {
  if (input !== "feed") return undefined;
  const fields = {
    flock: { max: flocks - 1, whole: true, default: 0 },
    load: { max: MAX_LOAD, default: 0 },
    variation: { max: MAX_VARIATION, default: 0 },
  };
  return { mostPrey: prey, fields, pressure: { max: MAX_PRESSURE, default: 0 } };
}

/**
 * A yard whose chickens a feed names. It starts empty. Rows are in the order of flocks, and within
 * a flock of ids. The feed's variation and pressure add to the parameters `cv` and `pressure`.
 */
export class FedYardSimulation extends YardSimulation<"load" | "variation"> {
  #pressure = 0;

  constructor(params: YardParams, seed: number) {
    super(params, seed, ["load", "variation"]);
    this.prey.count = this.moved.count = 0;
  }

  feed({ prey: fed, pressure }: Feed): void {
    const { prey, body } = this;
    const { group, bias, load, variation } = prey.fields;
    const before = new AgentTable(0);
    restoreColumns("prey", before, columnsOf("prey", prey));
    const rows = new Map(
      before.id.subarray(0, before.count).entries().map(([row, id]) => [id, row]),
    );
    prey.count = this.moved.count = fed.length;
    fed.toSorted((a, b) => a[1] - b[1] || a[0] - b[0]).forEach((values, row) => {
      [prey.id[row], group[row], load[row], variation[row]] = values;
      bias[row] = 0;
      const was = rows.get(prey.id[row]);
      if (was === undefined) this.respawn(row);
      else body.load(before, was).store(prey, row);
    });
    this.#pressure = pressure;
  }

  override snapshot(): Snapshot {
    return { ...super.snapshot(), pressure: Float64Array.of(this.#pressure) };
  }

  override restore(snapshot: Snapshot): void {
    const groups = snapshot["prey.group"];
    if (groups.length > this.params.prey) throw new RangeError(`it has more than "prey" chickens`);
    if (groups.some((group, row) => group < groups[row - 1])) {
      throw new RangeError('"prey.group" is not in rising order');
    }
    super.restore(snapshot);
    this.moved.count = this.prey.count;
    this.#pressure = snapshot.pressure[0];
  }

  override stateRules(): StateRules {
    return {
      ...super.stateRules(),
      "prey.id": wholeUpTo(FEED_ID.max),
      "prey.group": wholeUpTo(this.params.flocks - 1),
      "prey.load": { min: 0, max: MAX_LOAD },
      "prey.variation": { min: 0, max: MAX_VARIATION },
      pressure: { min: 0, max: MAX_PRESSURE },
    };
  }

  protected override flockOf(row: number): number {
    return this.prey.fields.group[row];
  }

  protected override rowsOf(flock: number): FlockRows {
    const groups = this.prey.fields.group.subarray(0, this.prey.count);
    const first = groups.indexOf(flock);
    return { first: Math.max(0, first), stride: 1, end: groups.lastIndexOf(flock) + 1 };
  }

  protected override speedOf(row: number): number {
    return speedAt(this.prey.fields.load[row]);
  }

  protected override noiseOf(row: number): number {
    return totalNoise(this.params, this.prey.fields.variation[row], this.#pressure);
  }

  protected override notesOn(row: number): string[] {
    const { load, variation } = this.prey.fields;
    return [
      `The feed gives it a load of ${load[row].toFixed(1)}% and a variation of ` +
      `${variation[row].toFixed(2)}, under a pressure of ${this.#pressure.toFixed(1)}%.`,
    ];
  }
}
