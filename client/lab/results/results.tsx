import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { spreadsheetText } from "../../../shared/csv/write.ts";
import type { Row } from "../../../shared/lab/findings.ts";
import { modelOf } from "../../../shared/models/registry.ts";
import { writeLink } from "../../../shared/scenario/link.ts";
import { readScenario } from "../../../shared/scenario/read.ts";
import type { Scenario } from "../../../shared/scenario/scenario.ts";
import { formatDuration } from "../../../shared/text/duration.ts";
import { MODEL_FILE_NAME } from "../../../shared/text/model_text.ts";
import { STATIC_SITE } from "../../api/backend.ts";
import { isHost } from "../../api/host_rights.ts";
import { siteLink } from "../../api/route.ts";
import { CopyField } from "../../kit/copy_field.tsx";
import { download } from "../../kit/download.ts";
import { counted } from "../../kit/format.ts";
import { Icon } from "../../kit/icon.tsx";
import { commandOf, fitsAddress, fragmentOf, ROWS_FILE, valueOf } from "../design.ts";
import { ReleaseDialog } from "../release_dialog.tsx";
import type { Experiment } from "../running/experiment.ts";
import { WatchDialog } from "../watch/watch_dialog.tsx";
import { Analysis } from "./analysis.tsx";
import { RunChart } from "./run_chart.tsx";

interface Props {
  experiment: Experiment;
}

