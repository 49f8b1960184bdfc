import type { ComponentChildren, VNode } from "preact";
import { MEASURES, type MeasureSpec } from "../../shared/measures/list.ts";
import { More } from "../kit/controls.tsx";
import { Facts } from "../replay/recording_panel.tsx";
import { figure, TrackCharts } from "./charts.tsx";
import { CHARTED } from "./messages.ts";
import { ModelSection, SlidersSection, UnitsSection } from "./model_section.tsx";
import { withoutFlags } from "./reading_dialog.tsx";
import type { TracksSession } from "./session.ts";

const MAIN = MEASURES.filter(({ name }) => CHARTED.includes(name));
const OTHERS = MEASURES.filter((spec) => !MAIN.includes(spec) && !spec.needsCaptures);

interface Props {
  readonly session: TracksSession;
  /** Asks how the files are to be read. */
  onSettings(): void;
  readonly children?: ComponentChildren;
}

/** The tracks' measures, the model beside them, and how the files were read. */
export function TracksPanel({ session, onSettings, children }: Props): VNode {
  const { tracks, comparison, reading } = session;
  const run = comparison.run.value;
  const unknown = [
    tracks.timeUnit === "frame" && "frame rate",
    (reading.unit ?? tracks.lengthUnit) === null && "unit of length",
  ].filter(Boolean);
  const end = tracks.times.at(-1)!;
  return (
    <aside class="panel" aria-label="Measures and details" tabIndex={0}>
      {comparison.shown.value && <ModelSection session={session} />}
      <section>
        <Measures session={session} />
        {unknown.length > 0 && (
          <div class="heading">
            <small>The file gives no {unknown.join(" and no ")}.</small>
            <button type="button" class="small" onClick={onSettings}>
              Set {unknown.length > 1 ? "them" : "it"}
            </button>
          </div>
        )}
      </section>
      {run !== null && <SlidersSection session={session} run={run} />}
      <section>
        <div class="heading">
          <h2>Over time</h2>
          <span class="quiet">up to {session.timeText(end)}</span>
        </div>
        <TrackCharts session={session} />
      </section>
      {run !== null && <UnitsSection session={session} run={run} />}
      <section>
        <h2>These tracks</h2>
        <Facts
          facts={[
            ["Read as", `${tracks.layout}, ${tracks.dimensions}-D`],
            ["Animals", tracks.animals.toLocaleString("en")],
            ["Frames", tracks.frames.toLocaleString("en")],
            ["Missing positions", `${figure(100 * tracks.missing)}%`],
          ]}
        />
        {tracks.notes.map((note) => <p key={note} class="quiet">{withoutFlags(note)}</p>)}
        <p class="quiet">They stay on this device.</p>
        <div class="buttons">
          <button type="button" onClick={onSettings}>Units and columns</button>
          {children}
        </div>
      </section>
    </aside>
  );
}

function Measures({ session }: { session: TracksSession }): VNode {
  const { comparison } = session;
  const { measured } = session.tracks;
  const run = comparison.run.value;
  const table = (specs: readonly MeasureSpec[]) => (
    <table class="tracks-means" aria-busy={comparison.busy.value}>
      <thead>
        <tr>
          <th scope="col">Measure</th>
          <th scope="col" class="animals">Animals</th>
          {run !== null && <th scope="col" class="model">Model</th>}
        </tr>
      </thead>
      <tbody>
        {specs.map((spec) => (
          <tr key={spec.name} title={spec.help}>
            <th scope="row">
              {spec.label} <small>{session.unitOf(spec)}</small>
            </th>
            <td>{figure((run?.animalMeans ?? measured.means)[spec.name])}</td>
            {run !== null && <td>{figure(run.means[spec.name])}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
  return (
    <>
      <div class="heading">
        <h2>Means</h2>
        <span class="quiet">
          {run === null
            ? "over all frames"
            : `${session.timeText(run.from)} to ${session.timeText(run.to)}`}
        </span>
      </div>
      {table(MAIN)}
      {run !== null && comparison.choice.value.conversion.step === undefined && (
        <small>
          The model's units were set from speed and spacing, so a match there says little.
        </small>
      )}
      <More title="More measures">{table(OTHERS)}</More>
    </>
  );
}
