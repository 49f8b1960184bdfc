import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { send } from "../api/api.ts";
import { keepHostToken } from "../api/credentials.ts";
import { useShareLinks } from "../api/use_share_links.ts";
import { CopyField } from "../kit/copy_field.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { TaskStatus, useTask } from "../kit/task.tsx";
import { confirmed } from "./confirm.tsx";

interface Rotation {
  readonly token: string;
}

const QUESTION = {
  title: "Replace the host link?",
  text:
    "The old link stops working everywhere, and only this browser stays the host. The new link " +
    "is shown next, so take this screen off the projector first.",
  verb: "Replace",
};

/** Rotates the host token, and shows the new host link once. */
export function RotateButton(): VNode {
  const task = useTask();
  const fresh = useSignal<Rotation | null>(null);
  async function rotate(): Promise<void> {
    if (!await confirmed(QUESTION)) return;
    const reply = await task.run(() => send<Rotation>("POST", "api/host/token"));
    if (reply === null) return;
    keepHostToken(reply.body.token);
    fresh.value = reply.body;
  }
  return (
    <>
      <button type="button" class="plain" onClick={rotate}>Replace the host link</button>
      <TaskStatus task={task} />
      {fresh.value !== null && <NewLink {...fresh.value} onClose={() => fresh.value = null} />}
    </>
  );
}

function NewLink({ token, onClose }: Rotation & { onClose(): void }): VNode {
  const [base] = useShareLinks("main");
  return (
    <Dialog title="Your new host link" onClose={onClose} sticky>
      <p>Keep it somewhere safe: whoever has it is the host.</p>
      {base !== undefined && (
        <CopyField label="Host link" text={`${base}lobby#host=${encodeURIComponent(token)}`} />
      )}
    </Dialog>
  );
}
