import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import type { ReplayPlayer } from "./player.ts";
import type { ReplaySource, TimelineMark } from "./source.ts";

/** Marks are gathered into this many columns, so that any number of them is cheap to draw. */
const COLUMNS = 400;
/** The drawing is 24 high. Placements hang above the track, and captures below it. */
const ROWS = { predator: [1, 6], obstacle: [4, 3], break: [0, 24], capture: [17, 6] } as const;
/** How far each key moves, in seconds. */
const LEAPS: Readonly<Record<string, number>> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -Infinity,
  End: Infinity,
};

/** One path for the marks of a kind. The more captures in a column, the longer its stroke. */
function strokes(
  marks: readonly TimelineMark[],
  kind: TimelineMark["kind"],
  { from, to }: ReplaySource,
): string {
  const counts = new Map<number, number>();
  for (const mark of marks) {
    if (mark.kind !== kind) continue;
    const column = Math.round((COLUMNS * (mark.position - from)) / Math.max(1, to - from));
    counts.set(column, (counts.get(column) ?? 0) + (mark.count ?? 1));
  }
  const most = Math.max(...counts.values());
  const [top, length] = ROWS[kind];
  return [...counts].map(([column, count]) => {
    const share = kind === "capture" ? 0.3 + (0.7 * count) / most : 1;
    return `M${column} ${top}v${(length * share).toFixed(1)}`;
  }).join("");
}

interface Props {
  readonly replay: ReplayPlayer;
  readonly marks: readonly TimelineMark[];
  /** The position in words, for screen readers. */
  readonly spoken: string;
}

/** A slider over a whole source, with its marks. */
export function Timeline({ replay, marks, spoken }: Props): VNode {
  const { source } = replay;
  const position = replay.position.value;
  const drawing = useMemo(
    () => (
      <svg viewBox={`0 0 ${COLUMNS} 24`} preserveAspectRatio="none" aria-hidden="true">
        {(["break", "capture", "predator", "obstacle"] as const).map((kind) => (
          <path key={kind} class={kind} d={strokes(marks, kind, source)} />
        ))}
      </svg>
    ),
    [marks, source],
  );

  function leap(event: KeyboardEvent): void {
    const seconds = LEAPS[event.key];
    if (seconds === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const fine = event.shiftKey && Math.abs(seconds) === 1;
    if (fine) replay.playing.value = false;
    replay.seek(Math.round(replay.position.value) + seconds * (fine ? 1 : TICKS_PER_SECOND));
  }

  function hold(): void {
    replay.held = true;
    // Wherever the pointer is let go.
    const done = new AbortController();
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => {
        replay.held = false;
        done.abort();
      }, { signal: done.signal });
    }
  }

  const share = (position - source.from) / Math.max(1, source.to - source.from);
  return (
    <div class="timeline" style={{ "--played": `${100 * share}%` }}>
      {drawing}
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={spoken}
        min={Math.floor(source.from)}
        max={Math.ceil(source.to)}
        value={Math.round(position)}
        onInput={({ currentTarget }) => replay.seek(currentTarget.valueAsNumber)}
        onKeyDown={leap}
        onPointerDown={hold}
      />
    </div>
  );
}
