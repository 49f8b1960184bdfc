/** The main experiment's recorded means, and the paper's claims put as figures. */
import type { Claim, Criterion, Effect, Estimate } from "../../../findings.ts";
import { NEGATIVE, POSITIVE } from "../../../stats/mod.ts";
import { type Played, trialMeans } from "../matches.ts";
import { type Attack, ATTACKS } from "../protocol.ts";
import { across, estimateOf, minus, type Sample } from "../sample.ts";
import {
  disagreementChange,
  type Evolved,
  firstScores,
  fitnessAt,
  gainsOf,
  geneAt,
  spreadAt,
} from "../trials.ts";
import { hypothesis } from "../words.ts";
import { RECORDED } from "./recorded.ts";

export type Main = Readonly<Record<Attack, Evolved>>;

/** The generations of the recorded plateau and of the recorded last means. */
const [PLATEAU, LAST] = [10, 30];

const least = (values: number[]): number => Math.min(...values);
const most = (values: number[]): number => Math.max(...values);
const besides = (attack: Attack): Attack[] => ATTACKS.filter((other) => other !== attack);

function claimsIn(group: string) {
  return (label: string, published: string, values: Sample, criterion: Criterion): Claim => ({
    group,
    label,
    published,
    ours: estimateOf(values),
    criterion,
  });
}

/** That fitness has risen by some generation, which a level alone does not show. */
export function gainEffect(evolved: Evolved, generation = -1): Effect {
  return { label: "Gain", ours: estimateOf(gainsOf(evolved, generation)), criterion: POSITIVE };
}

/** How many attacks clearly gain. Its interval reaches to the number that may gain. */
function countGaining(main: Main, attacks: readonly Attack[]): Estimate {
  const gains = attacks.map((attack) => estimateOf(gainsOf(main[attack])));
  if (gains.some(({ value }) => value === null)) return { value: null };
  const low = gains.filter(({ low = -Infinity }) => low > 0).length;
  return { value: low, low, high: gains.filter(({ high = Infinity }) => high > 0).length };
}

export function recordedClaims(main: Main): Claim[] {
  return ATTACKS.flatMap((attack) => {
    const { first, last, within } = RECORDED[attack];
    const ours = [estimateOf(firstScores(main[attack])), estimateOf(fitnessAt(main[attack]))];
    const early = main[attack].plan.generations < LAST;
    // A recorded rise that is within the tolerance of its own start is no claim of a gain.
    const gained = last - first > within[0];
    return [first, last].map((value, i) => ({
      group: "Recorded mean fitness",
      label: `${attack}, generation ${i * main[attack].plan.generations}`,
      published: { value },
      ours: ours[i],
      criterion: { near: value, within: within[i] },
      ...gained && i > 0 && { effect: gainEffect(main[attack]) },
      ...early && i > 0 && { note: `The recorded mean is of generation ${LAST}.` },
    }));
  });
}

export function fitnessClaims(main: Main): Claim[] {
  const claim = claimsIn(
    "The paper's claims on fitness. A gain is the last generation minus the first",
  );
  const lead = (attack: Attack, figure: (one: Evolved) => Sample, rival: typeof most) =>
    minus(figure(main[attack]), across(besides(attack).map((a) => figure(main[a])), rival));
  const { nearest } = main;
  return [
    claim(
      "Final fitness, centroid minus the highest other",
      "Highest under centroid",
      lead("centroid", fitnessAt, most),
      POSITIVE,
    ),
    claim(
      "Final fitness, nearest minus the lowest other",
      "Lowest under nearest",
      lead("nearest", fitnessAt, least),
      NEGATIVE,
    ),
    ...ATTACKS.map((attack) =>
      claim(`Gain under ${attack}`, "Holds or rises", gainsOf(main[attack]), { above: -1 })
    ),
    claim(
      "Gain under nearest, minus the largest other",
      "Nearest gains clearly",
      lead("nearest", gainsOf, most),
      POSITIVE,
    ),
    {
      ...claim(
        "Other attacks whose gain's interval is above zero",
        "Only nearest gains clearly",
        [],
        { below: 0 },
      ),
      ours: countGaining(main, besides("nearest")),
      note:
        "The interval reaches to the number that may gain. In the authors' data too, random and peripheral gain about 4 each.",
    },
    claim("nearest, generation 0", "Starts under 50", fitnessAt(nearest, 0), { below: 50 }),
    ...nearest.plan.generations < PLATEAU ? [] : [{
      ...claim(`nearest, generation ${PLATEAU}`, "", fitnessAt(nearest, PLATEAU), {
        near: 55.6,
        within: RECORDED.nearest.within[1],
      }),
      published: { value: 55.6 },
      effect: gainEffect(nearest, PLATEAU),
      note: "The paper says a plateau near 60 in about 10 generations. This is its recorded mean.",
    }],
  ];
}

