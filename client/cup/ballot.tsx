import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Ballot } from "../../shared/protocol/cup.ts";
import { counted, formatNumber } from "../kit/format.ts";
import { KINDS } from "./words.ts";

/** A ballot appears under fingers that are still playing, so it takes no tap at first. */
const GUARD_MS = 600;
/** Where a digit is not a vote. */
const TYPING = "input, select, textarea, dialog";

function Option({ ballot, option }: { ballot: Ballot; option: number }): VNode {
  const { kind, title, help } = ballot.options[option];
  const votes = ballot.votes[option];
  const total = ballot.votes.reduce((sum, count) => sum + count, 0);
  return (
    <>
      <span class="share" style={{ scale: `${votes / Math.max(1, total)} 1` }} />
      <span class="key" aria-hidden="true">{option + 1}</span>
      <span class="title">
        <b>{title}</b> {kind !== "rule" && <span class="kind">{KINDS[kind]}</span>}
      </span>{" "}
      <small>{help}</small>
      <b class="votes" aria-hidden="true" translate={false}>{formatNumber(votes)}</b>
      <span class="unseen">{counted(votes, "vote")}</span>
    </>
  );
}

function classOf({ winner }: Ballot, option: number): string {
  return winner === null ? "twist" : winner === option ? "twist winner" : "twist loser";
}

/** A ballot's options with their votes and its winner, to be looked at only. */
export function Tally({ ballot }: { ballot: Ballot }): VNode {
  return (
    <ol class="ballot" aria-label="Votes">
      {ballot.options.map((_, option) => (
        <li key={option} class={classOf(ballot, option)}>
          <Option ballot={ballot} option={option} />
        </li>
      ))}
    </ol>
  );
}

interface Props {
  readonly ballot: Ballot;
  readonly chosen: number | null;
  readonly open: boolean;
  onVote(option: number): void;
}

/** The same as buttons. While it is open the number keys vote too, wherever the focus is. */
export function BallotForm({ ballot, chosen, open, onVote }: Props): VNode {
  const guarded = useSignal(true);
  useEffect(() => {
    const timer = setTimeout(() => guarded.value = false, GUARD_MS);
    return () => clearTimeout(timer);
  }, []);
  useEffect(() => {
    if (!open) return;
    function press(event: KeyboardEvent): void {
      const option = Number(event.key) - 1;
      if (event.ctrlKey || event.metaKey || event.altKey || !(option in ballot.options)) return;
      if ((event.target as Element).closest(TYPING)) return;
      event.stopPropagation();
      if (!event.repeat) onVote(option);
    }
    addEventListener("keydown", press, { capture: true });
    return () => removeEventListener("keydown", press, { capture: true });
  }, [open]);
  // A disabled button would lose the focus.
  const inert = guarded.value || !open;
  return (
    <div class="ballot" role="group" aria-label="The next twist">
      {ballot.options.map((_, option) => (
        <button
          key={option}
          type="button"
          class={classOf(ballot, option)}
          aria-pressed={option === chosen}
          aria-disabled={inert}
          aria-keyshortcuts={String(option + 1)}
          onClick={() => inert || onVote(option)}
        >
          <Option ballot={ballot} option={option} />
        </button>
      ))}
    </div>
  );
}
