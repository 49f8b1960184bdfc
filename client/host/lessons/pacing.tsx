import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { LessonView } from "../../../shared/protocol/lesson.ts";
import type { LessonChange } from "../../../shared/runtime/lesson_runner.ts";
import { arenaPath, send } from "../../api/api.ts";
import { isHost } from "../../api/host_rights.ts";
import type { ArenaState } from "../../play/arena_state.ts";
import { confirmed } from "../confirm.tsx";

export function lessonPath({ id }: ArenaState): string {
  return `${arenaPath(id)}/lesson`;
}

/** Resolves once the server has answered. A refusal becomes a notice. */
export async function changeLesson(state: ArenaState, change: LessonChange): Promise<void> {
  let reply = await send("PATCH", lessonPath(state), change);
  if (!reply.ok && reply.reason === "filtered") {
    if (!await confirmed({ title: "Show it to everyone?", text: reply.message, verb: "Show" })) {
      return;
    }
    reply = await send("PATCH", lessonPath(state), { ...change, anyway: true });
  }
  if (!reply.ok) state.notify(reply.message);
}

/** It counts from the step on screen, so a second press before that changes does not skip one. */
function turn(state: ArenaState, by: number): void {
  const lesson = state.lesson.peek();
  const step = (lesson?.step ?? 0) + by;
  if (lesson !== null && step >= 0 && step < lesson.steps) changeLesson(state, { step });
}

/** Lets Page Down and Page Up turn the steps, which is what a presenter's clicker sends. */
export function useClicker(state: ArenaState): void {
  useEffect(() => {
    function listen(event: KeyboardEvent): void {
      const by = { PageDown: 1, PageUp: -1 }[event.key];
      const elsewhere = (event.target as Element).closest?.("input, textarea, select, dialog");
      if (!by || event.repeat || elsewhere || !isHost.peek() || state.lesson.peek() === null) {
        return;
      }
      event.preventDefault();
      turn(state, by);
    }
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [state]);
}

export function BackAndNext({ state, lesson }: { state: ArenaState; lesson: LessonView }): VNode {
  const [first, last] = [lesson.step === 0, lesson.step === lesson.steps - 1];
  return (
    <div class="back-and-next">
      <button type="button" aria-disabled={first} onClick={() => turn(state, -1)}>Back</button>
      <button type="button" class="primary" aria-disabled={last} onClick={() => turn(state, 1)}>
        Next
      </button>
    </div>
  );
}
