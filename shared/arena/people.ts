/** Searches and pages an arena's members, for its host and its moderators. */
import type { PeoplePage, PeopleQuery, Person } from "../protocol/people.ts";
import { isFlag, type NameRules } from "../rules/name_review.ts";
import type { Arena } from "./arena.ts";
import type { Member } from "./member.ts";

const PLAIN = /^[ -~]*$/;

function searchable(text: string): string {
  return (PLAIN.test(text) ? text : text.normalize("NFKD").replace(/\p{M}/gu, "")).toLowerCase();
}

/** Where names are generated, what a player typed is nobody's business: it may be a real name. */
function askedBy({ withheld, chosen, namedByHost }: Member, rules: NameRules): string {
  return withheld === undefined || namedByHost || rules.generatedNames ? "" : chosen;
}

function personOf(member: Member, rules: NameRules): Person {
  const [asked, { review }] = [askedBy(member, rules), member];
  return { ...member.describe(), ...asked && { asked, ...isFlag(review) && { flag: review } } };
}

export function listPeople(
  { members, pieces, settings: rules }: Arena,
  { search = "", withheld, player, piece, after = 0, limit = Infinity }: PeopleQuery,
): PeoplePage {
  const sought = searchable(search);
  const owner = piece === undefined ? undefined : pieces.get(piece)?.owner;
  const ids = new Set(player);
  const counts = { all: 0, waiting: 0, filtered: 0, refused: 0, muted: 0 };
  const found: Member[] = [];
  for (const member of members.values()) {
    counts.all++;
    if (member.withheld !== undefined) counts[member.withheld]++;
    if (player !== undefined && !ids.has(member.id)) continue;
    if (piece !== undefined && member.id !== owner) continue;
    if (withheld !== undefined && !withheld.includes(member.withheld!)) continue;
    const named = sought === "" || searchable(member.name).includes(sought) ||
      searchable(askedBy(member, rules)).includes(sought);
    if (named) found.push(member);
  }
  const rest = found.filter(({ id }) => id > after).sort((a, b) => a.id - b.id);
  const players = rest.slice(0, limit).map((member) => personOf(member, rules));
  const next = rest.length > limit ? players.at(-1)?.id ?? after : null;
  return { players, found: found.length, next, counts };
}
