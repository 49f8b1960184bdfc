import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { defaultParams, type Params, type ParamSpec } from "../../shared/engine/params.ts";
import { Field } from "../kit/fields.tsx";
import { counted, spaced } from "../kit/format.ts";
import { TaskStatus, useTask } from "../kit/task.tsx";
import { arenaRef, mayRestart, restartArena } from "./arena_actions.ts";
import { withChanges } from "./presets.ts";
import type { ModelProps } from "./types.ts";

/** A control for each of the model's parameters. Those that are not live wait for a restart. */
export function ParametersSection(
  { page: { state, host }, arena, model, except = [] }: ModelProps & { except?: string[] },
): VNode {
  const task = useTask();
  const draft = useSignal<Params>({});
  const specs = Object.entries(model.params);
  const live = specs.filter(([, spec]) => spec.live);
  const fixed = specs.filter(([, spec]) => !spec.live);
  const pick = (some: typeof specs, from: Params) =>
    Object.fromEntries(some.map(([name]) => [name, from[name]]));
  const defaults = pick(live, defaultParams(model.params, pick(fixed, arena.params)));
  const planned = withChanges(model.params, arena.params, draft.value);
  const waiting = fixed.filter(([name]) => planned[name] !== arena.params[name]).length;

  const fields = (some: typeof specs, values: Params, change: (params: Params) => unknown) => {
    const usual = defaultParams(model.params, values);
    return some.filter(([name]) => !except.includes(name)).map(([name, spec]) => (
      <Field
        key={name}
        label={spaced(name)}
        spec={{ ...spec, default: usual[name] } as ParamSpec}
        value={values[name]}
        onChange={(value) => change({ [name]: value })}
      />
    ));
  };

  async function restart(): Promise<void> {
    if (!await mayRestart(arenaRef(state), "Restart with these values?", "Restart")) return;
    const world = { model: model.id, params: planned, seed: arena.seed };
    if (await restartArena(task, state.id, world)) draft.value = {};
  }

  return (
    <>
      {state.cup.view.value?.twist?.kind === "model" && (
        <p class="note">
          The vote brought this model for one round. What you change here ends with it.
        </p>
      )}
      <div class="heading">
        <h3>At once</h3>
        <button type="button" class="plain" onClick={() => host.edit({ params: defaults })}>
          Reset all to their defaults
        </button>
      </div>
      {fields(live, arena.params, (params) => host.edit({ params }))}
      <h3>With a restart</h3>
      {fields(fixed, planned, (params) => draft.value = { ...draft.value, ...params })}
      {waiting > 0 && (
        <div class="pending stack">
          <TaskStatus task={task} />
          <div class="buttons">
            <button type="button" class="primary" onClick={restart}>
              Restart with {counted(waiting, "change")}
            </button>
            <button type="button" onClick={() => draft.value = {}}>Discard</button>
          </div>
        </div>
      )}
    </>
  );
}
