import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { hasSimd, NO_SIMD } from "../../shared/engine/kernel/support.ts";
import { hostTrouble, isHost } from "../host/rights.ts";
import { Icon } from "../ui/components/icon.tsx";
import { type Design, designIn, fitsAddress, fragmentOf } from "./design.ts";
import { EXAMPLES } from "./examples.ts";
import { DesignForm } from "./form/design_form.tsx";
import { type Plan, planFor } from "./plans.ts";
import { Results } from "./results/results.tsx";
import { Experiment } from "./running/experiment.ts";

/** Safari refuses to change the address more than about three times a second. */
const ADDRESS_MS = 400;
/** Results that took longer than this are not thrown away without a question. */
const PRECIOUS_SECONDS = 60;

/** The lab: examples, the design, and the results of the latest experiment. */
export function LabPage(): VNode {
  const design = useSignal(designIn(location.hash) ?? EXAMPLES[0].design);
  const experiment = useSignal<Experiment | null>(null);
  const started = useRef(0);
  const timer = useRef<ReturnType<typeof setTimeout> | undefined>(undefined);
  const precious = () => (experiment.value?.seconds ?? 0) > PRECIOUS_SECONDS;

  useEffect(() => {
    addEventListener("hashchange", () => design.value = designIn(location.hash) ?? design.value);
    addEventListener("beforeunload", (event) => precious() && event.preventDefault());
  }, []);

  function edit(next: Design, wait = ADDRESS_MS): void {
    design.value = next;
    clearTimeout(timer.current);
    const address = fitsAddress(next) ? fragmentOf(next) : "#";
    timer.current = setTimeout(() => history.replaceState(null, "", address), wait);
  }
  function run(next: Design, plan: Plan): void {
    if (precious() && !confirm("Start a new experiment? The results on this page will be lost.")) {
      return;
    }
    edit(next, 0);
    experiment.value?.close();
    started.current++;
    experiment.value = new Experiment(next, plan);
  }

  return (
    <>
      <header class="bar">
        <a class="button round" href="./lobby" aria-label="Lobby" title="All arenas and recordings">
          <Icon name="home" />
        </a>
        <h1>Lab</h1>
        <p class="quiet">The arena's own engine, running on your device.</p>
        {isHost.value && <span class="tag">You are the host</span>}
      </header>
      <main>
        <section class="lab-examples" aria-label="Examples">
          {!hasSimd() && <p class="warning" role="alert">{NO_SIMD}</p>}
          {hostTrouble.value !== "" && <p class="warning" role="alert">{hostTrouble.value}</p>}
          {EXAMPLES.map(({ title, help, design }) => (
            <button
              key={title}
              type="button"
              onClick={() => run(design, planFor(design))}
            >
              <b>{title}</b>
              <small>{help}</small>
            </button>
          ))}
        </section>
        <DesignForm design={design.value} onChange={edit} onRun={run} />
        <div class={experiment.value ? "lab-results" : "lab-results empty"}>
          {experiment.value
            ? <Results key={started.current} experiment={experiment.value} />
            : (
              <p class="quiet">
                Choose an example, or run your own design. Each run becomes a dot here, and you can
                click any dot to watch it.
              </p>
            )}
        </div>
      </main>
    </>
  );
}
