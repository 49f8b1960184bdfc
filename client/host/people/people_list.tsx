import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Person } from "../../../shared/protocol/people.ts";
import type { Withheld } from "../../../shared/rules/name_review.ts";
import { counted, formatNumber, isolated } from "../../kit/format.ts";
import { TaskStatus, useTask } from "../../kit/task.tsx";
import type { ArenaState } from "../../play/arena_state.ts";
import { confirmed } from "../confirm.tsx";
import { moderate, type Moderation, PersonRow } from "./person_row.tsx";
import { type People, usePeople } from "./use_people.ts";

const PAGE = 40;
/** With more players than this, the host's list gets a search box. */
const FEW = 8;
/** With up to this many, the list follows each join at once, and not only by polling. */
const FOLLOWED = 40;

interface Tab {
  readonly label: string;
  readonly withheld?: readonly Withheld[];
  readonly empty: string;
}

const WAITING: Tab = { label: "Waiting", withheld: ["waiting"], empty: "No name is waiting." };
const HIDDEN: Tab = {
  label: "Hidden",
  withheld: ["filtered", "refused", "muted"],
  empty: "Nobody is muted, and no name is filtered or refused.",
};
const LEADERS: Tab = { label: "Top", empty: "Nobody is in the lead." };
const EVERYONE: Tab = { label: "All", empty: "Nobody has joined yet." };

interface Props {
  readonly state: ArenaState;
  /** Whether nobody else sees this screen, so that withheld names may show in every tab. */
  readonly personal?: boolean;
  /** More buttons for a player. */
  verbs?(person: Person, moderation: Moderation): ComponentChildren;
  /** What comes below the list. */
  footer?(people: People, moderation: Moderation): ComponentChildren;
}

/** An arena's people by the page, in the order of joining, so that no row moves as scores change. */
export function PeopleList({ state, personal = false, verbs, footer }: Props): VNode {
  const task = useTask();
  const approving = state.arena.value?.settings.approveNames === true;
  const chosen = useSignal<Tab | null>(null);
  const sought = useSignal("");
  /** The `after` of each page up to the one on show. */
  const trail = useSignal<readonly number[]>([]);
  /** The leaders as of the last press on their tab, since they change too fast to aim at. */
  const leaders = useSignal<readonly number[]>([]);
  const crowd = state.scoped.value ? [LEADERS] : [];
  const tabs = [...approving ? [WAITING] : [], EVERYONE, ...crowd, HIDDEN];
  const tab = tabs.find((one) => one === chosen.value) ?? tabs[0];
  const known = state.players.value;
  const people = usePeople(
    state.id,
    tab === LEADERS
      ? { player: leaders.value }
      : { search: sought.value, withheld: tab.withheld, after: trail.value.at(-1), limit: PAGE },
    [
      approving,
      crowd.length === 0 && known.length <= FOLLOWED &&
      known.map(({ name }) => name).sort().join("\n"),
    ],
  );
  const { page, stale, refusal } = people;
  const moderation = { arena: state.id, task, refresh: people.refresh };
  const players = page?.players ?? [];
  const emptied = page !== null && !stale && players.length === 0;
  useEffect(() => void (emptied && (trail.value = trail.value.slice(0, -1))), [emptied, page]);

  const countOf = ({ withheld }: Tab) =>
    withheld?.reduce((sum, why) => sum + (page?.counts[why] ?? 0), 0) ?? page?.counts.all ?? 0;
  function show(next: Tab, search = ""): void {
    // No player has the id 0, and an empty list would ask for all.
    leaders.value = [0, ...state.ranking.peek()?.leaders.map(({ id }) => id) ?? []];
    [chosen.value, sought.value, trail.value] = [next, search, []];
  }
  /** The question lists the names, so none that comes meanwhile is approved unseen. */
  async function approveAll(): Promise<void> {
    const names = players.map(({ id, asked }) => ({ player: id, name: asked! }));
    const text = names.map(({ name }) => isolated(name)).join(" · ");
    const title = `Approve ${counted(names.length, "name")}?`;
    if (!await confirmed({ title, text, verb: "Approve", safe: true })) return;
    await moderate(moderation, "POST", "approve", { names });
  }

  return (
    <>
      <div class="tabs" role="group" aria-label="Whom to list">
        {tabs.map((one) => (
          <button
            key={one.label}
            type="button"
            aria-pressed={one === tab}
            onClick={() => show(one)}
          >
            {one.label} {one !== LEADERS && <span class="quiet">{formatNumber(countOf(one))}</span>}
          </button>
        ))}
      </div>
      {(personal || countOf(EVERYONE) > FEW || sought.value !== "") && (
        <input
          aria-label="Find a player"
          placeholder="Find a player"
          autocomplete="off"
          autocapitalize="off"
          enterkeyhint="search"
          spellcheck={false}
          value={sought.value}
          onInput={({ currentTarget }) => show(EVERYONE, currentTarget.value)}
        />
      )}
      {refusal && <p class="problem" role="alert">{refusal.message}</p>}
      {emptied && <p class="quiet">{sought.value === "" ? tab.empty : "Nobody has that name."}</p>}
      {tab === WAITING && !stale && players.length > 1 && (
        <button type="button" onClick={approveAll}>Approve these {players.length}…</button>
      )}
      <ul class="persons" aria-label="Manage players" aria-busy={stale}>
        {players.map((person) => (
          <li key={person.id}>
            <PersonRow
              person={person}
              moderation={moderation}
              revealing={personal || (tab.withheld !== undefined && !stale)}
            >
              {verbs?.(person, moderation)}
            </PersonRow>
          </li>
        ))}
      </ul>
      {page !== null && (trail.value.length > 0 || page.next !== null) && (
        <div class="pager">
          <button
            type="button"
            disabled={trail.value.length === 0}
            onClick={() => trail.value = trail.value.slice(0, -1)}
          >
            Earlier
          </button>
          <span class="quiet">{players.length} of {formatNumber(page.found)}</span>
          <button
            type="button"
            disabled={stale || page.next === null}
            onClick={() => trail.value = [...trail.value, page.next!]}
          >
            Later
          </button>
        </div>
      )}
      {footer?.(people, moderation)}
      <TaskStatus task={task} />
    </>
  );
}
