import type { VNode } from "preact";
import { spaced } from "../../kit/format.ts";
import type { Page } from "../page.ts";

/** The player's choice for the next predator that they place, in a model that offers one. */
export function PredatorOption({ page: { state, play } }: { page: Page }): VNode | null {
  const model = state.model.value;
  const name = model?.predatorOption;
  const spec = name === undefined ? undefined : model?.params[name];
  if (name === undefined || spec?.kind !== "choice") return null;
  return (
    <label class="option" title={spec.help}>
      Your {state.noun("predator")}'s {spaced(name).toLowerCase()}
      <select
        value={play.option.value}
        onChange={({ currentTarget }) => {
          play.chosenOption.value = currentTarget.value;
          play.tool.value = "predator";
        }}
      >
        {spec.options.map((option) => <option key={option} value={option}>{spaced(option)}
        </option>)}
      </select>
    </label>
  );
}
