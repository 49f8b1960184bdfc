import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Params } from "../../shared/engine/params.ts";
import type { ArenaSummary } from "../../shared/protocol/api.ts";
import type { Scenario } from "../../shared/scenario/scenario.ts";
import { arenaPath, send } from "../api/api.ts";
import { usePolledList } from "../api/polling.ts";
import { arenaLink } from "../api/route.ts";
import { CopyField } from "../kit/copy_field.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { TaskStatus, useTask } from "../kit/task.tsx";

const POLL_MS = 10_000;

interface Props {
  /** The world that they evolved in. */
  scenario: Scenario;
  genes: Params;
  onClose(): void;
}

/** Lets the host put evolved prey into a new arena, or give their genes to a running one. */
export function ReleaseDialog(
  { scenario: { model, source, params }, genes, onClose }: Props,
): VNode {
  const { list } = usePolledList<ArenaSummary>("api/arenas", POLL_MS);
  const target = useSignal("");
  const released = useSignal<ArenaSummary | null>(null);
  const task = useTask();

  async function release(event: Event): Promise<void> {
    event.preventDefault();
    const reply = await task.run<ArenaSummary>(() =>
      target.value === ""
        ? send("POST", "api/arenas", { title: "Evolved prey", model, source, params })
        : send("PATCH", arenaPath(target.value), { params: genes })
    );
    released.value = reply?.body ?? null;
  }

  const arena = released.value;
  const link = arena && new URL(arenaLink(arena.id), location.href).href;
  return (
    <Dialog title="Release the evolved prey" onClose={onClose}>
      {link !== null && (
        <>
          <p class="done" role="status">
            They are loose in <bdi>{arena!.title || arena!.id}</bdi>. Give players this link.
          </p>
          <CopyField text={link} label="Link to the arena" />
          <a class="button" href={link} target="_blank" ref={(link) => link?.focus()}>
            Open the arena
          </a>
        </>
      )}
      {link === null && (
        <form class="stack" onSubmit={release}>
          <label class="labelled">
            Into
            <select onChange={({ currentTarget }) => target.value = currentTarget.value}>
              <option value="">A new arena</option>
              {list?.filter((arena) => arena.model === model).map(({ id, title }) => (
                <option key={id} value={id}>{title ? `${title} (${id})` : id}</option>
              ))}
            </select>
          </label>
          <small>
            {target.value === ""
              ? "A public arena, with the world that they evolved in."
              : "Its prey take the evolved genes at once. Players and their pieces stay."}
          </small>
          <TaskStatus task={task} />
          <div class="buttons end">
            <button type="submit" class="primary">Release</button>
          </div>
        </form>
      )}
    </Dialog>
  );
}
