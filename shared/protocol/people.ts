/** The list of an arena's people, as its host and its moderators get it. */
import type { Flag, Withheld } from "../rules/name_review.ts";
import type { Player } from "./messages.ts";

/** The most players in one page, and the most names that one request approves. */
export const MAX_PAGE = 200;

export interface Person extends Player {
  /** The name that they asked for, while it is withheld. */
  readonly asked?: string;
  /** What the filter has against that. */
  readonly flag?: Flag;
}

export interface PeopleQuery {
  /** Part of a name, shown or asked for, in any case and with or without accents. */
  readonly search?: string;
  readonly withheld?: readonly Withheld[];
  /** Only those with these ids. */
  readonly player?: readonly number[];
  /** Only the owner of this piece. */
  readonly piece?: number;
  /** Only players with a higher id. */
  readonly after?: number;
  readonly limit?: number;
}

export interface PeoplePage {
  /** In the order of their ids. */
  readonly players: readonly Person[];
  /** How many match, on all pages. */
  readonly found: number;
  /** The `after` of the next page, or null on the last. */
  readonly next: number | null;
  /** Of all who have a seat, whatever the query. */
  readonly counts: Readonly<Record<Withheld | "all", number>>;
}

export interface ModeratorSummary {
  readonly id: string;
  readonly name: string;
  /** In milliseconds since 1970. */
  readonly createdAt: number;
}
