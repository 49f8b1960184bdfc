import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Figure } from "../../../shared/lab/figure.ts";
import type { Row, Section, Table } from "../../../shared/lab/findings.ts";
import { formatCell } from "../../../shared/lab/report/format.ts";
import { plotFigure } from "../../../shared/lab/report/plot.ts";
import { Choice } from "../form/inputs.tsx";
import type { Plan } from "../plans/plan.ts";
import { useWidth } from "./use_width.ts";

/** A figure is redrawn after this many times its drawing time, so the page stays responsive. */
const REST_FACTOR = 8;

interface Watching {
  plan: Plan;
  onWatch(row: Row): void;
}

/** The report's own sections, one at a time. */
export function Analysis(
  { sections, ...rest }: Watching & { sections: readonly Section[] },
): VNode {
  const chosen = useSignal(rest.plan.section);
  const section = sections.find(({ heading }) => heading === chosen.value) ?? sections[0];
  return (
    <section class="lab-card">
      <div class="heading">
        <h2>Analysis</h2>
        <Choice
          label="Section"
          value={section.heading}
          options={sections.map(({ heading }) => heading)}
          onChange={(heading) => chosen.value = heading}
        />
      </div>
      {section.parts.map((part, at) => {
        const key = `${section.heading} ${at}`;
        if (typeof part === "string") return <p key={key}>{part}</p>;
        if ("listing" in part) return <pre key={key} class="lab-listing">{part.listing}</pre>;
        return "layers" in part
          ? <Drawn key={key} figure={part} {...rest} />
          : <Listed key={key} table={part} />;
      })}
    </section>
  );
}

function Drawn({ figure, plan, onWatch }: Watching & { figure: Figure }): VNode {
  const box = useRef<HTMLDivElement>(null);
  const restUntil = useRef(0);
  const width = useWidth(box);
  useEffect(() => void (restUntil.current = 0), [width]);
  useEffect(() => {
    if (width === 0) return;
    const timer = setTimeout(() => {
      const began = performance.now();
      box.current!.replaceChildren(plotFigure<HTMLElement>(figure, document, width, (dot, row) => {
        if (!plan.isRun(row)) return;
        dot.classList.add("lab-dot");
        dot.addEventListener("click", () => onWatch(row));
      }));
      restUntil.current = began + REST_FACTOR * (performance.now() - began);
    }, restUntil.current - performance.now());
    return () => clearTimeout(timer);
  }, [figure, width]);
  return (
    <figure>
      <div class="lab-paper">
        <div ref={box} />
      </div>
      <figcaption class="quiet">{figure.caption}</figcaption>
    </figure>
  );
}

function Listed({ table: { help, columns, rows } }: { table: Table }): VNode {
  return (
    <div class="lab-table" tabIndex={0} role="group" aria-label={help}>
      <table>
        <caption>{help}</caption>
        <thead>
          <tr>{columns.map((name) => <th key={name} scope="col">{name}</th>)}</tr>
        </thead>
        <tbody>
          {rows.map((row, at) => (
            <tr key={at}>{columns.map((name) => <td key={name}>{formatCell(row[name])}</td>)}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
