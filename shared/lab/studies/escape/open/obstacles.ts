import type { Study } from "../../../job.ts";
import { NEGATIVE, POSITIVE } from "../../../stats/mod.ts";
import type { Json } from "../../../task.ts";
import { playAll, roundsTable, trialMeans, workOf } from "../matches.ts";
import { ATTACKS, questionOf } from "../protocol.ts";
import { minus } from "../sample.ts";
import { evolveAll } from "../trials.ts";
import { compared, hypothesis, stated } from "../words.ts";
import { adaptation } from "./adapt.ts";
import {
  advantage,
  mainPlans,
  settingAt,
  transferDesign,
  transferFigure,
  transferMatches,
  transferTable,
  UNEVOLVED,
} from "./transfer.ts";

const [NONE, FEW, MANY] = ["0", "5", "20"];
const AXES = ["Obstacles", "Survivors"] as const;

export const OBSTACLES: Study = questionOf(
  "escape-obstacles",
  "Do obstacles shelter prey, and what evolves among them?",
  (size) => {
    const plans = mainPlans(size);
    const settings = [NONE, FEW, MANY].map((count) =>
      settingAt(size, count, { obstacles: Number(count) })
    );
    const matches = transferMatches(size, settings);
    const anew = adaptation(size, "Obstacles", {
      [`${MANY} obstacles`]: { obstacles: Number(MANY) },
    });
    return {
      choices: { settings, evolved: anew.choices } as unknown as Json,
      work: [...Object.values(plans), ...anew.work, ...matches.map(workOf)],
      async run(lab) {
        const main = await evolveAll(lab, plans);
        const [all, local] = await Promise.all([
          playAll(lab, matches, main),
          anew.run(lab, main.nearest),
        ]);
        const shelter = (attack: string) => {
          const among = (setting: string) => trialMeans(all, { setting, attack, prey: UNEVOLVED });
          return minus(among(MANY), among(NONE));
        };
        const saved = (setting: string) => advantage(all, { setting });
        const group =
          "Do the main experiment's fittest still do better? Means over the four attacks";
        return {
          title: "Escape among obstacles",
          summary: `${local.summary} Over the four attacks, the main experiment's fittest save ` +
            `${stated(saved(NONE))} prey without obstacles, ${stated(saved(FEW))} among ${FEW} ` +
            `and ${stated(saved(MANY))} among ${MANY}.`,
          claims: [
            ...local.claims,
            ...ATTACKS.map((attack) =>
              hypothesis(
                "Do obstacles shelter unevolved prey?",
                `Survivors under ${attack}, ${MANY} obstacles minus none`,
                "More survive",
                shelter(attack),
                POSITIVE,
              )
            ),
            ...[FEW, MANY].map((count) =>
              hypothesis(group, `Prey saved among ${count}`, "Some", saved(count), POSITIVE)
            ),
            hypothesis(
              group,
              `Prey saved among ${MANY}, minus those saved without`,
              "They help less",
              minus(saved(MANY), saved(NONE)),
              NEGATIVE,
            ),
          ],
          sections: [
            {
              heading: "Design",
              parts: [
                "Obstacles are discs that each round's seed places clear of the start. Prey and " +
                "predator steer round them and see through them. Prey evolve among the larger " +
                "number, against nearest, and meet a new layout in every round.",
              ],
            },
            ...local.sections,
            {
              heading: "The main experiment's fittest, under every attack",
              parts: [
                transferDesign(size),
                `Among ${MANY} obstacles, the survival of unevolved prey is ${
                  ATTACKS.map((attack) => `${compared(shelter(attack))} under ${attack}`).join("; ")
                }.`,
                transferFigure("obstacles", AXES, all),
                transferTable(AXES, all),
              ],
            },
          ],
          tables: [roundsTable(all), ...local.tables],
        };
      },
    };
  },
);