/** @param control The main experiment under drift alone. */
export function geneClaims(main: Main, control: Evolved): Claim[] {
  const claim = claimsIn("The paper's claims on genes. A spread is a standard deviation");
  const pooled = (figure: (one: Evolved) => Sample) => across(ATTACKS.map((a) => figure(main[a])));
  const change = (attacks: readonly Attack[], gene: string, criterion: Criterion): Effect => ({
    label: "Change",
    ours: estimateOf(
      across(attacks.map((a) => minus(geneAt(main[a], gene), geneAt(main[a], gene, 0)))),
    ),
    criterion,
  });
  const repel = (attack: Attack) => geneAt(main[attack], "repel");
  return [
    {
      ...claim(
        "Change in the genes' spread within a trial",
        "Genes converge",
        pooled((one) => minus(spreadAt(one), spreadAt(one, 0))),
        NEGATIVE,
      ),
      effect: {
        label: "Beyond drift",
        ours: estimateOf(pooled((one) => minus(spreadAt(one), spreadAt(control)))),
        criterion: NEGATIVE,
      },
    },
    {
      ...claim(
        "Change in the genes' spread between trials",
        "Trials disagree",
        [],
        POSITIVE,
      ),
      ours: disagreementChange(Object.values(main), 0, -1),
    },
    ...ATTACKS.map((attack) => ({
      ...claim(`Final repel under ${attack}`, "Low repel evolves", repel(attack), {
        below: attack === "nearest" ? 0.2 : 0.4,
      }),
      effect: change([attack], "repel", NEGATIVE),
      ...attack === "centroid" && { note: "It does not hold in the authors' data, at 0.68." },
    })),
    {
      ...claim(
        "Final repel, centroid minus nearest",
        "",
        minus(repel("centroid"), repel("nearest")),
        POSITIVE,
      ),
      published: { value: 0.61 },
    },
    ...["dodge", "wiggle"].map((gene) => ({
      ...claim(`Final ${gene}, over all attacks`, "Ends high", pooled((one) => geneAt(one, gene)), {
        above: 0.5,
        strict: true,
      }),
      effect: change(ATTACKS, gene, POSITIVE),
    })),
    ...ATTACKS.map((attack) =>
      hypothesis(
        "Our control: do genes converge more than by drift alone?",
        `Final spread under ${attack}, minus that under drift`,
        "Selection narrows it",
        minus(spreadAt(main[attack]), spreadAt(control)),
        NEGATIVE,
      )
    ),
  ];
}

export function formationClaims(played: readonly Played[]): Claim[] {
  const claim = claimsIn("The paper's claims on formation, which it judged by eye");
  const order = (attack: Attack) => trialMeans(played, { attack });
  return [
    ...besides("centroid").map((attack) =>
      claim(`Polarization of the fittest under ${attack}`, "Formation holds", order(attack), {
        above: 0.9,
      })
    ),
    claim(
      "Polarization under centroid, minus the mean of the others",
      "Except under centroid",
      minus(order("centroid"), across(besides("centroid").map(order))),
      NEGATIVE,
    ),
  ];
}
