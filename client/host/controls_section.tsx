import type { VNode } from "preact";
import { defaultParams, type ParamSpec } from "../../shared/engine/params.ts";
import { More } from "../kit/controls.tsx";
import { Field } from "../kit/fields.tsx";
import { counted, spaced } from "../kit/format.ts";
import { mainControls } from "../play/main_controls.ts";
import { ParametersSection } from "./parameters_section.tsx";
import type { ModelProps } from "./types.ts";

/** The model's few main controls, with its other parameters folded away. */
export function ControlsSection(props: ModelProps): VNode {
  const { page: { host }, arena, model } = props;
  const main = mainControls(model);
  const usual = defaultParams(model.params, arena.params);
  const others = Object.keys(model.params).length - main.size;
  return (
    <>
      {[...main].map(([name, label]) => {
        const spec = model.params[name];
        // The docs, scenarios and the lab know it by its own name.
        const help = label === spaced(name) ? spec.help : `${spaced(name)}. ${spec.help}`;
        return (
          <Field
            key={`${arena.model} ${name}`}
            label={label}
            spec={{ ...spec, help, default: usual[name] } as ParamSpec}
            value={arena.params[name]}
            onChange={(value) => host.edit({ params: { [name]: value } })}
          />
        );
      })}
      {others > 0 && (
        <More title={counted(others, "more parameter")}>
          <ParametersSection
            key={`${arena.model} ${Object.keys(arena.params)}`}
            {...props}
            except={[...main.keys()]}
          />
        </More>
      )}
    </>
  );
}
