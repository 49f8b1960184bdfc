import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { ArenaSummary } from "../../shared/protocol/api.ts";
import { call } from "../api/api.ts";
import { usePolledList, usePolling } from "../api/polling.ts";
import { dateAndTime, isolated } from "../kit/format.ts";
import { TaskStatus, useTask } from "../kit/task.tsx";
import { deleteArena, restartArena } from "./arena_actions.ts";
import { confirmed } from "./confirm.tsx";

// What has gone wrong on the server, for a host who is not watching its terminal.

const POLL_MS = 5000;

/** A warning for as long as the server cannot save changes. */
export function StorageWarning(): VNode | null {
  const trouble = useSignal<string | undefined>(undefined);
  async function ask(): Promise<void> {
    const reply = await call<{ storage?: string } | null>("healthz");
    if (reply.ok) trouble.value = reply.body?.storage;
  }
  usePolling(ask, POLL_MS, []);
  if (!trouble.value) return null;
  return (
    <p class="warning" role="alert">
      {trouble.value}{" "}
      Until that is mended, nobody can join or place a piece. Nothing that was saved is lost.
    </p>
  );
}

/** The last time that an arena threw or hung, if it ever did. */
export function LastFailure({ arena: { failure, paused } }: { arena: ArenaSummary }): VNode | null {
  if (!failure) return null;
  return (
    <p class="warning note">
      This arena failed and was {failure.paused ? "paused" : "restored"}{" "}
      ({dateAndTime(failure.at)}): {failure.message}
      {failure.paused && paused && " Change a parameter or reset it before you resume."}
    </p>
  );
}

type Broken = Pick<ArenaSummary, "id" | "title" | "failure">;

const AFRESH = "It starts again as the default world, with the same link and passcode. Its " +
  "players, scores and unsaved history are lost for good.";

/**
 * The arenas that are stored but cannot run, each with the cause and the ways out.
 * @param onChange Called once one runs again.
 */
export function BrokenArenas({ onChange }: { onChange(): void }): VNode {
  const { list, refresh } = usePolledList<Broken>("api/host/broken", POLL_MS);
  const task = useTask();
  async function reset({ id, title }: Broken): Promise<void> {
    const question = { title: `Reset “${isolated(title)}”?`, text: AFRESH, verb: "Reset" };
    if (!await confirmed(question) || !await restartArena(task, id)) return;
    onChange();
    await refresh();
  }
  return (
    <>
      {list?.map((arena) => (
        <div key={arena.id} class="heading warning">
          <p>
            “<bdi>{arena.title}</bdi>” cannot run. {arena.failure?.message}
          </p>
          <button
            type="button"
            class="small"
            aria-label={`Reset ${arena.title}`}
            onClick={() => reset(arena)}
          >
            Reset
          </button>
          <button
            type="button"
            class="small risky"
            aria-label={`Delete ${arena.title}`}
            onClick={async () => await deleteArena(task, arena, false) && refresh()}
          >
            Delete
          </button>
        </div>
      ))}
      <TaskStatus task={task} />
    </>
  );
}
