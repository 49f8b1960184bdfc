import type { Size, Study } from "../../../job.ts";
import { counted } from "../../../report/format.ts";
import { NEGATIVE, POSITIVE } from "../../../stats/mod.ts";
import type { Json } from "../../../task.ts";
import { caught, playAll, type Played, roundsTable, trialMeans, workOf } from "../matches.ts";
import { planAt, questionOf } from "../protocol.ts";
import { minus, type Sample } from "../sample.ts";
import { evolveAll } from "../trials.ts";
import { compared, hypothesis } from "../words.ts";
import { adaptation } from "./adapt.ts";
import {
  advantage,
  EVOLVED,
  mainPlans,
  type Setting,
  settingAt,
  transferDesign,
  transferFigure,
  transferMatches,
  transferTable,
} from "./transfer.ts";

const [USUAL, OPEN] = ["usual", "open"];
const ALL_ROUND = `${OPEN}, 360°`;
/** In the other sparse worlds nearly all genes score alike, and filled ones are slow. */
const EVOLVED_IN = ["2× sides", ALL_ROUND];
const AXES = ["World", "Prey caught"] as const;
/** Rounds at the same density by the multiple of each side. Their cost is its fourth power. */
const CROWDED_ROUNDS = { full: { 2: 3, 4: 1 }, quick: { 2: 1 }, tiny: { 2: 1, 4: 1 } };

function settingsAt(size: Size): { sparse: Setting[]; crowded: Setting[] } {
  const { width, height, prey } = planAt(size, {}).params as Record<string, number>;
  const sides = (times: number) => ({ width: width * times, height: height * times });
  return {
    sparse: [
      ...[2, 4].map((times) => settingAt(size, `${times}× sides`, sides(times))),
      settingAt(size, OPEN, { boundary: "open" }),
      settingAt(size, ALL_ROUND, { boundary: "open", predatorFov: 360 }),
    ],
    crowded: Object.entries(CROWDED_ROUNDS[size]).map(([times, rounds]) => ({
      setting: `${times}× filled`,
      params: { ...sides(Number(times)), prey: prey * Number(times) * Number(times) },
      attacks: ["nearest"],
      rounds,
    })),
  };
}

/** The change from the usual world in the evolved prey caught, over a setting's attacks. */
function change(all: readonly Played[], { setting, attacks }: Setting): Sample {
  const labels = { prey: EVOLVED, ...attacks.length === 1 && { attack: attacks[0] } };
  const within = (setting: string) => trialMeans(all, { ...labels, setting }, caught);
  return minus(within(setting), within(USUAL));
}

export const WORLDS: Study = questionOf(
  "escape-worlds",
  "How do prey fare in larger and open worlds, and what evolves there?",
  (size) => {
    const plans = mainPlans(size);
    const { sparse, crowded } = settingsAt(size);
    const settings = [settingAt(size, USUAL), ...sparse, ...crowded];
    const matches = transferMatches(size, settings);
    const homes = sparse.filter(({ setting }) => EVOLVED_IN.includes(setting));
    const anew = adaptation(
      size,
      "World",
      Object.fromEntries(homes.map(({ setting, params }) => [setting, params])),
    );
    return {
      choices: { settings, evolved: anew.choices } as unknown as Json,
      work: [...Object.values(plans), ...anew.work, ...matches.map(workOf)],
      async run(lab) {
        const main = await evolveAll(lab, plans);
        const [all, local] = await Promise.all([
          playAll(lab, matches, main),
          anew.run(lab, main.nearest),
        ]);
        const changes = (some: Setting[]) =>
          some.map((one) => `${compared(change(all, one))} in "${one.setting}"`).join("; ");
        const fewer = crowded.map(({ setting, params, rounds }) =>
          `${setting} has ${params.prey} prey and ${counted(rounds, "round")} a trial`
        );
        return {
          title: "Escape in larger and open worlds",
          summary: `${local.summary} Against the usual world, the number caught of the main ` +
            `experiment's fittest, over the four attacks, is ${changes(sparse)}.`,
          claims: [
            ...local.claims,
            ...sparse.map((one) =>
              hypothesis(
                "Does room help the main experiment's fittest? Means over the four attacks",
                `Evolved prey caught, ${one.setting} minus usual`,
                "Fewer are caught",
                change(all, one),
                NEGATIVE,
              )
            ),
            ...crowded.map((one) =>
              hypothesis(
                "Does density set how many of them are caught? Under nearest",
                `Evolved prey caught, ${one.setting} minus usual`,
                "About as many",
                change(all, one),
                { near: 0, within: 5 },
              )
            ),
            ...[...sparse, ...crowded].map(({ setting }) =>
              hypothesis(
                "Do the main experiment's fittest still do better?",
                `Prey saved by evolution, ${setting}`,
                "Some",
                advantage(all, { setting }),
                POSITIVE,
              )
            ),
          ],
          sections: [
            {
              heading: "Design",
              parts: [
                'A world of "2× sides" is twice as wide and high, with the usual prey spread over ' +
                'it. A "filled" one has the usual density. The open world starts like the usual ' +
                "one, but has no edges and does not wrap. There a predator that loses sight of " +
                'the prey flies on for ever, so in "open, 360°" it also sees all round. Prey ' +
                "evolve in that world and in the one of twice the sides.",
              ],
            },
            ...local.sections,
            {
              heading: "The main experiment's fittest, in every world",
              parts: [
                transferDesign(size),
                "The measure is prey caught, which can be compared between flocks of any size. " +
                "Filled worlds are slow, so they are played under nearest alone, with fewer " +
                `rounds: ${fewer.join("; ")}.`,
                "At the usual density, the number of evolved prey caught by nearest is " +
                `${changes(crowded)}.`,
                transferFigure("worlds", AXES, all, caught),
                transferTable(AXES, all, caught),
              ],
            },
          ],
          tables: [roundsTable(all), ...local.tables],
        };
      },
    };
  },
);
