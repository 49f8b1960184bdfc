import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { ArenaSummary } from "../../shared/protocol/api.ts";
import type { Mode } from "../../shared/rules/settings.ts";
import { SCENARIO_PRESETS } from "../../shared/scenario/presets.ts";
import { send } from "../api/api.ts";
import { models } from "../api/models.ts";
import { arenaLink, codeIn } from "../api/route.ts";
import { Choices, type Options } from "../kit/controls.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { FileButton } from "../kit/file_button.tsx";
import { spaced } from "../kit/format.ts";
import { TaskStatus, useTask } from "../kit/task.tsx";
import { VERBATIM } from "../kit/verbatim.ts";
import { sendModel, sendScenario } from "./arena_actions.ts";
import { type LabelsForm, labelsRequest, TitleField, VisibilityFields } from "./label_fields.tsx";
import { GAME_MODES, unfitModes } from "./options.ts";
import { type WorldChoice, WorldPicker } from "./world_picker.tsx";

/** The presets for an occasion come first. */
const STARTS: Options<string> = {
  ...Object.fromEntries(
    Object.entries(SCENARIO_PRESETS).map(([name, { help }]) => [name, [spaced(name), help]]),
  ),
  model: ["Any model", "Choose a model and a preset."],
  source: ["A model file", "Rules that someone wrote in the editor, as a .flock file."],
  file: ["A scenario file", "A world and a game that were exported or written earlier."],
};

/** The form for a new arena. It opens the arena once that exists. */
export function CreateDialog({ onClose }: { onClose(): void }): VNode {
  const task = useTask();
  const labels = useSignal<LabelsForm>({ title: "", visibility: "public", passcode: "" });
  const code = useSignal("");
  const start = useSignal(Object.keys(STARTS)[0]);
  const picked = useSignal<WorldChoice | null>(null);
  const wanted = useSignal<Mode>("sandbox");
  const file = useSignal<File | null>(null);
  const labelFields = {
    draft: labels.value,
    onEdit: (edit: Partial<LabelsForm>) => labels.value = { ...labels.value, ...edit },
  };
  const fromFile = start.value === "file" || start.value === "source";
  const world = picked.value ?? { model: models()[0]?.id };
  const occasion = SCENARIO_PRESETS[start.value];
  const setup = occasion ? { model: occasion.model, preset: start.value } : world;
  const unfit = unfitModes(fromFile ? undefined : models().find(({ id }) => id === setup.model));
  const mode = wanted.value in unfit ? "sandbox" : wanted.value;

  async function create(event: Event): Promise<void> {
    event.preventDefault();
    const fields = { ...labelsRequest(labels.value), id: codeIn(code.value) || undefined };
    const settings = { mode };
    if (fromFile && file.value === null) {
      task.problem.value = `Choose ${STARTS[start.value][0].toLowerCase()} first.`;
      return;
    }
    const made = await task.run<ArenaSummary>(() =>
      start.value === "file"
        ? sendScenario("api/arenas", file.value!, fields)
        : start.value === "source"
        ? sendModel("api/arenas", file.value!, { ...fields, settings })
        : send("POST", "api/arenas", { ...fields, ...setup, settings })
    );
    if (made === null) return;
    // Or the back button would bring the form up again, ready to make a second one.
    onClose();
    location.assign(arenaLink(made.body.id));
  }

  return (
    <Dialog title="New arena" onClose={onClose} wide sticky>
      <form class="stack" onSubmit={create}>
        <div class="columns">
          <TitleField {...labelFields} />
          <label class="labelled">
            Code for the link
            <input
              {...VERBATIM}
              placeholder="Leave empty to be given one"
              onInput={({ currentTarget }) => code.value = currentTarget.value}
            />
          </label>
        </div>
        <div class="columns">
          <div class="stack">
            <Choices
              legend="Start from"
              options={STARTS}
              value={start.value}
              onChange={(value) => start.value = value}
            />
            {start.value === "model" && (
              <WorldPicker
                world={world}
                onChange={(world) => picked.value = world}
              />
            )}
            {fromFile && (
              <div class="buttons">
                <FileButton onFile={(chosen) => file.value = chosen}>Choose a file</FileButton>
                <bdi class="quiet">{file.value?.name}</bdi>
              </div>
            )}
          </div>
          <div class="stack">
            {start.value !== "file" && (
              <Choices
                legend="Game"
                options={GAME_MODES}
                barred={unfit}
                value={mode}
                onChange={(value) => wanted.value = value}
              />
            )}
            <VisibilityFields {...labelFields} />
          </div>
        </div>
        <TaskStatus task={task} />
        <div class="buttons end">
          <button type="submit" class="primary">Create and open</button>
        </div>
      </form>
    </Dialog>
  );
}
