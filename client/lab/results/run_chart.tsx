import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { clamp } from "../../../shared/engine/math.ts";
import type { Row } from "../../../shared/lab/findings.ts";
import { Icon } from "../../kit/icon.tsx";
import { Choice } from "../form/inputs.tsx";
import type { Plan, View } from "../plans/plan.ts";
import { stepFrom } from "./points.ts";
import { drawScatter } from "./scatter.ts";
import { useWidth } from "./use_width.ts";

/** How near a pointer must come to a dot, in pixels. Wide enough for a finger. */
const REACH = 28;
const KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"];

interface Props {
  plan: Plan;
  rows: readonly Row[];
  onWatch(row: Row): void;
}

/** Every run as a dot, which a click or the keyboard chooses. */
export function RunChart({ plan, rows: all, onWatch }: Props): VNode {
  const box = useRef<HTMLDivElement>(null);
  const sheet = useRef<HTMLDivElement>(null);
  const width = useWidth(box);
  const height = Math.round(clamp(width * 0.5, 260, 400));
  const chosenView = useSignal(plan.view);
  const chosen = useSignal<Row | null>(null);
  const view = chosenView.value;
  const rows = useMemo(
    () => plan.along(all, view.x).filter((row) => typeof row[view.y] === "number"),
    [all, view],
  );
  const scatter = useMemo(
    () =>
      width > 0 && rows.length > 0
        ? drawScatter(rows, view, plan.sampling, { width, height, xSpan: plan.spanOf(view.x) })
        : null,
    [rows, width],
  );
  useLayoutEffect(() => sheet.current!.replaceChildren(...scatter?.nodes ?? []), [scatter]);

  function nearest({ clientX, clientY }: MouseEvent): Row | null {
    const { left, top } = box.current!.getBoundingClientRect();
    let [found, least]: [Row | null, number] = [null, REACH];
    for (const row of scatter ? rows : []) {
      const [x, y] = scatter!.place(row);
      const distance = Math.hypot(left + x - clientX, top + y - clientY);
      if (distance < least) [found, least] = [row, distance];
    }
    return found;
  }
  function click(event: MouseEvent): void {
    const row = nearest(event);
    if (row !== null) onWatch(chosen.value = row);
  }
  function press(event: KeyboardEvent): void {
    if (rows.length === 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    if (KEYS.includes(event.key)) chosen.value = stepFrom(rows, view, chosen.value, event.key);
    else if (event.key === "Enter" || event.key === " ") onWatch(chosen.value ??= rows.at(-1)!);
    else return;
    event.preventDefault();
  }
  function show(change: Partial<View>): void {
    const next = { ...view, ...change };
    chosenView.value = next.colour === next.x ? { ...next, colour: view.x } : next;
    chosen.value = null;
  }

  const row = chosen.value;
  const ring = row && scatter?.place(row);
  const { inputs, outputs, colourColumns } = plan;
  return (
    <>
      <div class="lab-axes">
        <Choice label="Show" value={view.y} options={outputs} onChange={(y) => show({ y })} />
        {inputs.length > 1 && (
          <Choice
            label="Against"
            value={view.x}
            options={inputs}
            onChange={(x) => show({ x })}
          />
        )}
        {colourColumns.some((name) => name !== view.x) && (
          <Choice
            label="Colour by"
            value={view.colour}
            options={[["", "Nothing"], ...colourColumns.filter((name) => name !== view.x)]}
            onChange={(colour) => show({ colour })}
          />
        )}
      </div>
      <small>{plan.model.metrics.find(({ name }) => name === view.y)?.help}</small>
      <div
        ref={box}
        class="lab-chart"
        style={{ height: `${height}px` }}
        role="application"
        tabIndex={0}
        aria-label={`Chart of ${view.y} against ${view.x}. Arrow keys choose a run, and Enter watches it.`}
        onPointerMove={(event) => chosen.value = nearest(event) ?? chosen.value}
        onClick={click}
        onKeyDown={press}
      >
        <div ref={sheet} />
        {ring && <span class="lab-ring" style={{ left: `${ring[0]}px`, top: `${ring[1]}px` }} />}
        {rows.length === 0 && (
          <p class="quiet">
            {all.length === 0
              ? "Waiting for the first results…"
              : `No run here has a value of ${view.y}.`}
          </p>
        )}
      </div>
      {!!scatter?.legend.length && (
        <p class="plot-legend">
          {view.colour}
          {scatter.legend.map(({ label, colour }) => (
            <span key={label}>
              <i style={{ background: colour }} /> {label}
            </span>
          ))}
        </p>
      )}
      <div class="row lab-chosen">
        <p role="status" class={row ? undefined : "quiet"}>
          {row
            ? plan.describe(row, view.y)
            : "Click any dot to watch that very run. Where runs share a value, their mean and its 95% interval are drawn too."}
        </p>
        <button
          type="button"
          disabled={rows.length === 0}
          onClick={() => onWatch(row ?? rows.at(-1)!)}
        >
          <Icon name="play" />
          Watch
        </button>
      </div>
    </>
  );
}