/** An experiment's progress, its plots and its data. */
export function Results({ experiment, focus }: Props & { focus: boolean }): VNode {
  const { plan } = experiment;
  const preview = experiment.preview.value;
  const watched = useSignal<Row | null>(null);
  const watch = (dot: Row) => watched.value = plan.rowOf(dot, experiment.rows.value) ?? null;
  const title = useRef<HTMLHeadingElement>(null);
  // On a phone the results start below the form.
  useEffect(() => {
    if (!focus) return;
    title.current!.focus({ preventScroll: true });
    title.current!.parentElement!.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    <>
      <section class="lab-card">
        <h2 ref={title} tabIndex={-1}>{preview?.title ?? plan.model.title}</h2>
        <ProgressBar experiment={experiment} />
        <Storage experiment={experiment} />
        <RunChart plan={plan} rows={experiment.rows.value} onWatch={watch} />
        <Failures experiment={experiment} />
        {preview?.cautions.map((caution, at) => <p key={at} class="warning">{caution}</p>)}
      </section>
      {preview?.best !== undefined && <Fittest experiment={experiment} best={preview.best} />}
      {!!preview?.sections.length && (
        <Analysis sections={preview.sections} plan={plan} onWatch={watch} />
      )}
      <Downloads experiment={experiment} />
      {watched.value !== null && (
        <WatchDialog
          model={plan.model}
          run={plan.watch(watched.value)}
          onClose={() => watched.value = null}
        />
      )}
    </>
  );
}

function ProgressBar({ experiment }: Props): VNode {
  const state = experiment.state.value;
  const { done, reused } = experiment.progress.value;
  const { tasks } = experiment.plan.job;
  const left = experiment.secondsLeft;
  const count = `${done.toLocaleString("en")} of ${counted(tasks, "run")}`;
  const how = reused > 0
    ? `, ${reused.toLocaleString("en")} of them from stored results`
    : ` in ${formatDuration(experiment.seconds)}`;
  const running = state === "running";
  return (
    <div class="lab-pace">
      <progress max={tasks} value={done} aria-label="Runs done" />
      <p>
        {running && `${count}${left === null ? "" : `, about ${formatDuration(left)} left`}`}
        <span role="status">
          {state === "opening" && "Reading its stored runs."}
          {state === "done" && `Done: ${counted(tasks, "run")}${how}.`}
          {(state === "stopped" || state === "broken") && `Stopped at ${count}. `}
          <span class="problem">{experiment.problem}</span>
        </span>
      </p>
      {(running || state === "stopped") && (
        <button
          type="button"
          onClick={() => running ? experiment.stop() : experiment.resume()}
        >
          <Icon name={running ? "pause" : "play"} />
          {running ? "Stop" : "Continue"}
        </button>
      )}
    </div>
  );
}

/** Tells of stored runs that are not used, and of new ones that are not stored. */
function Storage({ experiment }: Props): VNode {
  const outdated = experiment.outdated.value;
  const storageProblem = experiment.preview.value?.storageProblem;
  return (
    <>
      {outdated > 0 && (
        <p class="warning">
          This device had {counted(outdated, "run")}{" "}
          from other code: the model or the engine has changed since, so the numbers may differ.
          Such runs are computed again.
        </p>
      )}
      {!!storageProblem && (
        <p class="warning">
          New runs are not kept on this device, since{" "}
          {storageProblem}. Download the data before you leave.
        </p>
      )}
    </>
  );
}

function Failures({ experiment }: Props): VNode | null {
  const failures = experiment.preview.value?.failures ?? [];
  if (failures.length === 0) return null;
  const { failed } = experiment.progress.peek();
  return (
    <details class="warning">
      <summary>Left out: {counted(failed, "run")} that failed</summary>
      <ul class="stack">
        {failures.map(({ input, error }, at) => (
          <li key={at}>
            {error} <small>{JSON.stringify(input)}</small>
          </li>
        ))}
      </ul>
    </details>
  );
}

function Fittest({ experiment, best }: Props & { best: string }): VNode {
  const releasing = useSignal<Scenario | null>(null);
  const genesOf = ({ params }: Scenario) =>
    Object.fromEntries(experiment.plan.genes.map((name) => [name, params[name]]));
  const scenario = readScenario(best);
  return (
    <section class="lab-card">
      <h2>The fittest of the latest generation</h2>
      <p class="buttons">
        {Object.entries(genesOf(scenario)).map(([name, value]) => (
          <span key={name} class="tag">{name} {Number(Number(value).toPrecision(3))}</span>
        ))}
      </p>
      <div class="buttons">
        {isHost.value && (
          <button
            type="button"
            class="primary"
            onClick={() => releasing.value = scenario}
          >
            Release into an arena
          </button>
        )}
        <a
          class={STATIC_SITE ? "button primary" : "button"}
          href={siteLink(writeLink(scenario, modelOf(scenario).info.params))}
          target={STATIC_SITE ? undefined : "_blank"}
        >
          {STATIC_SITE ? "Release into an arena" : "Hunt them on your own"}
        </a>
        <button type="button" onClick={() => experiment.save("best.json")}>
          <Icon name="download" />
          Download as a scenario
        </button>
      </div>
      {!isHost.value && !STATIC_SITE && (
        <small>A host can start an arena from that file, for players to hunt.</small>
      )}
      {releasing.value !== null && (
        <ReleaseDialog
          scenario={releasing.value}
          genes={genesOf(releasing.value)}
          onClose={() => releasing.value = null}
        />
      )}
    </section>
  );
}

function Downloads({ experiment }: Props): VNode {
  const { design } = experiment;
  const preview = experiment.preview.value;
  const rows = valueOf(design, "rows");
  const file = (name: string, save: () => void) => (
    <button key={name} type="button" onClick={save}>
      <Icon name="download" />
      {name}
    </button>
  );
  return (
    <section class="lab-card">
      <h2>Take it with you</h2>
      <p class="quiet">{preview?.summary}</p>
      <div class="buttons">
        {preview?.files.filter((name) => name.endsWith(".csv") || name === MODEL_FILE_NAME)
          .map((name) => file(name, () => experiment.save(name)))}
        {rows !== undefined &&
          file(ROWS_FILE, () => download(ROWS_FILE, new Blob([spreadsheetText(rows)])))}
        {experiment.state.value !== "done" && <small>They hold the runs so far.</small>}
      </div>
      <h3>This command writes the same data, and a report</h3>
      <CopyField label="Command" text={commandOf(design)} />
      {fitsAddress(design)
        ? (
          <>
            <h3>This link opens the same design</h3>
            <CopyField
              label="Link to the design"
              text={new URL(fragmentOf(design), location.href).href}
            />
          </>
        )
        : <p class="quiet">This design is too long for a link. Share its files instead.</p>}
    </section>
  );
}
