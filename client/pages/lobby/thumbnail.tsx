import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Style } from "../../../shared/engine/style.ts";
import type { ArenaSummary, Thumbnail as Sketch } from "../../../shared/protocol/api.ts";
import { arenaPath, call } from "../../api/api.ts";
import { usePolling } from "../../api/polling.ts";
import { css } from "../../render/theme/palette.ts";

const POLL_MS = 2500;
/** More than this are drawn small, or they would cover the sketch. */
const FEW_PREDATORS = 40;

/** A sketch of an arena. It is fetched only while on screen, and only once while nothing moves. */
export function Thumbnail({ arena, style }: { arena: ArenaSummary; style?: Style }): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const onScreen = useSignal(false);
  const sketch = useSignal<Sketch | null>(null);
  const sketched = useRef<string | null>(null);
  useEffect(() => {
    const observer = new IntersectionObserver((seen) =>
      onScreen.value = seen.at(-1)!.isIntersecting
    );
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, []);

  const moment = arena.asleep || arena.paused ? `${arena.model} ${arena.tick}` : null;
  async function fetchSketch(): Promise<void> {
    if (!onScreen.value || (moment !== null && moment === sketched.current)) return;
    const reply = await call<Sketch>(`${arenaPath(arena.id)}/thumbnail`);
    if (!reply.ok) return;
    sketch.value = reply.body;
    sketched.current = moment;
  }
  usePolling(fetchSketch, POLL_MS, [moment, onScreen.value]);

  return (
    <div ref={frame} class="thumbnail" style={style && { background: css(style.colours.floor) }}>
      {sketch.value !== null && style !== undefined && <Drawing sketch={sketch.value} {...style} />}
    </div>
  );
}

function Drawing({ sketch, colours }: { sketch: Sketch; colours: Style["colours"] }): VNode {
  const dots = (points: Sketch["prey"]) => points.map(([x, y]) => `M${x} ${y}h0`).join("");
  return (
    <svg viewBox={`0 0 ${sketch.width} ${sketch.height}`} aria-hidden="true">
      <g fill={css(colours.obstacle)}>
        {sketch.obstacles.map(([x, y, radius], at) => <circle key={at} cx={x} cy={y} r={radius} />)}
      </g>
      <path class="prey" stroke={css(colours.prey)} d={dots(sketch.prey)} />
      <path
        class={sketch.predators.length > FEW_PREDATORS ? "predators many" : "predators"}
        stroke={css(colours.predator)}
        d={dots(sketch.predators)}
      />
    </svg>
  );
}
