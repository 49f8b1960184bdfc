import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { RECORDING_EXTENSION } from "../../shared/recording/format.ts";
import type { RecordingSummary } from "../../shared/recording/summary.ts";
import { clockTime } from "../../shared/text/duration.ts";
import { call, fetchFile, recordingPath } from "../api/api.ts";
import { isHost } from "../api/host_rights.ts";
import { usePolledList } from "../api/polling.ts";
import { recordingLink } from "../api/route.ts";
import { download } from "../kit/download.ts";
import { dateAndTime, fileSize, isolated } from "../kit/format.ts";
import { Icon, IconButton } from "../kit/icon.tsx";
import { TaskStatus, useTask } from "../kit/task.tsx";
import { confirmed } from "./confirm.tsx";
import { VISIBILITIES } from "./options.ts";

const POLL_MS = 20_000;
/** How many are listed until the viewer asks for all. */
const FIRST = 10;

function facts({ from, to, bytes, createdAt }: RecordingSummary): string {
  return `${clockTime(to - from)} · ${fileSize(bytes)} · ${dateAndTime(createdAt)}`;
}

/** The recordings that the viewer may list, or null until they come, and a way to ask again. */
export function useRecordings(): [readonly RecordingSummary[] | null, () => Promise<void>] {
  const { list, refresh } = usePolledList<RecordingSummary>("api/recordings", POLL_MS);
  return [list, refresh];
}

/** Recordings, the newest first: each to play or download, and for the host to delete. */
export function RecordingList(
  { recordings, onChange }: { recordings: readonly RecordingSummary[]; onChange(): void },
): VNode {
  const task = useTask();
  const all = useSignal(false);
  const sorted = [...recordings].sort((a, b) => b.createdAt - a.createdAt);

  async function save({ id }: RecordingSummary): Promise<void> {
    const file = await task.run(() => fetchFile(`${recordingPath(id)}/file`));
    if (file !== null) download(id + RECORDING_EXTENSION, file.body);
  }
  async function remove(recording: RecordingSummary): Promise<void> {
    const title = `Delete “${isolated(recording.title)}”?`;
    const text = "The recording is lost for good unless you have downloaded it, and links to it " +
      "stop working.";
    if (!await confirmed({ title, text, verb: "Delete" })) return;
    await task.run(() => call(recordingPath(recording.id), { method: "DELETE" }));
    onChange();
  }

  return (
    <>
      <ul class="recordings" aria-label="Recordings">
        {sorted.slice(0, all.value ? Infinity : FIRST).map((recording) => {
          const { id, title, visibility, truncated } = recording;
          return (
            <li key={id}>
              <a href={recordingLink(id)}>
                <Icon name="play" />
                <bdi>{title}</bdi>
                <small>
                  {facts(recording)}
                  {visibility !== "public" && ` · ${VISIBILITIES[visibility][0]}`}
                  {truncated && " · Cut short"}
                </small>
              </a>
              <IconButton
                icon="download"
                label={`Download ${title}`}
                onClick={() => save(recording)}
              />
              {isHost.value && (
                <IconButton
                  icon="remove"
                  label={`Delete ${title}`}
                  onClick={() => remove(recording)}
                />
              )}
            </li>
          );
        })}
      </ul>
      {sorted.length > FIRST && !all.value && (
        <button
          type="button"
          class="plain"
          onClick={() => all.value = true}
        >
          Show all {sorted.length}
        </button>
      )}
      <TaskStatus task={task} />
    </>
  );
}
