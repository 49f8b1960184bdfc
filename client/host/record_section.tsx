import type { VNode } from "preact";
import { recordingLink } from "../api/route.ts";
import { useTask } from "../kit/task.tsx";
import { arenaRef } from "./arena_actions.ts";
import { RecordForm } from "./record_form.tsx";
import { RecordingList, useRecordings } from "./recording_list.tsx";
import type { SectionProps } from "./types.ts";

/** Saves recordings of the arena, and lists those made of it. */
export function RecordSection({ page: { state }, arena }: SectionProps): VNode {
  const task = useTask();
  const [recordings, refresh] = useRecordings();
  const moment = `${arena.epoch} ${arena.game?.results.at(-1)?.to}`;
  return (
    <>
      <RecordForm arena={arenaRef(state)} task={task} moment={moment} onSaved={refresh} />
      <RecordingList
        recordings={(recordings ?? []).filter(({ arena }) => arena === state.id)}
        onChange={refresh}
      />
      <a href="./lobby">All recordings are in the lobby</a>
    </>
  );
}

/** As `RecordSection`, where there is no server to keep recordings, so that they are files. */
export function RecordFileSection({ page: { state }, arena }: SectionProps): VNode {
  const task = useTask();
  const moment = `${arena.epoch} ${arena.game?.results.at(-1)?.to}`;
  return (
    <>
      <RecordForm arena={arenaRef(state)} task={task} moment={moment} />
      <a href={recordingLink("")}>Leave this arena, and play a file</a>
    </>
  );
}
