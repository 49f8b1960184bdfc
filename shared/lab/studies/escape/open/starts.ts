import type { Figure } from "../../../figure.ts";
import type { Size, Study } from "../../../job.ts";
import { counted } from "../../../report/format.ts";
import { POSITIVE } from "../../../stats/mod.ts";
import type { Json } from "../../../task.ts";
import { SURVIVORS } from "../figures.ts";
import { type Match, playAll, type Played, roundsTable, trialMeans, workOf } from "../matches.ts";
import { planAt, questionOf } from "../protocol.ts";
import { minus } from "../sample.ts";
import { evolveAll } from "../trials.ts";
import { compared, drawn, hypothesis, WITH_INTERVAL } from "../words.ts";
import { adaptation } from "./adapt.ts";
import {
  advantage,
  mainPlans,
  settingAt,
  transferDesign,
  transferFigure,
  transferMatches,
  transferTable,
} from "./transfer.ts";

const STARTS = ["grid", "jittered", "scattered"];
const VARIED = STARTS.slice(1);
const REPELS = [0, 0.1, 0.25, 0.5, 1];
const REPEATS = { full: 5, quick: 2, tiny: 1 };
const AXES = ["Start", "Survivors"] as const;

function repelMatches(size: Size): Match[] {
  return STARTS.flatMap((start) =>
    REPELS.map((repel) => ({
      labels: { start, repel },
      plan: planAt(size, { attack: "nearest", start }),
      rounds: REPEATS[size],
      champions: "nearest",
      genes: { repel },
    }))
  );
}

function repelFigure(all: readonly Played[]): Figure {
  const rows = all.map(({ labels }) => ({ ...labels, ...drawn(trialMeans(all, labels)) }));
  return {
    id: "repel",
    caption: "The fittest prey against nearest with their repel replaced, with 95% intervals.",
    x: { label: "repel" },
    y: SURVIVORS,
    colour: { label: "Start", domain: STARTS },
    layers: [
      { mark: "line", rows, x: "repel", ...WITH_INTERVAL, series: "start" },
      { mark: "dot", rows, x: "repel", y: "value", series: "start" },
    ],
  };
}

export const VARIED_STARTS: Study = questionOf(
  "escape-starts",
  "Does low repel still win when there is no perfect grid to keep?",
  (size) => {
    const plans = mainPlans(size);
    const varied = Object.fromEntries(VARIED.map((start) => [start, { start }]));
    // A random start makes fitness noisy, so these get all of the main experiment's generations.
    const anew = adaptation(size, "Start", varied, plans.nearest.generations);
    const settings = STARTS.map((start) => settingAt(size, start, { start }));
    const [transfers, repels] = [transferMatches(size, settings), repelMatches(size)];
    return {
      choices: {
        settings,
        repels: REPELS,
        repeats: REPEATS[size],
        evolved: anew.choices,
      } as unknown as Json,
      work: [...Object.values(plans), ...anew.work, ...[...transfers, ...repels].map(workOf)],
      async run(lab) {
        const main = await evolveAll(lab, plans);
        const [moved, swept, local] = await Promise.all([
          playAll(lab, transfers, main),
          playAll(lab, repels, main),
          anew.run(lab, main.nearest),
        ]);
        const lead = (start: string) =>
          minus(trialMeans(swept, { start, repel: 0 }), trialMeans(swept, { start, repel: 0.5 }));
        const leads = STARTS.map((start) => `${compared(lead(start))} from a ${start} start`);
        return {
          title: "Escape from varied starts",
          summary: `With repel 0 in place of 0.5, survival against nearest is ` +
            `${leads.join("; ")}. ${local.summary}`,
          claims: [
            ...STARTS.map((start) =>
              hypothesis(
                "Does low repel win against nearest?",
                `Survivors from a ${start} start, repel 0 minus repel 0.5`,
                "Low repel wins",
                lead(start),
                POSITIVE,
              )
            ),
            ...local.claims,
            ...VARIED.map((setting) =>
              hypothesis(
                "Do genes evolved on the grid still help? Means over the four attacks",
                `Prey saved from a ${setting} start`,
                "Some",
                advantage(moved, { setting }),
                POSITIVE,
              )
            ),
          ],
          sections: [
            {
              heading: "Changing repel alone",
              parts: [
                "The paper starts every round from one grid. A jittered start moves each prey by " +
                "up to half a spacing and turns it by up to 30°. A scattered start places and " +
                "turns all at random.",
                "Each trial's fittest genes against nearest are played with repel set to " +
                `${REPELS.length} values, for ${counted(REPEATS[size], "round")} each.`,
                repelFigure(swept),
              ],
            },
            ...local.sections,
            {
              heading: "The main experiment's fittest, under every attack",
              parts: [
                transferDesign(size),
                transferFigure("starts", AXES, moved),
                transferTable(AXES, moved),
              ],
            },
          ],
          tables: [
            roundsTable(moved),
            roundsTable(swept, "repel"),
            ...local.tables,
          ],
        };
      },
    };
  },
);
