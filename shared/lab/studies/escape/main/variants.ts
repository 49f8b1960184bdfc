/** Generation 0 again, under the rules of the paper's text and of its released program. */
import type { Plan } from "../../../evolve/mod.ts";
import { fitnessBounds } from "../../../evolve/sampling.ts";
import type { Claim, Row, Section } from "../../../findings.ts";
import type { Size } from "../../../job.ts";
import { counted } from "../../../report/format.ts";
import { type ClaimVerdict, verdictOf } from "../../../stats/mod.ts";
import { SURVIVORS } from "../figures.ts";
import type { Match, Played } from "../matches.ts";
import { type Attack, ATTACKS, planAt } from "../protocol.ts";
import { estimateOf, type Sample, sampleOf } from "../sample.ts";
import { type Evolved, firstScores } from "../trials.ts";
import { drawn, listed, WITH_INTERVAL } from "../words.ts";
import { RECORDED } from "./recorded.ts";

const [OCCLUDED, DESCRIBED] = ["occlusion at 2°", "described"];
/** A described round costs some twenty published ones, so it has fewer. */
const DESCRIBED_ROUNDS = { full: 30, quick: 3, tiny: 2 };

export function variantMatches(size: Size): Match[] {
  return ATTACKS.flatMap((attack) => {
    const match = (rules: string, plan: Plan, rounds = plan.population) => ({
      labels: { rules, attack },
      plan,
      rounds,
    });
    const described = planAt(size, { attack, variant: "described" }, { trials: 1 });
    return [
      match(OCCLUDED, planAt(size, { attack, occlusionAngle: 2 })),
      match(DESCRIBED, described, DESCRIBED_ROUNDS[size]),
    ];
  });
}

const scoresIn = ({ plan, played }: Played): Sample =>
  sampleOf(played.map(({ score }) => score ?? NaN), fitnessBounds(plan));

function claimOf(match: Played): Claim {
  const { rules, attack } = match.labels;
  const { first, within } = RECORDED[attack as Attack];
  return {
    group: rules === DESCRIBED
      ? "Do the rules in the paper's text give its results?"
      : "Does the released program's occlusion give its results?",
    label: `${attack}, generation 0, ${rules}`,
    published: { value: first },
    ours: estimateOf(scoresIn(match)),
    criterion: { near: first, within: within[0] },
  };
}

const under = (all: readonly Played[], rules: string): Played[] =>
  all.filter(({ labels }) => labels.rules === rules);

export function variantClaims(all: readonly Played[]): Claim[] {
  return [...under(all, OCCLUDED), ...under(all, DESCRIBED)].map(claimOf);
}

/** Which recorded means some rules give, such as "the recorded mean is missed under random". */
function findingOf(matches: readonly Played[]): string {
  const words: [ClaimVerdict[], string][] = [
    [["reproduced"], "met"],
    [["not reproduced"], "missed"],
    [["inconclusive", "no data"], "in doubt"],
  ];
  const parts = words.flatMap(([verdicts, word]) => {
    const attacks = matches.filter((match) => verdicts.includes(verdictOf(claimOf(match))))
      .map(({ labels }) => String(labels.attack));
    return attacks.length === 0 ? [] : [`${word} under ${listed(attacks)}`];
  });
  return `the recorded mean is ${parts.join("; ")}`;
}

export function describedOutcome(all: readonly Played[]): string {
  return "The model follows the authors' program. With the rules as the paper words them, " +
    `${findingOf(under(all, DESCRIBED))}.`;
}

function outcome(matches: readonly Played[]): string {
  const rounds = counted(matches[0].played.length, "round");
  return `With ${rounds} for each attack, ${findingOf(matches)}.`;
}

export function variantSection(
  all: readonly Played[],
  main: Readonly<Record<Attack, Evolved>>,
): Section {
  const rows: Row[] = [
    ...ATTACKS.flatMap((attack): Row[] => [
      { attack, rules: "recorded", value: RECORDED[attack].first, low: null, high: null },
      { attack, rules: "published", ...drawn(firstScores(main[attack])) },
    ]),
    ...all.map((match) => ({ ...match.labels, ...drawn(scoresIn(match)) })),
  ];
  return {
    heading: "The paper's text and its program",
    parts: [
      "Everything above uses variant=published, the behaviour behind the recorded results. Two " +
      "other readings are tried on the genes and seeds of generation 0.",
      "In the authors' released program, prey hide those behind them from the predator " +
      `(occlusionAngle=2). ${outcome(under(all, OCCLUDED))}`,
      "In the paper's text (variant=described), all can be hidden, tendencies are scaled to one " +
      `length, and capture is certain within 100 px. ${outcome(under(all, DESCRIBED))}`,
      {
        id: "variants",
        caption: "Mean fitness of random genes under each set of rules, with 95% intervals.",
        x: { label: "Attack", domain: ATTACKS },
        y: SURVIVORS,
        colour: { label: "Rules", domain: ["recorded", "published", OCCLUDED, DESCRIBED] },
        layers: [{ mark: "bar", rows, x: "attack", ...WITH_INTERVAL, series: "rules" }],
      },
    ],
  };
}
