import type { Figure } from "../../../figure.ts";
import type { Claim, Row, Section } from "../../../findings.ts";
import type { Size, Study } from "../../../job.ts";
import { NEGATIVE, POSITIVE } from "../../../stats/mod.ts";
import { tableOf } from "../../../table.ts";
import {
  caught,
  type Match,
  type Measure,
  playAll,
  type Played,
  roundsTable,
  trialMeans,
  workOf,
} from "../matches.ts";
import { planAt, questionOf } from "../protocol.ts";
import { minus, type Sample } from "../sample.ts";
import { evolveAll } from "../trials.ts";
import { compared, drawn, hypothesis, listed, stated, WITH_INTERVAL } from "../words.ts";
import { adaptation } from "./adapt.ts";
import { EVOLVED, mainPlans, transferDesign, UNEVOLVED } from "./transfer.ts";

const HUNTS = ["nearest", "peripheral"] as const;
const PACKS = [2, 3, 5];
const TEAMWORK = ["none", "split", "pincer"];
/** Larger packs that split catch nearly every prey, which leaves nothing to select. */
const PAIRS = {
  "2, split": { predators: 2, teamwork: "split" },
  "2, pincer": { predators: 2, teamwork: "pincer" },
};
const ROUNDS = { full: 4, quick: 2, tiny: 1 };
/** A pack can catch all the prey in a round, which hides how fast it is. So it is also cut short. */
const EARLY_SHARE = 1 / 4;

const each: Measure = (score, plan) => caught(score, plan) / Number(plan.params.predators);

function packMatches(size: Size, steps: number): Match[] {
  const teams = [
    { predators: 1, teamwork: "none" },
    ...PACKS.flatMap((predators) => TEAMWORK.map((teamwork) => ({ predators, teamwork }))),
  ];
  return HUNTS.flatMap((attack) =>
    teams.flatMap((team) =>
      [UNEVOLVED, EVOLVED].map((prey) => ({
        labels: { steps, attack, ...team, prey },
        plan: planAt(size, { attack, ...team }, { steps }),
        rounds: ROUNDS[size],
        ...prey === EVOLVED && { champions: attack },
      }))
    )
  );
}

/** Catches per predator. One predator has nobody to work with, so it stands for any teamwork. */
function catches(all: readonly Played[], labels: Row): Sample {
  return trialMeans(all, labels.predators === 1 ? { ...labels, teamwork: "none" } : labels, each);
}

/** What some teamwork adds to the catches per predator, over all packs and both kinds of prey. */
function benefit(all: readonly Played[], attack: string, teamwork: string): Sample {
  const packs = all.filter(({ labels }) => labels.predators !== 1);
  return minus(catches(packs, { attack, teamwork }), catches(packs, { attack, teamwork: "none" }));
}

function claimsOf(early: readonly Played[], whole: readonly Played[]): Claim[] {
  const crowding = (all: readonly Played[], attack: string) => {
    const of = (predators: number) => catches(all, { attack, predators, teamwork: "none" });
    return minus(of(PACKS.at(-1)!), of(1));
  };
  return [early, whole].flatMap((all) => {
    const group = `Catches per predator in ${all[0].plan.steps} steps`;
    return HUNTS.flatMap((attack) => [
      hypothesis(
        group,
        `${attack}: ${PACKS.at(-1)} without teamwork, minus one alone`,
        "Each catches fewer",
        crowding(all, attack),
        NEGATIVE,
      ),
      ...TEAMWORK.slice(1).map((teamwork) =>
        hypothesis(
          group,
          `${attack}: ${teamwork} minus no teamwork`,
          "Teamwork pays",
          benefit(all, attack, teamwork),
          POSITIVE,
        )
      ),
    ]);
  });
}

