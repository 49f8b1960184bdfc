import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { FileButton } from "../kit/file_button.tsx";
import { spaced } from "../kit/format.ts";
import type { Comparison } from "./comparison.ts";

/** Chooses among the models that have the tracks' dimensions, their presets, or a model file. */
export function ModelPicker({ comparison }: { comparison: Comparison }): VNode {
  const id = useId();
  const info = comparison.info.value;
  const file = comparison.file.value;
  const { preset = "" } = comparison.choice.value;
  const problem = comparison.problem.value;
  return (
    <>
      <div class="labelled">
        <label for={`${id}-model`}>Model</label>
        <div class="row">
          <select
            id={`${id}-model`}
            value={info.id}
            onChange={({ currentTarget }) => comparison.choose(currentTarget.value)}
          >
            {comparison.tracks.models.map(({ id, title }) => (
              <option key={id} value={id}>{title}</option>
            ))}
            {file !== null && <option value={file.info.id}>{file.name}</option>}
          </select>
          <FileButton onFile={(file) => comparison.openFile(file)}>Model file</FileButton>
        </div>
      </div>
      {Object.keys(info.presets).length > 0 && (
        <div class="row">
          <label for={`${id}-preset`}>Preset</label>
          <select
            id={`${id}-preset`}
            value={preset}
            onChange={({ currentTarget: { value } }) =>
              comparison.change({ preset: value || undefined, params: {}, conversion: {} })}
          >
            <option value="">None</option>
            {Object.keys(info.presets).map((name) => (
              <option key={name} value={name}>{spaced(name)}</option>
            ))}
          </select>
        </div>
      )}
      {problem !== "" && <p class="problem" role="alert">{problem}</p>}
    </>
  );
}
