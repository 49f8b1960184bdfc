import type { VNode } from "preact";
import { IconButton } from "../kit/icon.tsx";
import type { ReplayPlayer } from "./player.ts";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];

/** Plays and pauses. */
export function PlayButton({ replay }: { replay: ReplayPlayer }): VNode {
  const toggle = () => replay.toggle();
  return replay.playing.value
    ? <IconButton icon="pause" label="Pause" onClick={toggle} />
    : <IconButton icon="play" label="Play" onClick={toggle} />;
}

/** Chooses how fast a replay plays. */
export function SpeedChoice({ replay }: { replay: ReplayPlayer }): VNode {
  return (
    <select
      class="replay-speed"
      aria-label="Playback speed"
      title="Playback speed"
      value={replay.speed.value}
      onChange={({ currentTarget }) => replay.speed.value = Number(currentTarget.value)}
    >
      {SPEEDS.map((speed) => <option key={speed} value={speed}>{speed}×</option>)}
    </select>
  );
}

/** Lets the space bar play and pause, wherever it does not already work a control. */
export function handleSpace(replay: ReplayPlayer, event: KeyboardEvent): void {
  if (event.key !== " " || event.ctrlKey || event.metaKey || event.altKey) return;
  if ((event.target as Element).closest("button, select, a, summary, dialog")) return;
  event.preventDefault();
  if (!event.repeat) replay.toggle();
}
