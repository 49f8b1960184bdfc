/** Whether the name that a player chose is shown to others. */
import type { Settings } from "./settings.ts";

/** What the filter has against a text. */
export type Flag = "obscene" | "link";
/** The filter. Only a server has one, and only its verdicts reach an arena, inside commands. */
export type Screen = (text: string) => Flag | undefined;

export const REVIEWS = ["obscene", "link", "approved", "refused"] as const;
/** The filter's verdict on a name, or a person's in its place. */
export type Review = typeof REVIEWS[number];

export const WITHHELD = ["waiting", "filtered", "refused", "muted"] as const;
/** Why a player is not shown under a name of their own. */
export type Withheld = typeof WITHHELD[number];

export interface Naming {
  /** The name that they asked for, or that the host gave them. Empty for a generated one. */
  readonly chosen: string;
  readonly namedByHost: boolean;
  /** Of `chosen`. Absent if the filter passed it, and nobody has looked at it. */
  readonly review?: Review;
  readonly muted?: boolean;
}

export const NAME_RULES = ["generatedNames", "approveNames", "unfiltered"] as const;
export type NameRules = Pick<Settings, typeof NAME_RULES[number]>;

export function isFlag(review: Review | undefined): review is Flag {
  return review === "obscene" || review === "link";
}

/** Where everyone has a generated name, only muting counts. */
export function withheldOf(naming: Naming, rules: NameRules): Withheld | undefined {
  const { chosen, namedByHost, review, muted } = naming;
  if (muted) return "muted";
  if (chosen === "" || namedByHost || rules.generatedNames || review === "approved") return;
  if (review === "refused") return "refused";
  if (isFlag(review) && !rules.unfiltered) return "filtered";
  return rules.approveNames ? "waiting" : undefined;
}

/** The chosen name if it may be shown, and otherwise "". The host's own choice always may. */
export function shownName(naming: Naming, rules: NameRules): string {
  const hidden = rules.generatedNames || withheldOf(naming, rules) !== undefined;
  return naming.namedByHost || !hidden ? naming.chosen : "";
}

export function sameNameRules(a: NameRules, b: NameRules): boolean {
  return NAME_RULES.every((rule) => a[rule] === b[rule]);
}
