import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { ArenaSummary } from "../../shared/protocol/api.ts";
import { arenaPath, send } from "../api/api.ts";
import { arenaLink } from "../api/route.ts";
import { TaskStatus, useTask } from "../kit/task.tsx";
import type { ArenaState } from "../play/arena_state.ts";
import { copyArena, deleteArena, resetArena } from "./arena_actions.ts";
import { CreateDialog } from "./create_dialog.tsx";
import { type LabelsForm, labelsRequest, TitleField, VisibilityFields } from "./label_fields.tsx";
import { RotateButton } from "./rotate_button.tsx";

/** The arena's title and passcode, and what can be done to it as a whole. */
export function ArenaSection(
  { state, summary }: { state: ArenaState; summary: ArenaSummary },
): VNode {
  const saving = useTask();
  const task = useTask();
  const creating = useSignal(false);
  const { title, visibility } = summary;
  // Only these are sent, so that a new title cannot undo a passcode set in another tab.
  const edits = useSignal<Partial<LabelsForm>>({});
  const fields = {
    draft: { title, visibility, passcode: "", ...edits.value },
    onEdit: (edit: Partial<LabelsForm>) => edits.value = { ...edits.value, ...edit },
  };

  async function save(event: Event): Promise<void> {
    event.preventDefault();
    const request = () =>
      send<ArenaSummary>("PATCH", arenaPath(summary.id), labelsRequest(edits.value));
    const saved = await saving.run(request, "Saved.");
    if (saved === null) return;
    state.adoptSummary(saved.body);
    edits.value = {};
  }
  async function copy(): Promise<void> {
    const made = await copyArena(task, summary);
    if (made !== undefined) location.assign(arenaLink(made.id));
  }
  async function remove(): Promise<void> {
    if (await deleteArena(task, summary)) location.replace("./lobby");
  }

  return (
    <>
      <form class="stack" onSubmit={save}>
        <TitleField {...fields} />
        <VisibilityFields {...fields} locked={visibility === "passcode"} />
        <button type="submit" class="primary">Save</button>
        <TaskStatus task={saving} />
      </form>
      <div class="halves">
        <button type="button" onClick={() => creating.value = true}>New arena</button>
        <button type="button" onClick={copy}>Open a copy</button>
        <button type="button" onClick={() => resetArena(task, summary)}>Reset arena</button>
        <button type="button" class="risky" onClick={remove}>Delete arena</button>
      </div>
      <TaskStatus task={task} />
      <RotateButton />
      {creating.value && <CreateDialog onClose={() => creating.value = false} />}
    </>
  );
}
