import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import { arenaPath } from "../api/api.ts";
import { counted } from "../kit/format.ts";
import { Icon } from "../kit/icon.tsx";
import type { Page } from "../play/page.ts";
import { isLarge } from "../render/renderer.ts";
import { ForkButton } from "./fork.tsx";
import { handleSpace, PlayButton, SpeedChoice } from "./playback_controls.tsx";
import type { ReplayPlayer } from "./player.ts";
import { Rewinder } from "./rewinder.ts";
import type { TimelineMark } from "./source.ts";
import { Timeline } from "./timeline.tsx";

/** Full screen that ends this soon after a click in the top bar was ended by its button. */
const CLICK_MS = 2000;
const EARLIER_WORLD = "That moment is from before the arena was reset or restarted. " +
  "Choose one after the last dashed line on the timeline.";

/** The button that rewinds the arena, and the controls that take its place meanwhile. */
export function Rewind({ page }: { page: Page }): VNode {
  const rewinder = useMemo(() => new Rewinder(page), [page]);
  const root = useRef<HTMLDivElement>(null);
  const past = rewinder.past.value;
  // The control that had the focus is about to go, so the focus is handed on.
  const focused = root.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (!focused) return;
    root.current!.querySelector<HTMLElement>(past ? "input" : "button")!.focus();
  }, [past]);

  return (
    <div ref={root} class={past ? "rewind open" : "rewind"}>
      {past ? <Controls page={page} {...past} onLive={() => rewinder.goLive()} /> : (
        <button
          type="button"
          class="round"
          aria-label="Rewind"
          title="Rewind the last minute"
          disabled={!rewinder.ready.value}
          onClick={() => rewinder.rewind()}
        >
          <Icon name="rewind" />
        </button>
      )}
    </div>
  );
}

interface Props {
  readonly page: Page;
  readonly replay: ReplayPlayer;
  readonly marks: readonly TimelineMark[];
  onLive(): void;
}

/** Lets Esc go live wherever the focus is, and Space pause. Returns a function that stops it. */
function listenWhileRewound(replay: ReplayPlayer, goLive: () => void): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  let clickedOutside = -Infinity;
  addEventListener("keydown", (event) => {
    if (document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") goLive();
    else if (!(event.target as Element).closest("aside")) handleSpace(replay, event);
  }, options);
  // In full screen the browser keeps Esc for itself, and the page sees only what it did.
  addEventListener("click", ({ target, timeStamp }) => {
    if (!(target as Element).closest("main")) clickedOutside = timeStamp;
  }, options);
  addEventListener("fullscreenchange", ({ timeStamp }) => {
    if (!document.fullscreenElement && timeStamp - clickedOutside > CLICK_MS) goLive();
  }, options);
  return () => listening.abort();
}

function Controls({ page: { state, host }, replay, marks, onLive }: Props): VNode {
  const arena = state.arena.value;
  const seconds =
    useComputed(() => Math.ceil((replay.source.to - replay.position.value) / TICKS_PER_SECOND))
      .value;
  useLayoutEffect(() => listenWhileRewound(replay, onLive), [replay]);

  return (
    <div class="playback-bar" role="group" aria-label="Rewind">
      <p class="not-live" role="status">
        <b>Not live</b>
        {arena !== null && isLarge(arena) && <span>Only what was on your screen was kept.</span>}
      </p>
      <Timeline replay={replay} marks={marks} spoken={`${counted(seconds, "second")} back`} />
      <PlayButton replay={replay} />
      <span class="replay-time">{seconds > 0 && "−"}{seconds} s</span>
      <SpeedChoice replay={replay} />
      {host.active.value && (
        <ForkButton
          replay={replay}
          source={arenaPath(state.id)}
          onReplaced={onLive}
          obstacle={() => replay.moment?.epoch === arena?.epoch ? null : EARLIER_WORLD}
        />
      )}
      <button type="button" class="primary" onClick={onLive}>Back to live</button>
    </div>
  );
}
