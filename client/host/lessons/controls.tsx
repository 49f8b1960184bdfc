import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { HostView } from "../../../shared/lesson/views.ts";
import type { LessonView } from "../../../shared/protocol/lesson.ts";
import { SWITCHES } from "../../../shared/rules/settings.ts";
import { call } from "../../api/api.ts";
import { usePolling } from "../../api/polling.ts";
import { Switch } from "../../kit/controls.tsx";
import { TaskStatus, useTask } from "../../kit/task.tsx";
import type { ArenaState } from "../../play/arena_state.ts";
import type { Page } from "../../play/page.ts";
import { confirmed } from "../confirm.tsx";
import { downloadTables } from "./class_data.tsx";
import { LessonsDialog } from "./lessons_dialog.tsx";
import { BackAndNext, changeLesson, lessonPath, useClicker } from "./pacing.tsx";
import { Register } from "./register.tsx";
import { stepName } from "./step_names.ts";

const POLL_MS = 2000;
const END = {
  title: "End the lesson?",
  text: "Everyone goes back to free play. The answers and trials stay, under Results.",
  verb: "End",
};

/** The button that starts a lesson, and then all that the host needs to give it. */
export function LessonControls({ page }: { page: Page }): VNode {
  const choosing = useSignal(false);
  const lesson = page.state.lesson.value;
  useClicker(page.state);
  if (lesson !== null) return <UnderWay page={page} view={lesson} />;
  return (
    <>
      <button type="button" class="primary" onClick={() => choosing.value = true}>
        Teach a lesson
      </button>
      {choosing.value && (
        <LessonsDialog
          state={page.state}
          onClose={() => choosing.value = false}
        />
      )}
    </>
  );
}

function StepButtons({ state, view }: { state: ArenaState; view: LessonView }): VNode {
  const { type, eyesUp, votes, phase } = view;
  return (
    <div class="buttons">
      {type === "vote" && (
        <button
          type="button"
          onClick={() => changeLesson(state, { reveal: !votes })}
        >
          {votes ? "Hide the votes" : "Show the votes"}
        </button>
      )}
      {type === "trial" && (
        <button
          type="button"
          onClick={() => changeLesson(state, { again: true })}
        >
          {phase === "done" || phase === "stopped" ? "Run again" : "Start over"}
        </button>
      )}
      {type !== "eyes" && (
        <button
          type="button"
          aria-pressed={eyesUp}
          onClick={() => changeLesson(state, { eyesUp: !eyesUp })}
        >
          Eyes up
        </button>
      )}
    </div>
  );
}

function UnderWay({ page: { state, host }, view }: { page: Page; view: LessonView }): VNode {
  const task = useTask();
  const known = useSignal<HostView | null>(null);
  async function load(): Promise<void> {
    const reply = await call<HostView>(lessonPath(state));
    if (reply.ok) known.value = reply.body;
  }
  usePolling(load, POLL_MS, [view.run, view.step, view.answered, view.shown?.length]);
  async function end(): Promise<void> {
    if (await confirmed(END)) await task.run(() => call(lessonPath(state), { method: "DELETE" }));
  }

  const steps = known.value?.lesson?.steps ?? [];
  const [step, next] = [steps[view.step], steps[view.step + 1]];
  const last = view.step === view.steps - 1;
  return (
    <div class="teaching stack" role="group" aria-label="Lesson">
      <BackAndNext state={state} lesson={view} />
      <select
        aria-label="Step"
        value={view.step}
        onChange={({ currentTarget }) => changeLesson(state, { step: Number(currentTarget.value) })}
      >
        {steps.map((step, at) => (
          <option key={at} value={at}>{at + 1}/{steps.length} {stepName(step)}</option>
        ))}
      </select>
      {(step?.notes ?? step?.minutes) !== undefined && (
        <p class="notes" dir="auto" lang={view.language}>
          {step.minutes !== undefined && <span class="tag">{step.minutes} min</span>} {step.notes}
        </p>
      )}
      {view.phase === "running" && (
        <p class="quiet">The trial is running. Moving on now drops it.</p>
      )}
      <StepButtons state={state} view={view} />
      {view.type === "wait" && (
        <Switch
          label="Ask for real names"
          help={SWITCHES.realNames}
          on={state.arena.value!.settings.realNames}
          onChange={(realNames) => host.edit({ settings: { realNames } })}
        />
      )}
      {known.value?.step === view.step && (
        <Register state={state} view={view} players={known.value.players} />
      )}
      {next && (
        <p class="quiet">
          Next: <bdi>{stepName(next)}</bdi>
        </p>
      )}
      <div class="buttons">
        {last && (
          <button type="button" class="primary" onClick={() => downloadTables(task, state)}>
            Download the tables
          </button>
        )}
        <button type="button" onClick={end}>End the lesson</button>
      </div>
      <TaskStatus task={task} />
    </div>
  );
}
