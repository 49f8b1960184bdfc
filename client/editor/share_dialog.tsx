import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { fitTitle } from "../../shared/rules/titles.ts";
import type { ArenaSummary } from "../../shared/protocol/api.ts";
import { arenaPath, send } from "../api/api.ts";
import { isHost } from "../api/host_rights.ts";
import { usePolledList } from "../api/polling.ts";
import { arenaEditorLink, EDITOR_LINK, siteLink } from "../api/route.ts";
import { isLocal } from "../api/share_links.ts";
import { mayRestart } from "../host/arena_actions.ts";
import { CopyField } from "../kit/copy_field.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { isolated } from "../kit/format.ts";
import { TaskStatus, useTask } from "../kit/task.tsx";
import { fragmentOf } from "./address.ts";
import type { Editor } from "./editor.ts";

const POLL_MS = 10_000;

/** The links that carry the model, and for the host the way to put it into a shared arena. */
export function ShareModelDialog({ editor, onClose }: { editor: Editor; onClose(): void }): VNode {
  const fragment = useSignal<string | null>(null);
  useEffect(() => void fragmentOf(editor).then((found) => fragment.value = found), []);
  const valid = editor.document.checked.value.info !== undefined;
  const here = new URL(location.href);
  return (
    <Dialog title="Share this model" onClose={onClose}>
      <p>The link holds the whole text. Whoever opens it gets a copy of their own.</p>
      {(here.protocol === "file:" || isLocal(here)) && (
        <p class="warning">
          Only this computer can open this address. Elsewhere, paste it under “Open” in any editor.
        </p>
      )}
      {fragment.value !== null && (
        <CopyField
          label="Link to this model"
          text={new URL(`${EDITOR_LINK}#${fragment.value}`, here).href}
        />
      )}
      {fragment.value !== null && valid && (
        <a href={siteLink(fragment.value)} target="_blank">Play it without the editor</a>
      )}
      {isHost.value && valid && !editor.live.shared && <ArenaForm editor={editor} />}
    </Dialog>
  );
}

/** Puts the model into one of the server's arenas, and goes on editing it there. */
function ArenaForm({ editor: { document } }: { editor: Editor }): VNode {
  const { list } = usePolledList<ArenaSummary>("api/arenas", POLL_MS);
  const target = useSignal("");
  const task = useTask();

  async function put(event: Event): Promise<void> {
    event.preventDefault();
    const [source, title] = [document.text.value, document.title.value];
    const arena = list?.find(({ id }) => id === target.value);
    const question = arena && `Put this model into “${isolated(arena.title || arena.id)}”?`;
    if (arena && !await mayRestart(arena, question!, "Switch")) return;
    const reply = await task.run<ArenaSummary>(() =>
      target.value === ""
        ? send("POST", "api/arenas", { source, title: fitTitle(title) })
        : send("POST", `${arenaPath(target.value)}/reset`, { source })
    );
    if (reply !== null) location.assign(arenaEditorLink(reply.body.id));
  }

  return (
    <form class="stack" onSubmit={put}>
      <h3>Run it for everyone</h3>
      <div class="row">
        <select
          aria-label="Arena"
          onChange={({ currentTarget }) => target.value = currentTarget.value}
        >
          <option value="">A new, public arena</option>
          {list?.map(({ id, title }) => (
            <option key={id} value={id}>{title ? `${title} (${id})` : id}</option>
          ))}
        </select>
        <button type="submit" class="primary">Put it there</button>
      </div>
      <TaskStatus task={task} />
    </form>
  );
}
