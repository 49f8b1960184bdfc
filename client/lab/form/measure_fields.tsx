import type { VNode } from "preact";
import { MEASURE_NAMES, MEASURES } from "../../../shared/measures/mod.ts";
import { Collapsible } from "../../kit/controls.tsx";
import { valuesOf } from "../design.ts";
import type { Editor } from "./editor.ts";
import { Entry } from "./inputs.tsx";

export function GroupDistance({ editor }: { editor: Editor }): VNode {
  return (
    <Entry
      label="Group distance"
      usual="4 × median spacing"
      help="For groups and risks: prey this near are in one group."
      {...editor.field("group-distance")}
    />
  );
}

/** The measures that a sweep takes besides the model's own metrics. */
export function MeasureFields({ editor }: { editor: Editor }): VNode {
  const asked = valuesOf(editor.design, "measure").flatMap((text) => text.split(","));
  const chosen = MEASURE_NAMES.filter((name) => asked.includes("all") || asked.includes(name));
  function choose(changed: string, on: boolean): void {
    const names = MEASURE_NAMES.filter((name) => name === changed ? on : chosen.includes(name));
    const measure = names.length === MEASURE_NAMES.length ? "all" : names.join(",");
    editor.change({ measure: measure || undefined });
  }
  const hint = chosen.length > 0 ? `${chosen.length} chosen` : "Milling, groups, risk";
  return (
    <Collapsible title="Measures" hint={hint}>
      {MEASURES.map(({ name, label, help }) => (
        <label key={name} class="field" title={help}>
          <input
            type="checkbox"
            checked={chosen.includes(name)}
            onChange={({ currentTarget }) => choose(name, currentTarget.checked)}
          />
          {label}
        </label>
      ))}
      <GroupDistance editor={editor} />
    </Collapsible>
  );
}
