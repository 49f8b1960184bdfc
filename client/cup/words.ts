import type { CupLeader, CupLine, CupView } from "../../shared/protocol/cup.ts";
import { counted, formatNumber, ordinal } from "../kit/format.ts";

export const KINDS = { rule: "Rule", preset: "Preset", model: "New world" } as const;

export function nameOf({ name, player }: CupLeader): string {
  return name || `Player ${player}`;
}

export function ownPlace({ rank, points, gained }: CupLine, { entrants }: CupView): string {
  const more = gained > 0 && gained < points ? ` (+${formatNumber(gained)})` : "";
  return `You are ${ordinal(rank)} of ${formatNumber(entrants)} in the cup, ` +
    `with ${counted(points, "point")}${more}.`;
}

export function cupVerdict({ leaders }: CupView, own: CupLine | null): string {
  const winners = leaders.filter(({ rank }) => rank === 1);
  if (winners.length === 0) return "Nobody wins the cup";
  if (own?.rank === 1) return winners.length === 1 ? "You win the cup!" : "You share the cup!";
  return winners.length === 1 ? `${nameOf(winners[0])} wins the cup` : "The cup is shared";
}

/** What those who listen are told. It does not change with the tally. */
export function cupNews(cup: CupView | null, own: CupLine | null, canVote: boolean): string {
  if (cup?.phase === "podium") return cupVerdict(cup, own).replace(/!?$/, ".");
  if (!cup?.ballot) return "";
  const { options, winner } = cup.ballot;
  if (winner !== null) return `The next twist is ${options[winner].title}. ${options[winner].help}`;
  const list = options.map(({ title }, option) => `${option + 1}, ${title}.`).join(" ");
  return `Vote for the next twist${canVote ? ", with its number key" : ""}. ${list}`;
}
