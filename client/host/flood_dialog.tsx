import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useId } from "preact/hooks";
import type { ResultsReport } from "../../shared/protocol/api.ts";
import { call, send } from "../api/api.ts";
import { Dialog } from "../kit/dialog.tsx";
import { isolated } from "../kit/format.ts";
import { TaskStatus, useTask } from "../kit/task.tsx";
import { floodStart } from "./flood.ts";

type Players = ResultsReport["players"];

function labelOf({ name, joinedAt }: Players[number]): string {
  const time = joinedAt === null ? "" : `, ${new Date(joinedAt).toTimeString().slice(0, 8)}`;
  return isolated(name) + time;
}

/** Takes out everyone who joined from some player on. It starts at the largest burst of joins. */
export function FloodDialog({ path, onClose }: { path: string; onClose(): void }): VNode {
  const id = useId();
  const task = useTask();
  const players = useSignal<Players>([]);
  const start = useSignal(0);
  useEffect(() => {
    task.run(() => call<ResultsReport>(`${path}/results?before=1`)).then((reply) => {
      players.value = reply?.body.players ?? [];
      start.value = floodStart(players.value);
    });
  }, []);

  async function purge(event: Event): Promise<void> {
    event.preventDefault();
    const dialog = (event.currentTarget as Element).closest("dialog");
    const from = players.value[start.value].id;
    if (await task.run(() => send("POST", `${path}/purge`, { from }))) dialog?.close();
  }

  const going = players.value.length - start.value;
  return (
    <Dialog title="Undo a flood" onClose={onClose}>
      <form class="stack" onSubmit={purge}>
        <p>
          This player and all who joined later lose their seats, pieces and results, and the door
          closes. Those who came earlier stay, and can return.
        </p>
        <label for={id}>The first to go</label>
        <select
          id={id}
          value={start.value}
          onChange={({ currentTarget }) => start.value = Number(currentTarget.value)}
        >
          {players.value.map((player, at) => (
            <option key={player.id} value={at}>{labelOf(player)}</option>
          ))}
        </select>
        <TaskStatus task={task} />
        <div class="buttons end">
          <button type="submit" class="danger" disabled={going === 0 || task.busy.value}>
            {`Remove ${going}, keep ${start.value}`}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
