import type { Study } from "../../../job.ts";
import { counted } from "../../../report/format.ts";
import { NEGATIVE, POSITIVE } from "../../../stats/mod.ts";
import { playAll, roundsTable, trialMeans, workOf } from "../matches.ts";
import { describePlan, questionOf } from "../protocol.ts";
import { minus, type Sample } from "../sample.ts";
import { evolveAll, fitnessAt } from "../trials.ts";
import { compared, hypothesis } from "../words.ts";
import { adaptation } from "./adapt.ts";
import { gridFigure, gridMatches, gridTable, NOTHING, savedBy } from "./grid.ts";
import { mainPlans, ROUNDS } from "./transfer.ts";

const COMBINED = ["centroidThenNearest", "mixed"];
const FACED = ["nearest", ...COMBINED];

export const COMBINED_ATTACKS: Study = questionOf(
  "escape-attacks",
  "Is a predator that combines attacks deadlier, and can prey adapt to it?",
  (size) => {
    const plans = mainPlans(size);
    const combined = Object.fromEntries(COMBINED.map((attack) => [attack, { attack }]));
    const anew = adaptation(size, "Attack", combined);
    const matches = gridMatches(size, FACED, ROUNDS[size]);
    return {
      choices: { attacks: FACED, rounds: ROUNDS[size], evolved: anew.choices },
      work: [...Object.values(plans), ...anew.work, ...matches.map(workOf)],
      async run(lab) {
        const main = await evolveAll(lab, plans);
        const [all, local] = await Promise.all([
          playAll(lab, matches, main),
          anew.run(lab, main.nearest),
        ]);
        const unevolved = (attack: string) => trialMeans(all, { evolvedAgainst: NOTHING, attack });
        const overNearest = (attack: string) => minus(unevolved(attack), unevolved("nearest"));
        const each =
          (group: string, label: string, expected: string) =>
          (valuesOf: (attack: string) => Sample, criterion = POSITIVE) =>
            COMBINED.map((attack) =>
              hypothesis(group, `${attack}: ${label}`, expected, valuesOf(attack), criterion)
            );
        const deadlier = "Is it deadlier to unevolved prey?";
        const carried = "Do the main experiment's fittest still do better?";
        return {
          title: "Escape from combined attacks",
          summary: "Compared with nearest, the survival of unevolved prey is " +
            `${COMBINED.map((a) => `${compared(overNearest(a))} under ${a}`).join("; ")}. ` +
            local.summary,
          claims: [
            ...each(deadlier, "survivors minus those of centroid", "Deadlier than centroid")(
              (attack) => minus(fitnessAt(local.evolved[attack], 0), fitnessAt(main.centroid, 0)),
              NEGATIVE,
            ),
            ...each(deadlier, "survivors minus those of nearest", "Milder than nearest")(
              overNearest,
            ),
            ...each(carried, "prey saved by genes evolved against nearest", "Some")(
              (attack) => savedBy(all, "nearest", attack),
            ),
            ...local.claims,
          ],
          sections: [
            {
              heading: "Prey evolved against one attack",
              parts: [
                "centroidThenNearest heads for the middle of the prey until one is within " +
                `${plans.nearest.params.switchRadius} px, then locks the nearest. mixed draws ` +
                "nearest, random or peripheral for each new target.",
                `The main experiment has ${describePlan(plans.nearest)} for each attack. Each ` +
                `trial's fittest genes play ${counted(ROUNDS[size], "round")} against each ` +
                "column, on generation 0's seeds. Prey evolved against nothing have its random " +
                "genes. Intervals are 95%, over the trials.",
                gridFigure(all, FACED),
                gridTable(all, FACED),
              ],
            },
            ...local.sections,
          ],
          tables: [roundsTable(all), ...local.tables],
        };
      },
    };
  },
);
