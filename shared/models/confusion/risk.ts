import type { Tally } from "../../engine/tally.ts";
import { FLOCKER, LONER, STEPS_PER_SECOND } from "./params.ts";

/** From catches for each fish and step to catches a minute for each hundred. */
const PER_HUNDRED_A_MINUTE = 100 * 60 * STEPS_PER_SECOND;
/** What is left of a step's weight in the recent sums a step later: they span about 20 seconds. */
const FADE = 1 - 1 / (20 * STEPS_PER_SECOND);

/** The catches of each group, beside the number that could have been caught. Indexed by group. */
export class Risk {
  /** In the latest step. */
  readonly caught: Float64Array = new Float64Array(2);
  /** At the start of that step. */
  readonly exposed: Float64Array = new Float64Array(2);
  /** The sums of those over all steps, with the older ones fading. */
  readonly recentCaught: Float64Array = new Float64Array(2);
  readonly recentExposed: Float64Array = new Float64Array(2);

  beginStep(flockers: number, loners: number): void {
    this.exposed[FLOCKER] = flockers;
    this.exposed[LONER] = loners;
    for (let group = 0; group < 2; group++) {
      this.caught[group] = 0;
      this.recentCaught[group] *= FADE;
      this.recentExposed[group] = FADE * this.recentExposed[group] + this.exposed[group];
    }
  }

  addCatch(group: number): void {
    this.caught[group]++;
    this.recentCaught[group]++;
  }

  measure(tally: Tally): void {
    const caught = tally.live ? this.recentCaught : this.caught;
    const exposed = tally.live ? this.recentExposed : this.exposed;
    tally.add("flockerRisk", PER_HUNDRED_A_MINUTE * caught[FLOCKER], exposed[FLOCKER]);
    tally.add("lonerRisk", PER_HUNDRED_A_MINUTE * caught[LONER], exposed[LONER]);
    // Mantel and Haenszel's ratio, by step, so it stays fair while the groups' sizes change.
    tally.add("riskRatio", caught[FLOCKER] * exposed[LONER], caught[LONER] * exposed[FLOCKER]);
  }

  /** Its state, by the names that the columns have in a snapshot. */
  columns(): Record<string, Float64Array> {
    return {
      "risk.caught": this.caught,
      "risk.exposed": this.exposed,
      "risk.recentCaught": this.recentCaught,
      "risk.recentExposed": this.recentExposed,
    };
  }
}
