import type { VNode } from "preact";
import { hasSimd, NO_SIMD } from "../../../shared/engine/kernel/support.ts";
import { hostTrouble, isHost } from "../../api/host_rights.ts";
import { HOME } from "../../api/route.ts";
import { Icon } from "../../kit/icon.tsx";
import { EXAMPLES } from "../../lab/examples.ts";
import { DesignForm } from "../../lab/form/design_form.tsx";
import { planFor } from "../../lab/plans/plan_for.ts";
import { Results } from "../../lab/results/results.tsx";
import type { Session } from "../../lab/session.ts";
import { StoredList } from "../../lab/stored_list.tsx";

/** The lab: examples, the design, the results of one experiment, and the stored ones. */
export function LabPage({ session }: { session: Session }): VNode {
  const experiment = session.experiment.value;
  return (
    <>
      <header class="bar">
        <a class="button round" href={HOME.link} aria-label={HOME.name} title={HOME.help}>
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
              onClick={() => session.run(design, planFor(design))}
            >
              <b>{title}</b>
              <small>{help}</small>
            </button>
          ))}
        </section>
        <DesignForm
          design={session.design.value}
          onChange={(design) => session.edit(design)}
          onRun={(design, plan) => session.run(design, plan)}
        />
        <div class={experiment ? "lab-results" : "lab-results empty"}>
          {experiment
            ? <Results key={experiment} experiment={experiment} focus={session.touched} />
            : (
              <p class="quiet">
                Choose an example, or run your own design. Each run becomes a dot here, and you can
                click any dot to watch it.
              </p>
            )}
        </div>
        <StoredList session={session} />
      </main>
    </>
  );
}
