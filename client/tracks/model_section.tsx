import type { VNode } from "preact";
import { More } from "../kit/controls.tsx";
import { Field } from "../kit/fields.tsx";
import { counted, spaced } from "../kit/format.ts";
import { mainControls } from "../play/main_controls.ts";
import { figure } from "./charts.tsx";
import type { Conversion, ModelRun } from "./messages.ts";
import { ModelPicker } from "./model_picker.tsx";
import type { TracksSession } from "./session.ts";

/** The choice of the model that runs beside the tracks. */
export function ModelSection({ session }: { session: TracksSession }): VNode {
  const { comparison } = session;
  return (
    <section>
      <h2 class="unseen">The model beside the animals</h2>
      <ModelPicker comparison={comparison} />
      <div class="buttons">
        <button type="button" class="small" onClick={() => session.compareFrom(session.frame)}>
          Start from this frame
        </button>
        <button
          type="button"
          class="small"
          title="The same start, with another seed"
          onClick={() => comparison.change({ seed: comparison.choice.value.seed + 1 })}
        >
          New seed
        </button>
      </div>
    </section>
  );
}

/** The model's main sliders, and behind a line the rest. */
export function SlidersSection({ session, run }: { session: TracksSession; run: ModelRun }): VNode {
  const { comparison } = session;
  const { params } = comparison.choice.value;
  const { info, standing: { arena } } = run;
  const main = mainControls(info);
  const others = Object.keys(info.params)
    .filter((name) => info.params[name].live && !main.has(name) && name !== "prey");
  const slider = (name: string, label: string) => (
    <Field
      key={`${info.id} ${name}`}
      label={label}
      spec={info.params[name]}
      value={params[name] ?? arena.params[name]}
      onChange={(value) =>
        comparison.change({ params: { ...comparison.choice.value.params, [name]: value } })}
    />
  );
  return (
    <section class="tracks-rules" inert={info.id !== comparison.info.value.id}>
      <h2>The model's rules</h2>
      {[...main].map(([name, label]) => slider(name, label))}
      <More title="All its parameters">{others.map((name) => slider(name, spaced(name)))}</More>
      <p class="quiet note">No predators are added here, so rules about them have no effect.</p>
    </section>
  );
}

/** What the model's lengths and steps are in the tracks' units. */
export function UnitsSection({ session, run }: { session: TracksSession; run: ModelRun }): VNode {
  const { comparison } = session;
  const { conversion } = comparison.choice.value;
  const { info, standing: { arena } } = run;
  const unit = (name: keyof Conversion, label: string) => (
    <label class="labelled">
      {label}
      <input
        type="number"
        min={1e-9}
        max={1e9}
        step="any"
        placeholder={figure(run.conversion[name])}
        defaultValue={conversion[name]}
        onChange={({ currentTarget: box }) =>
          box.reportValidity() &&
          comparison.change({
            conversion: { ...conversion, [name]: box.valueAsNumber || undefined },
          })}
      />
    </label>
  );
  const { width, height, depth } = arena.space;
  const sides = [width, height, depth].filter((side) => side > 0)
    .map((side) => figure(side * run.conversion.length)).join(" × ");
  const lowered = run.conversion.length > 1.001 * (conversion.length ?? Infinity);
  return (
    <section>
      <h2>The model's units</h2>
      <div key={`${info.id} ${comparison.choice.value.preset}`} class="tracks-fields">
        {unit("length", `Length, in ${session.lengthUnit}`)}
        {unit("step", `Step, in ${session.tracks.timeUnit === "s" ? "seconds" : "frames"}`)}
      </div>
      {lowered && (
        <p class="warning">
          The animals do not fit this model's world at that length, so it is{" "}
          {figure(run.conversion.length)}.
        </p>
      )}
      <small>
        A model has no real size or speed. Unless you give them, its length puts the animals half
        its neighbourhood apart, and its step makes its usual speed their mean. It has{" "}
        {counted(run.agents, "agent")}, in a world of {sides} {session.lengthUnit}
        {arena.space.periodic && ", whose edges wrap"}.
      </small>
    </section>
  );
}
