import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { type Lesson, MAX_STEPS, type Step } from "../../../shared/lesson/lesson.ts";
import { STEP_TYPES, type StepType, WORDS } from "../../../shared/protocol/lesson.ts";
import { call } from "../../api/api.ts";
import { Collapsible } from "../../kit/controls.tsx";
import { Dialog } from "../../kit/dialog.tsx";
import { download } from "../../kit/download.ts";
import { TaskStatus, useTask } from "../../kit/task.tsx";
import { type Draft, fileOf, freshId, keepDraft, locate } from "./draft.ts";
import { TextBox } from "./form_fields.tsx";
import { StepForm } from "./step_form.tsx";
import { stepName, TYPE_NAMES } from "./step_names.ts";

/** Edits a lesson as a form, and saves it on the server. */
export function LessonEditor({ draft: first, onClose }: { draft: Draft; onClose(): void }): VNode {
  const task = useTask();
  const draft = useSignal(first);
  /** The id of the step whose fields show. */
  const open = useSignal<string | undefined>(undefined);
  const adding = useSignal<StepType>("card");
  const { lesson } = draft.value;
  const { steps } = lesson;

  function change(changes: Partial<Lesson>): void {
    keepDraft(draft.value = { ...first, lesson: { ...draft.value.lesson, ...changes } });
    task.note.value = "";
  }
  function splice(at: number, count: number, ...added: Step[]): void {
    const now = draft.value.lesson.steps;
    change({ steps: [...now.slice(0, at), ...added, ...now.slice(at + count)] });
  }
  function insert(at: number, step: Step): void {
    splice(at, 0, { ...step, id: open.value = freshId(steps, step.type) });
  }
  async function save(): Promise<void> {
    const [sent, body] = [draft.value, fileOf(draft.value)];
    const saved = await task.run(async () => {
      const reply = await call(`api/lessons/${first.id}`, { method: "PUT", body });
      if (reply.ok) return reply;
      const { step, message } = locate(body, reply.message);
      open.value = steps[step]?.id ?? open.value;
      return { ...reply, message };
    }, "Saved. It is in the list of lessons.");
    if (saved !== null && draft.value === sent) keepDraft(null);
  }
  const saveFile = () =>
    download(
      `${lesson.title || "lesson"}.json`,
      new Blob([fileOf(draft.value)], { type: "application/json" }),
    );

  const after = steps.findIndex(({ id }) => id === open.value);
  return (
    <Dialog title="Edit a lesson" wide sticky onClose={onClose}>
      <TextBox label="Title" value={lesson.title} onChange={(title = "") => change({ title })} />
      <TextBox label="Summary" value={lesson.summary} onChange={(summary) => change({ summary })} />
      <Collapsible title="Language" hint={lesson.language}>
        <TextBox
          label="Language tag"
          help='Such as "de" or "pt-BR".'
          value={lesson.language}
          onChange={(language) => change({ language })}
        />
        {Object.entries(WORDS).map(([name, english]) => (
          <TextBox
            key={name}
            label={`"${english}" in that language`}
            value={lesson.words?.[name as keyof typeof WORDS]}
            onChange={(phrase) => change({ words: { ...lesson.words, [name]: phrase } })}
          />
        ))}
      </Collapsible>
      <ol class="steps">
        {steps.map((step, at) => (
          <li key={step.id}>
            <button
              type="button"
              class="step"
              aria-expanded={step.id === open.value}
              onClick={() => open.value = step.id === open.value ? undefined : step.id}
            >
              {at + 1}. <bdi>{stepName(step)}</bdi>
            </button>
            {step.id === open.value && (
              <div class="stack">
                <StepForm
                  steps={steps}
                  index={at}
                  onChange={(changes) =>
                    splice(at, 1, { ...draft.value.lesson.steps[at], ...changes })}
                />
                <div class="buttons">
                  <button
                    type="button"
                    disabled={at === 0}
                    onClick={() => splice(at - 1, 2, step, steps[at - 1])}
                  >
                    Move up
                  </button>
                  <button
                    type="button"
                    disabled={at === steps.length - 1}
                    onClick={() => splice(at, 2, steps[at + 1], step)}
                  >
                    Move down
                  </button>
                  <button
                    type="button"
                    disabled={steps.length >= MAX_STEPS}
                    onClick={() => insert(at + 1, step)}
                  >
                    Copy
                  </button>
                  <button
                    type="button"
                    class="risky"
                    disabled={steps.length === 1}
                    onClick={() => splice(at, 1)}
                  >
                    Remove
                  </button>
                </div>
              </div>
            )}
          </li>
        ))}
      </ol>
      <div class="row">
        <select
          aria-label="Type of a new step"
          value={adding.value}
          onChange={({ currentTarget }) => adding.value = currentTarget.value as StepType}
        >
          {STEP_TYPES.map((type) => <option key={type} value={type}>{TYPE_NAMES[type]}</option>)}
        </select>
        <button
          type="button"
          disabled={steps.length >= MAX_STEPS}
          onClick={() => insert(after < 0 ? steps.length : after + 1, { type: adding.value })}
        >
          Add a step
        </button>
      </div>
      <div class="saving">
        <TaskStatus task={task} />
        <div class="buttons end">
          <button type="button" onClick={saveFile}>Download</button>
          <button type="button" class="primary" onClick={save}>Save</button>
        </div>
      </div>
    </Dialog>
  );
}
