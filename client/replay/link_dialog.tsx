import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { uploadRecording } from "../api/api.ts";
import { recordingLink } from "../api/route.ts";
import { useShareLinks } from "../api/use_share_links.ts";
import { CopyField } from "../kit/copy_field.tsx";
import { Dialog } from "../kit/dialog.tsx";
import type { ReplaySession } from "./session.ts";
import { secondsOf, stamp } from "./times.ts";

interface Props {
  readonly session: ReplaySession;
  onClose(): void;
}

/** The link that opens a recording at the moment on show. It never carries a token or a pass. */
export function LinkDialog(
  { session: { replay, source }, id, onClose }: Props & { id: string },
): VNode {
  const [base] = useShareLinks("main");
  const atMoment = useSignal(true);
  const ticks = Math.floor(replay.position.value) - source.from;
  const link = recordingLink(id) + (atMoment.value ? `&t=${secondsOf(ticks)}` : "");
  return (
    <Dialog title="Link to this recording" onClose={onClose}>
      <label class="field">
        <input
          type="checkbox"
          checked={atMoment.value}
          onChange={({ currentTarget }) => atMoment.value = currentTarget.checked}
        />
        Open at {stamp(ticks)}
      </label>
      {base === undefined
        ? <p>Looking up the address…</p>
        : <CopyField key={link} label="Link" text={new URL(link, base).href} />}
    </Dialog>
  );
}

/** Lets the host put a file on the server, which needs it for a fork or a link. */
export function SaveDialog({ session, onClose }: Props): VNode {
  const busy = useSignal(false);
  const problem = useSignal("");
  async function save(): Promise<void> {
    if (busy.value) return;
    busy.value = true;
    const reply = await uploadRecording(session.file);
    busy.value = false;
    if (!reply.ok) return void (problem.value = reply.message);
    session.id.value = reply.body.id;
    history.replaceState(null, "", recordingLink(reply.body.id));
    onClose();
  }
  return (
    <Dialog title="Save to this server" onClose={onClose}>
      <p>
        This file is only on your device. Once the server has it, you can fork from any moment, and
        anyone who has its link can watch it.
      </p>
      <button type="button" class="primary" aria-busy={busy.value} onClick={save}>
        {busy.value ? "Saving…" : "Save"}
      </button>
      <p class="problem" role="alert">{problem.value}</p>
    </Dialog>
  );
}
