import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { DEFAULT_STEPS } from "../../../shared/lab/run.ts";
import { DEFAULT_SEEDS, MAX_ROWS_BYTES } from "../../../shared/lab/sweep/mod.ts";
import { decodeText } from "../../../shared/text/decode.ts";
import { FileButton } from "../../kit/file_button.tsx";
import { splitPair, valueOf, valuesOf } from "../design.ts";
import { storeCells, storedCells } from "../store/stored.ts";
import type { Editor } from "./editor.ts";
import { Choice, Entry } from "./inputs.tsx";
import { MeasureFields } from "./measure_fields.tsx";
import { PairList } from "./pair_list.tsx";
import { numericNames, suggestValues } from "./suggestions.ts";

const VALUES = "Values such as 1,2,5, or LOW:HIGH:STEP.";
/** Each way to choose the settings: its name, what it does, and how to write a parameter's values. */
const LAYOUTS: Readonly<Record<string, readonly [string, string, string]>> = {
  grid: ["Grid", "Every combination of the values.", VALUES],
  oat: ["One at a time", "Each parameter in turn, with the others as they are.", VALUES],
  lhs: ["Latin hypercube", "Points spread evenly over all the ranges at once.", "As LOW:HIGH."],
  rows: ["Rows of a CSV", "A header of parameters' names, and a row for each setting.", ""],
};

/** What to vary and how, and the runs at each setting. */
export function SweepFields({ editor }: { editor: Editor }): VNode {
  const { design, model } = editor;
  const layout = valueOf(design, "rows") === undefined
    ? valueOf(design, "design") ?? "grid"
    : "rows";
  const pairs = valuesOf(design, "vary");

  /** Lists and ranges do not carry over to each other, so they start again from a suggestion. */
  function turnTo(next: string): void {
    const known = pairs.map((pair) => splitPair(pair)[0])
      .filter((name) => Object.hasOwn(model.params, name));
    const names = known.length > 0
      ? known
      : numericNames(model).filter((name) => model.params[name].live).slice(0, 1);
    const fresh = names.map((name) => `${name}=${suggestValues(model, name, next === "lhs")}`);
    const alike = layout !== "lhs" && layout !== "rows" && next !== "lhs";
    const rows = [names[0], ...suggestValues(model, names[0], false).split(",")].join("\n");
    editor.change({
      design: next === "grid" || next === "rows" ? undefined : next,
      vary: next === "rows" ? [] : alike ? pairs : fresh,
      rows: next === "rows" ? storedCells.value ?? rows : undefined,
      round: undefined,
      points: next === "lhs" ? "50" : undefined,
    });
  }

  return (
    <>
      <Choice
        label="Settings"
        value={layout}
        options={Object.entries(LAYOUTS).map(([name, [words]]) => [name, words])}
        help={LAYOUTS[layout]?.[1]}
        onChange={turnTo}
      />
      {layout === "rows" && <Rows editor={editor} />}
      {(layout !== "rows" || pairs.length > 0) && (
        <PairList
          legend="Vary"
          help={LAYOUTS[layout]?.[2]}
          adding="Add a parameter"
          model={model}
          names={Object.keys(model.params)}
          pairs={pairs}
          suggest={(name) => suggestValues(model, name, layout === "lhs")}
          whenEmpty={(name) => model.params[name]?.kind === "choice" ? "every option" : "±25%"}
          onChange={(vary) => editor.change({ vary })}
        />
      )}
      <div class={layout === "lhs" ? "lab-two" : "lab-three"}>
        {layout === "lhs" && <Entry label="Points" {...editor.field("points")} />}
        <Entry label="Seeds" usual={DEFAULT_SEEDS} {...editor.field("seeds")} />
        <Entry label="Steps" usual={DEFAULT_STEPS} {...editor.field("steps")} />
        <Entry label="Burn-in" usual={0} {...editor.field("burn-in")} />
      </div>
      <small>Each setting is run once for each seed. Its metrics leave out the burn-in.</small>
      <MeasureFields editor={editor} />
    </>
  );
}

function Rows({ editor }: { editor: Editor }): VNode {
  const problem = useSignal("");
  function enter(rows: string): void {
    storeCells(rows);
    editor.change({ rows });
  }
  async function take(file: File): Promise<void> {
    problem.value = "";
    if (file.size > MAX_ROWS_BYTES) {
      problem.value = `${file.name} is too large: the limit is ${MAX_ROWS_BYTES / 2 ** 20} MiB.`;
      return;
    }
    const bytes = await file.arrayBuffer().catch(() => null);
    if (bytes === null) problem.value = `${file.name} cannot be read. Choose it again.`;
    else enter(decodeText(new Uint8Array(bytes)));
  }
  return (
    <>
      <label class="labelled">
        Rows
        <textarea
          rows={6}
          wrap="off"
          spellcheck={false}
          value={valueOf(editor.design, "rows")}
          onInput={({ currentTarget }) => enter(currentTarget.value)}
        />
      </label>
      <div class="buttons">
        <FileButton onFile={take}>Choose a file</FileButton>
        <small>Or paste from a spreadsheet.</small>
      </div>
      <label class="field">
        <input
          type="checkbox"
          checked={valueOf(editor.design, "round") !== undefined}
          onChange={({ currentTarget }) =>
            editor.change({ round: currentTarget.checked ? "" : undefined })}
        />
        Round fractions for whole numbers (--round)
      </label>
      {problem.value !== "" && <p class="problem" role="alert">{problem}</p>}
    </>
  );
}
