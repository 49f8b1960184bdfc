import type { VNode } from "preact";
import { arenaPath, call, fetchFile, send } from "../../api/api.ts";
import { download } from "../../kit/download.ts";
import { type RequestTask, TaskStatus, useTask } from "../../kit/task.tsx";
import type { ArenaState } from "../../play/arena_state.ts";
import { confirmed } from "../confirm.tsx";
import { lessonPath } from "./pacing.tsx";

const FORGET = {
  title: "Delete this class's data?",
  text:
    "Every name, answer, trial, round and ban in this arena is deleted from the server for good, " +
    "with the arena's history. Everyone who is here loses their seat. Saved recordings stay, with the " +
    "names that players chose, and can be deleted in the lobby.",
  verb: "Delete for good",
};
const COMPARISON = { title: "The latest rounds", steps: [{ type: "compare" }] };

export async function downloadTables(task: RequestTask, { id }: ArenaState): Promise<void> {
  const file = await task.run(() => fetchFile(`${arenaPath(id)}/class.zip`));
  if (file !== null) download(`${id}-class.zip`, file.body);
}

/** What a host does with all that is kept of a class. */
export function ClassData(
  { state, hasRounds, onChange }: { state: ArenaState; hasRounds: boolean; onChange(): void },
): VNode {
  const task = useTask();
  async function forget(): Promise<void> {
    if (!await confirmed(FORGET)) return;
    await task.run(() => call(`${arenaPath(state.id)}/class`, { method: "DELETE" }));
    onChange();
  }
  return (
    <>
      <div class="buttons">
        <button type="button" class="primary" onClick={() => downloadTables(task, state)}>
          Download rounds, players and answers
        </button>
        {hasRounds && state.lesson.value === null && (
          <button
            type="button"
            onClick={() => task.run(() => send("PUT", lessonPath(state), COMPARISON))}
          >
            Compare rounds on the projector
          </button>
        )}
        <button type="button" class="risky" onClick={forget}>Delete this class's data</button>
      </div>
      <TaskStatus task={task} />
    </>
  );
}
