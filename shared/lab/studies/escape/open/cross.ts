import type { Study } from "../../../job.ts";
import { counted } from "../../../report/format.ts";
import { mean, POSITIVE } from "../../../stats/mod.ts";
import { tableOf } from "../../../table.ts";
import { playAll, type Played, roundsTable, trialMeans, workOf } from "../matches.ts";
import { ATTACKS, describePlan, questionOf } from "../protocol.ts";
import { across, minus } from "../sample.ts";
import { evolveAll } from "../trials.ts";
import { hypothesis, listed, stated } from "../words.ts";
import { gridFigure, gridMatches, gridTable, savedBy } from "./grid.ts";
import { mainPlans } from "./transfer.ts";

const SEEDS = { full: 30, quick: 8, tiny: 2 };

/** How many trials' fittest get one and the same score in all rounds against their own attack. */
function unmoved(all: readonly Played[]): number {
  return all.filter(({ labels }) => labels.evolvedAgainst === labels.attack)
    .flatMap(({ played }) => [...Map.groupBy(played, ({ trial }) => trial).values()])
    .filter((rounds) => rounds.every(({ score }) => score !== null && score === rounds[0].score))
    .length;
}

export const CROSS: Study = questionOf(
  "escape-cross",
  "How do prey evolved against one attack fare against each other one?",
  (size) => {
    const plans = mainPlans(size);
    const matches = gridMatches(size, ATTACKS, SEEDS[size], "common");
    return {
      choices: { seeds: SEEDS[size] },
      work: [...Object.values(plans), ...matches.map(workOf)],
      async run(lab) {
        const main = await evolveAll(lab, plans);
        const all = await playAll(lab, matches, main);
        const score = (evolvedAgainst: string, attack: string) =>
          trialMeans(all, { evolvedAgainst, attack });
        const lead = (attack: string) => {
          const others = ATTACKS.filter((other) => other !== attack);
          return minus(score(attack, attack), across(others.map((other) => score(other, attack))));
        };
        const won = (attack: string) =>
          main[attack].trials.map((trial) => trial.at(-1)!.individuals.at(-1)!.fitness ?? NaN);
        const luck = (attack: string) => minus(won(attack), score(attack, attack));
        const overall = (origin: string) => across(ATTACKS.map((a) => savedBy(all, origin, a)));
        const savings = [...ATTACKS].sort((a, b) => mean(overall(b)) - mean(overall(a)))
          .map((origin) => `${stated(overall(origin))} if evolved against ${origin}`);
        const lucks = ATTACKS.map((attack) => ({
          Attack: attack,
          "Winning score": stated(won(attack)),
          "On fresh seeds": stated(score(attack, attack)),
          Luck: stated(luck(attack)),
        }));
        return {
          title: "Escape from an attack that the prey never met",
          summary: "Averaged over the four attacks, the extra survivors over unevolved prey are " +
            `${listed(savings)}.`,
          claims: [
            ...ATTACKS.map((attack) =>
              hypothesis(
                "Does the gain hold on fresh seeds?",
                `Under ${attack}, its own prey minus unevolved prey`,
                "More survive",
                savedBy(all, attack, attack),
                POSITIVE,
              )
            ),
            ...ATTACKS.map((attack) =>
              hypothesis(
                "Are the prey specialists?",
                `Under ${attack}, its own prey minus the mean of the other three`,
                "Its own do best",
                lead(attack),
                POSITIVE,
              )
            ),
            hypothesis(
              "Is a winning score partly luck?",
              "Winning score minus the mean on fresh seeds, over the four attacks",
              "It overstates",
              across(ATTACKS.map(luck)),
              POSITIVE,
            ),
          ],
          sections: [
            {
              heading: "The cross table",
              parts: [
                `The main experiment has ${describePlan(plans.nearest)} for each attack. The ` +
                "fittest genes of each trial's last generation play every attack on the same " +
                `${counted(SEEDS[size], "seed")}, which no evolution used. Prey evolved against ` +
                "nothing are generation 0. Intervals are 95%, over the trials.",
                gridFigure(all, ATTACKS),
                gridTable(all, ATTACKS),
              ],
            },
            {
              heading: "The winner's luck",
              parts: [
                "The fittest is picked on a single round, so its score holds whatever luck it had.",
                "A fresh seed does not always make a fresh round. The start is always the same, and only a " +
                "confused strike or a random target is left to chance. " +
                `${unmoved(all)} of the ${
                  ATTACKS.length * plans.nearest.trials
                } fittest score the same ` +
                "against their own attack on every seed. Such a score may belong to one lucky path and not " +
                "to a skill: the study escape-starts tries them from other starts.",
                tableOf("luck", "The fittest against their own attack.", lucks),
              ],
            },
          ],
          tables: [roundsTable(all)],
        };
      },
    };
  },
);
