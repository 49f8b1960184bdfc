import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { arenaPath } from "../api/api.ts";
import { STATIC_SITE } from "../api/backend.ts";
import { models } from "../api/models.ts";
import { arenaEditorLink, EDITOR_LINK, editorLink } from "../api/route.ts";
import { FileButton } from "../kit/file_button.tsx";
import { isolated } from "../kit/format.ts";
import { Icon } from "../kit/icon.tsx";
import { TaskStatus, useTask } from "../kit/task.tsx";
import { arenaRef, mayRestart, restartArena, sendModel, sendScenario } from "./arena_actions.ts";
import { GAME_MODES } from "./options.ts";
import { ScenarioButton } from "./scenario_button.tsx";
import type { SectionProps } from "./types.ts";
import { type WorldChoice, WorldPicker } from "./world_picker.tsx";

/** Puts another model under the same players. */
export function ModelSection({ page: { state }, arena }: SectionProps): VNode {
  const task = useTask();
  const picked = useSignal<WorldChoice | null>(null);
  const source = state.source.value;
  const world = picked.value ?? { model: source === null ? arena.model : models()[0]?.id };
  const { mode } = arena.settings;
  const unfit = models().find(({ id }) => id === world.model)?.games?.unfit?.[mode];
  async function change(): Promise<void> {
    if (!await mayRestart(arenaRef(state), "Switch the model?", "Switch")) return;
    await restartArena(task, state.id, {
      ...world,
      ...unfit && { settings: { mode: "sandbox" } },
    });
  }
  async function load(file: File): Promise<void> {
    if (!await mayRestart(arenaRef(state), `Switch to ${isolated(file.name)}?`, "Switch")) return;
    await task.run(() => sendModel(`${arenaPath(state.id)}/reset`, file));
  }
  const alone = source === null ? EDITOR_LINK : editorLink(source);
  return (
    <>
      <WorldPicker world={world} onChange={(chosen) => picked.value = chosen} />
      {unfit && (
        <p>
          {GAME_MODES[mode][0]} is not offered with this model, so the game becomes a sandbox.{" "}
          {unfit}
        </p>
      )}
      <button type="button" class="primary" onClick={change}>Switch to this</button>
      <div class="halves">
        <a class="button" href={STATIC_SITE ? alone : arenaEditorLink(state.id)}>
          <Icon name="code" />
          {source === null ? "Write a model" : "Edit this model"}
        </a>
        <FileButton onFile={load}>Use a model file</FileButton>
      </div>
      <TaskStatus task={task} />
    </>
  );
}

/** Writes the arena to a scenario file, and reads one into it. */
export function ScenarioSection({ page: { state } }: SectionProps): VNode {
  const task = useTask();
  async function load(file: File): Promise<void> {
    const why = "The file's world and game replace this one.";
    if (!await mayRestart(arenaRef(state), `Import ${isolated(file.name)}?`, "Import", why)) return;
    const path = `${arenaPath(state.id)}/reset`;
    await task.run(() => sendScenario(path, file), `Imported ${file.name}.`);
  }
  return (
    <>
      <p class="quiet">
        A text file with the model, its values, the seed, the pieces and the game settings. Prepare
        a lesson today, and import it on the day.
      </p>
      <div class="halves">
        <ScenarioButton id={state.id} task={task}>Export</ScenarioButton>
        <FileButton onFile={load}>Import</FileButton>
      </div>
      <TaskStatus task={task} />
    </>
  );
}