function sectionOf(heading: string, all: readonly Played[]): Section {
  const { steps } = all[0].plan;
  const cells = HUNTS.flatMap((attack) =>
    [UNEVOLVED, EVOLVED].flatMap((prey) =>
      [1, ...PACKS].map((predators) => ({ attack, prey, predators }))
    )
  );
  const points = cells.flatMap((cell) =>
    TEAMWORK.map((teamwork) => ({
      panel: `${cell.attack}, ${cell.prey} prey`,
      predators: String(cell.predators),
      teamwork,
      ...drawn(catches(all, { ...cell, teamwork })),
    }))
  );
  const figure: Figure = {
    id: `pack-${steps}`,
    caption: `Catches per predator in ${steps} steps, with 95% intervals over the trials.`,
    x: { label: "Predators", domain: [1, ...PACKS].map(String) },
    y: { label: "Catches per predator" },
    colour: { label: "Teamwork", domain: TEAMWORK },
    facet: "panel",
    layers: [{ mark: "dot", rows: points, x: "predators", ...WITH_INTERVAL, series: "teamwork" }],
  };
  const rows = cells.map((cell) => ({
    Attack: cell.attack,
    Prey: cell.prey,
    Predators: cell.predators,
    ...Object.fromEntries(
      TEAMWORK.map((teamwork) => [teamwork, stated(catches(all, { ...cell, teamwork }))]),
    ),
  }));
  const scores = all.flatMap(({ played }) => played.map(({ score }) => score));
  return {
    heading,
    parts: [
      `Within ${steps} steps, every prey is caught in ${scores.filter((s) => s === 0).length} of ` +
      `the ${scores.length} rounds.`,
      figure,
      tableOf(`pack-${steps}`, "Catches per predator by teamwork, with 95% intervals.", rows),
    ],
  };
}

export const PACK: Study = questionOf(
  "escape-pack",
  "Do predators that cooperate catch more each, and what evolves against them?",
  (size) => {
    const plans = mainPlans(size, HUNTS);
    const { steps } = plans.nearest;
    const lengths = [steps * EARLY_SHARE, steps];
    const matches = lengths.map((length) => packMatches(size, length));
    const anew = adaptation(size, "Pack", PAIRS);
    return {
      choices: {
        attacks: HUNTS,
        packs: PACKS,
        teamwork: TEAMWORK,
        rounds: ROUNDS[size],
        lengths,
        evolved: anew.choices,
      },
      work: [...Object.values(plans), ...anew.work, ...matches.flat().map(workOf)],
      async run(lab) {
        const main = await evolveAll(lab, plans);
        const [early, whole] = await Promise.all(matches.map((some) => playAll(lab, some, main)));
        const local = await anew.run(lab, main.nearest);
        const effects = HUNTS.map((attack) =>
          `Under ${attack} they are ${
            TEAMWORK.slice(1).map((teamwork) =>
              `${compared(benefit(early, attack, teamwork), undefined, 2)} with ${teamwork}`
            ).join(", and ")
          }.`
        );
        return {
          title: "Escape from a pack",
          summary: `Catches per predator in the first ${lengths[0]} steps, compared with packs ` +
            `without teamwork. ${effects.join(" ")} ${local.summary}`,
          claims: [...claimsOf(early, whole), ...local.claims],
          sections: [
            {
              heading: "Design",
              parts: [
                `Packs of ${listed(PACKS)} hunt by ${listed(HUNTS)}, the attacks that lock a ` +
                "target by rule. With no teamwork they ignore each other. With split, each skips " +
                "prey that another has locked. With pincer, all take one target and close in from " +
                "different sides. The effect of teamwork is the mean over the pack sizes and both " +
                "kinds of prey. Prey also evolve against pairs that cooperate. Larger packs that " +
                "split catch nearly every prey, which leaves nothing to select.",
                transferDesign(size, ROUNDS[size]),
                "A pack that catches nearly all the prey runs out of them, so catches are counted " +
                "early in the round as well as at its end.",
              ],
            },
            sectionOf("Early in the round", early),
            sectionOf("The whole round", whole),
            ...local.sections,
          ],
          tables: [roundsTable([...early, ...whole]), ...local.tables],
        };
      },
    };
  },
);
