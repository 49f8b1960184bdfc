import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { models } from "../api/models.ts";
import { spaced } from "../kit/format.ts";
import { occasionsOf } from "./options.ts";

/** A model, and one of its presets or none. */
export interface WorldChoice {
  readonly model: string;
  readonly preset?: string;
}

/** Lists of the models and of the chosen one's presets, each with a line on what to expect. */
export function WorldPicker(
  { world, onChange }: { world: WorldChoice; onChange(world: WorldChoice): void },
): VNode {
  const id = useId();
  const model = models().find(({ id }) => id === world.model);
  if (model === undefined) return <p class="quiet">Looking up the models…</p>;
  const presets = [...occasionsOf(model), ...Object.entries(model.presets)];
  return (
    <>
      <div class="labelled">
        <label for={`${id}-model`}>Model</label>
        <select
          id={`${id}-model`}
          value={model.id}
          onChange={({ currentTarget }) => onChange({ model: currentTarget.value })}
        >
          {models().map(({ id, title }) => <option key={id} value={id}>{title}</option>)}
        </select>
        <small>{model.summary}</small>
      </div>
      <div class="labelled">
        <label for={`${id}-preset`}>Preset</label>
        <select
          id={`${id}-preset`}
          value={world.preset ?? ""}
          onChange={({ currentTarget }) =>
            onChange({ model: model.id, preset: currentTarget.value || undefined })}
        >
          <option value="">None</option>
          {presets.map(([name]) => <option key={name} value={name}>{spaced(name)}</option>)}
        </select>
        <small>
          {presets.find(([name]) => name === world.preset)?.[1].help ?? "The model's defaults."}
        </small>
      </div>
    </>
  );
}
