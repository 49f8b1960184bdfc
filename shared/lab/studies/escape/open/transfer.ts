/** Evolved and unevolved prey of the main experiment, played in worlds that they never met. */
import type { Params } from "../../../../engine/params.ts";
import type { Plan } from "../../../evolve/mod.ts";
import type { Figure } from "../../../figure.ts";
import type { Row, Table } from "../../../findings.ts";
import type { Size } from "../../../job.ts";
import { counted } from "../../../report/format.ts";
import { tableOf } from "../../../table.ts";
import { type Match, type Measure, type Played, trialMeans } from "../matches.ts";
import { type Attack, ATTACKS, describePlan, planAt } from "../protocol.ts";
import { minus, type Sample } from "../sample.ts";
import { drawn, stated, WITH_INTERVAL } from "../words.ts";

/** Rounds for each trial, kind of prey, attack and setting. */
export const ROUNDS = { full: 6, quick: 3, tiny: 1 };
export const [UNEVOLVED, EVOLVED] = ["unevolved", "evolved"];

export interface Setting {
  readonly setting: string;
  readonly params: Params;
  readonly attacks: readonly Attack[];
  readonly rounds: number;
}

/** A setting with the usual rounds, for all four attacks. */
export function settingAt(size: Size, setting: string, params: Params = {}): Setting {
  return { setting, params, attacks: ATTACKS, rounds: ROUNDS[size] };
}

export function mainPlans(size: Size, attacks: readonly Attack[] = ATTACKS): Record<string, Plan> {
  return Object.fromEntries(attacks.map((attack) => [attack, planAt(size, { attack })]));
}

export function transferMatches(size: Size, settings: readonly Setting[]): Match[] {
  return settings.flatMap(({ setting, params, attacks, rounds }) =>
    attacks.flatMap((attack) => {
      const plan = planAt(size, { attack, ...params });
      return [
        { labels: { setting, attack, prey: UNEVOLVED }, plan, rounds },
        { labels: { setting, attack, prey: EVOLVED }, plan, rounds, champions: attack },
      ];
    })
  );
}

export function transferDesign(size: Size, rounds: number = ROUNDS[size]): string {
  return `The main experiment has ${
    describePlan(planAt(size, {}))
  } for each attack. Here, evolved prey ` +
    "have the fittest genes of a trial's last generation against the attack that they face. " +
    "Unevolved prey have the random genes of its generation 0. For each trial, both play " +
    `${counted(rounds, "round")} in each setting, on generation 0's seeds. Intervals are 95%, ` +
    "over the trials, and differences are paired by trial.";
}

/** How many more evolved prey survive than unevolved, in each trial. */
export function advantage(all: readonly Played[], labels: Row): Sample {
  const of = (prey: string) => trialMeans(all, { ...labels, prey });
  return minus(of(EVOLVED), of(UNEVOLVED));
}

export function transferFigure(
  id: string,
  [x, y]: readonly [string, string],
  all: readonly Played[],
  measure?: Measure,
): Figure {
  const rows = all.map(({ labels }) => ({ ...labels, ...drawn(trialMeans(all, labels, measure)) }));
  return {
    id,
    caption: `${y} under each attack, with 95% intervals over the trials.`,
    x: { label: x, domain: [...new Set(all.map(({ labels }) => String(labels.setting)))] },
    y: { label: y },
    colour: { label: "Prey", domain: [UNEVOLVED, EVOLVED] },
    facet: "attack",
    layers: [{ mark: "dot", rows, x: "setting", ...WITH_INTERVAL, series: "prey" }],
  };
}

export function transferTable(
  [x, y]: readonly [string, string],
  all: readonly Played[],
  measure?: Measure,
): Table {
  const rows = ATTACKS.flatMap((attack) =>
    all.filter(({ labels }) => labels.attack === attack && labels.prey === EVOLVED).map(
      ({ labels: { setting } }) => ({
        Attack: attack,
        [x]: setting,
        Unevolved: stated(trialMeans(all, { setting, attack, prey: UNEVOLVED }, measure)),
        Evolved: stated(trialMeans(all, { setting, attack, prey: EVOLVED }, measure)),
        "Prey saved by evolution": stated(advantage(all, { setting, attack })),
      }),
    )
  );
  return tableOf("means", `${y}, with 95% intervals.`, rows);
}
