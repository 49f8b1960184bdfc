import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import {
  type Lesson,
  type LessonSummary,
  MAX_LESSON_BYTES,
} from "../../../shared/lesson/lesson.ts";
import { call, refusal } from "../../api/api.ts";
import { usePolledList } from "../../api/polling.ts";
import { Dialog } from "../../kit/dialog.tsx";
import { FileButton } from "../../kit/file_button.tsx";
import { TaskStatus, useTask } from "../../kit/task.tsx";
import type { ArenaState } from "../../play/arena_state.ts";
import { confirmed } from "../confirm.tsx";
import { type Draft, draftOf, keptDraft, newLessonId } from "./draft.ts";
import { LessonEditor } from "./editor.tsx";
import { lessonPath } from "./pacing.tsx";

const POLL_MS = 10_000;
const BLANK: Lesson = {
  version: 1,
  title: "",
  steps: [{ type: "wait", world: { model: "confusion" } }],
};

/** The lessons that a host can start, edit, import and delete. */
export function LessonsDialog({ state, onClose }: { state: ArenaState; onClose(): void }): VNode {
  const task = useTask();
  const { list, trouble, refresh } = usePolledList<LessonSummary>("api/lessons", POLL_MS);
  const editing = useSignal<Draft | null>(null);

  async function edit({ id, shipped }: LessonSummary): Promise<void> {
    const reply = await task.run(() => call<Lesson>(`api/lessons/${id}`));
    if (reply !== null) await open(draftOf(shipped ? newLessonId() : id, reply.body));
  }
  async function open(draft: Draft): Promise<void> {
    const text = "You have changes to another lesson that are not saved. They would be lost.";
    if (
      keptDraft() && !await confirmed({ title: "Drop your unsaved lesson?", text, verb: "Drop" })
    ) return;
    editing.value = draft;
  }
  async function take(file: File): Promise<void> {
    await task.run(
      () =>
        file.size > MAX_LESSON_BYTES
          ? Promise.resolve(refusal(`A lesson may have ${MAX_LESSON_BYTES >> 10} KiB.`))
          : call(`api/lessons/${newLessonId()}`, { method: "PUT", body: file }),
      `${file.name} is in the list.`,
    );
    await refresh();
  }
  async function remove({ id, title }: LessonSummary): Promise<void> {
    const text = "What classes have answered to it stays.";
    if (!await confirmed({ title: `Delete "${title}"?`, text, verb: "Delete" })) return;
    await task.run(() => call(`api/lessons/${id}`, { method: "DELETE" }));
    await refresh();
  }
  const start = ({ id }: LessonSummary) =>
    task.run(() => call(`${lessonPath(state)}?from=${id}`, { method: "PUT" })).then((done) =>
      done && onClose()
    );

  if (editing.value !== null) {
    return <LessonEditor draft={editing.value} onClose={() => (editing.value = null, refresh())} />;
  }
  const unsaved = keptDraft();
  return (
    <Dialog title="Lessons" wide onClose={onClose}>
      <p class="quiet">A lesson gives this arena a new world. Players and results stay.</p>
      {trouble !== "" && <p class="problem">{trouble}</p>}
      <ul class="lessons">
        {list?.map((lesson) => (
          <li key={lesson.id} aria-label={lesson.title}>
            <div>
              <h3 dir="auto">
                {lesson.title} {lesson.minutes > 0 && <span class="tag">{lesson.minutes} min</span>}
              </h3>
              <p class="quiet" dir="auto">{lesson.summary}</p>
            </div>
            <div class="buttons">
              <button type="button" class="primary" onClick={() => start(lesson)}>Start</button>
              <button type="button" onClick={() => edit(lesson)}>
                {lesson.shipped ? "Edit a copy" : "Edit"}
              </button>
              {!lesson.shipped && (
                <button
                  type="button"
                  class="risky"
                  onClick={() => remove(lesson)}
                >
                  Delete
                </button>
              )}
            </div>
          </li>
        ))}
      </ul>
      <div class="buttons">
        {unsaved && (
          <button type="button" onClick={() => editing.value = unsaved}>
            Go on with your unsaved lesson
          </button>
        )}
        <button type="button" onClick={() => open(draftOf(newLessonId(), BLANK))}>
          New lesson
        </button>
        <FileButton onFile={take}>Import a file</FileButton>
      </div>
      <TaskStatus task={task} />
    </Dialog>
  );
}
