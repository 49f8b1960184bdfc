import type { VNode } from "preact";
import { backend, SCRATCH_ARENA } from "../../api/backend.ts";
import { ordinal } from "../../kit/format.ts";
import type { ArenaState, JoinBlock } from "../arena_state.ts";
import type { Page } from "../page.ts";

/** For each block, its message and the label of the button that asks to play again. */
const JOIN_BLOCKS: Readonly<Record<JoinBlock, readonly [string, string | null]>> = {
  kicked: ["The host has taken you out of the game.", "Join again"],
  banned: ["The host has banned you from playing here.", "Try again"],
  door_closed: ["The host has closed the door to new players.", null],
  players_full: ["Every seat in this arena is taken.", "Try again"],
  replaced: ["Your player has moved to another tab.", "Play here"],
};

/** What the page has to say about the connection and the arena. */
export function Banners({ page }: { page: Page }): VNode {
  const { state, play } = page;
  const live = state.status.value === "live";
  const slowdown = state.slowdown.value;
  const arena = state.arena.value;
  const speed = arena?.settings.speed ?? 1;
  const result = arena?.round?.result;
  return (
    <>
      <div class="banners">
        <div role="status">
          <Connection state={state} />
          {(live || state.outage.cause.value === "unseated") && <JoinBlocked state={state} />}
          <Queue state={state} />
          {live && state.arena.value?.paused && <p class="banner">Paused</p>}
          {live && result && <p class="banner result">{result}</p>}
        </div>
        {live && speed !== 1 && <p class="banner small">The host has set the speed to {speed}×.</p>}
        {live && slowdown !== null && (
          <p class="banner small">
            {backend.link ? "This device" : "The server"} is overloaded: running at{" "}
            {slowdown}% speed.
          </p>
        )}
        {live && state.stride.value > 1 && (
          <p class="banner small">
            Showing 1 in{" "}
            {state.stride.value}.{arena?.space.depth === 0 && " Zoom in to see them all."}
          </p>
        )}
      </div>
      <p class="unseen" role="status">{play.outcome.value}</p>
    </>
  );
}

/** The state of the connection, unless all is well. */
export function Connection({ state }: { state: ArenaState }): VNode | null {
  const { cause, reset, placeKept } = state.outage;
  // A lesson's steps start new worlds all the time.
  if (reset.value && state.id !== SCRATCH_ARENA && state.lesson.value === null) {
    // In a cup it is usually the vote's doing.
    const inCup = state.cup.view.value !== null;
    return (
      <p class="banner">{inCup ? "A new world begins." : "The host has restarted the arena."}</p>
    );
  }
  switch (state.status.value) {
    case "connecting":
      return <p class="banner small">Connecting…</p>;
    case "reconnecting":
      if (cause.value !== "lost") return null;
      return (
        <p class="banner trouble">
          {state.arena.value === null ? "Cannot reach the arena." : "Connection lost."}{" "}
          Reconnecting…{placeKept.value && " Your place is kept."}
          <button type="button" onClick={() => state.client.retryNow()}>Try now</button>
        </p>
      );
    case "outdated":
      return (
        <p class="banner trouble">
          The server runs another version. Reload the page to carry on.
          <button type="button" onClick={() => location.reload()}>Reload</button>
        </p>
      );
    default:
      return null;
  }
}

/** The viewer's place in the queue for a seat, and why they are in it. */
function Queue({ state }: { state: ArenaState }): VNode | null {
  const place = state.queuePlace.value;
  if (place === null) return null;
  const why = state.rotated.value
    ? "Your seat has gone to someone who was waiting, and your total is kept."
    : "Every seat is taken.";
  return (
    <p class="banner barrier queue">
      {why} You are {place === 1 ? "next" : ordinal(place)} in the queue.
    </p>
  );
}

/** Why the viewer only watches, for as long as that is so. */
function JoinBlocked({ state }: { state: ArenaState }): VNode | null {
  if (state.joinBlock.value === null) return null;
  const [text, way] = JOIN_BLOCKS[state.joinBlock.value];
  const join = () => {
    state.joinBlock.value = null;
    state.client.join();
  };
  return (
    <p class="banner trouble">
      {text} You can still watch.
      {way !== null && <button type="button" onClick={join}>{way}</button>}
    </p>
  );
}
