import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import type { RoundResult } from "../../shared/rules/game_info.ts";
import { browserStore } from "../api/storage.ts";
import type { Page } from "../play/page.ts";
import { PersonalBests } from "./personal_bests.ts";
import { tally } from "./phrases.ts";

const bests = new PersonalBests(browserStore);

/** The viewer's best in rounds like this one. With a result, it first enters their score in it. */
export function BestNote({ page, result }: { page: Page; result?: RoundResult }): VNode | null {
  const { model, seed, settings } = page.state.arena.value!;
  const { info, ownLine: { value: me } } = page.play.game;
  const { mode } = info.value!;
  const seconds = result ? (result.to - result.from) / TICKS_PER_SECOND : settings.roundSeconds;
  const round = result && `${page.state.id} ${seed} ${result.number} ${result.to}`;
  const best = useMemo(() => {
    if (me === undefined) return null;
    const category = { model, mode, seconds, unit: me.unit };
    return round && !me.satOut ? bests.enter(category, round, me.score) : bests.get(category);
  }, [model, mode, seconds, round, me?.unit, me?.score]);
  if (me === undefined || best === null) return null;
  if (best.round !== round) {
    return <p class="best quiet">Your best: {tally(best.score, me.unit)}</p>;
  }
  return (
    <p class="best new">
      {best.beaten > 0
        ? `A new personal best, up from ${best.beaten}!`
        : "Your first personal best!"}
    </p>
  );
}
