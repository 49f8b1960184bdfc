import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { RECORDING_EXTENSION } from "../../shared/recording/format.ts";
import type { KeptHistory, RecordingSummary } from "../../shared/recording/summary.ts";
import { fitTitle, MAX_TITLE_LENGTH } from "../../shared/rules/titles.ts";
import { arenaPath, call, fetchFile, PATIENTLY, refusal, type Reply, send } from "../api/api.ts";
import { STATIC_SITE } from "../api/backend.ts";
import { usePolling } from "../api/polling.ts";
import { download } from "../kit/download.ts";
import { isolated } from "../kit/format.ts";
import { type RequestTask, TaskStatus } from "../kit/task.tsx";
import { recordRanges } from "./record_ranges.ts";
import type { ArenaRef } from "./types.ts";

const POLL_MS = 5000;

interface Props {
  arena: ArenaRef;
  task: RequestTask;
  /** When this changes, the history is looked up at once. */
  moment?: string;
  onSaved?(): void;
}

/** Saves a part of an arena's history as a recording. */
export function RecordForm({ arena, task, moment, onSaved }: Props): VNode {
  const path = arenaPath(arena.id);
  const kept = useSignal<KeptHistory | null>(null);
  const chosen = useSignal("");
  const name = useSignal("");
  async function measure(): Promise<Reply<KeptHistory>> {
    const reply = await call<KeptHistory>(`${path}/history`);
    if (reply.ok) kept.value = reply.body;
    return reply;
  }
  usePolling(measure, POLL_MS, [moment]);
  const offers = kept.value === null ? [] : recordRanges(kept.value);
  const shown = offers.find(({ key }) => key === chosen.value) ?? offers.at(0);

  async function record(): Promise<Reply<Pick<RecordingSummary, "title">>> {
    const now = await measure();
    if (!now.ok) return now;
    const offer = recordRanges(now.body).find(({ key }) =>
      shown === undefined || key === shown.key
    );
    if (offer === undefined) return refusal("That part of the arena's history is no longer kept.");
    const { from, to, round } = offer;
    const title = name.value.trim() || fitTitle(arena.title, round ? `, round ${round}` : "");
    const asked = { from, to, title };
    if (!STATIC_SITE) return await send("POST", `${path}/recordings`, asked, PATIENTLY);
    const request = { method: "POST", body: JSON.stringify(asked) };
    const file = await fetchFile(`${path}/recordings`, request);
    if (!file.ok) return file;
    download(title + RECORDING_EXTENSION, file.body);
    return { ok: true, body: { title } };
  }
  async function save(event: Event): Promise<void> {
    event.preventDefault();
    const saved = await task.run(record);
    if (saved === null) return;
    task.note.value = `Saved “${isolated(saved.body.title)}”.`;
    name.value = "";
    onSaved?.();
  }

  return (
    <form class="stack" onSubmit={save}>
      <select
        aria-label="What to save"
        value={shown?.key}
        onChange={({ currentTarget }) => chosen.value = currentTarget.value}
      >
        {offers.map(({ key, label }) => <option key={key} value={key}>{label}</option>)}
      </select>
      <input
        dir="auto"
        maxLength={MAX_TITLE_LENGTH}
        aria-label="Name of the recording"
        placeholder="Name (optional)"
        value={name.value}
        onInput={({ currentTarget }) => name.value = currentTarget.value}
      />
      <button type="submit" class="primary">Save a recording</button>
      <TaskStatus task={task} />
    </form>
  );
}
