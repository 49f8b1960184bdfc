import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import { type Exposure, type Exposures, RISKS } from "../../shared/measures/mod.ts";
import type { ArenaInfo } from "../../shared/protocol/messages.ts";
import type { Scene } from "../../shared/protocol/scene.ts";
import { type RiskGap, SceneRisks } from "../../shared/recording/scene_risks.ts";
import { HISTORY_SECONDS } from "./metric_history.ts";

/** With fewer catches in a place than this, chance alone moves its rate by a third or more. */
export const LEAST_CATCHES = 10;

export interface RiskReading {
  readonly places: Exposures;
  /** How much of the arena's time it covers. */
  readonly seconds: number;
  /** Why its counts are incomplete, if they are. */
  readonly gap: RiskGap | null;
}

/** Catches per prey and second, or null if there are too few to give a rate. */
export function rateOf({ captures, seconds }: Exposure): number | null {
  return captures >= LEAST_CATCHES && seconds > 0 ? captures / seconds : null;
}

/** The catches in each place of the group, over as much of the past as the charts keep. */
export class RiskHistory {
  #risks: SceneRisks;
  /** The totals so far, about once a second. The first is where the reading starts. */
  #marks: { readonly time: number; readonly totals: Exposures }[] = [];
  #time = 0;
  #crowdedAt = -Infinity;

  /** @param most The most prey that it places at once. */
  constructor(private readonly most: number) {
    this.#risks = new SceneRisks(most);
  }

  add(scene: Scene, arena: ArenaInfo): void {
    const time = scene.tick / TICKS_PER_SECOND;
    if (time < this.#time) {
      [this.#risks, this.#marks, this.#crowdedAt] = [new SceneRisks(this.most), [], -Infinity];
    }
    this.#time = time;
    this.#risks.add(scene, arena);
    if (this.#risks.gap === "crowded") this.#crowdedAt = time;
    if (time >= (this.#marks.at(-1)?.time ?? -Infinity) + 1) {
      this.#marks.push({ time, totals: this.#risks.exposures() });
    }
    while (this.#marks[0].time < time - HISTORY_SECONDS) this.#marks.shift();
  }

  read(): RiskReading {
    const now = this.#risks.exposures();
    const { time = this.#time, totals = now } = this.#marks[0] ?? {};
    const [riskCentre, riskEdge, riskAlone] = RISKS.map((name) => ({
      captures: now[name].captures - totals[name].captures,
      seconds: now[name].seconds - totals[name].seconds,
    }));
    return {
      places: { riskCentre, riskEdge, riskAlone },
      seconds: this.#time - time,
      gap: this.#risks.gap ?? (this.#crowdedAt >= time ? "crowded" : null),
    };
  }
}
