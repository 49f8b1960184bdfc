import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { ModeratorSummary } from "../../../shared/protocol/people.ts";
import { arenaPath, call, send } from "../../api/api.ts";
import { usePolledList } from "../../api/polling.ts";
import { isPrivate, useShareLinks } from "../../api/use_share_links.ts";
import { CopyField } from "../../kit/copy_field.tsx";
import { Dialog } from "../../kit/dialog.tsx";
import { isolated } from "../../kit/format.ts";
import { More } from "../../kit/controls.tsx";
import { QrCode } from "../../kit/qr_code.tsx";
import { TaskStatus, useTask } from "../../kit/task.tsx";
import { confirmed } from "../confirm.tsx";
import { Verb } from "./person_row.tsx";

const POLL_MS = 20_000;

type Invitation = ModeratorSummary & { readonly token: string };

/** Makes and revokes the links of an arena's moderators. */
export function ModeratorsSection({ arena }: { arena: string }): VNode {
  const path = `${arenaPath(arena)}/moderators`;
  const task = useTask();
  const field = useRef<HTMLInputElement>(null);
  const invitation = useSignal<Invitation | null>(null);
  const { list, refresh } = usePolledList<ModeratorSummary>(path, POLL_MS);

  async function invite(event: Event): Promise<void> {
    event.preventDefault();
    const reply = await task.run(() =>
      send<Invitation>("POST", path, { name: field.current!.value })
    );
    if (reply === null) return;
    invitation.value = reply.body;
    if (field.current) field.current.value = "";
    await refresh();
  }
  async function revoke({ id, name }: ModeratorSummary): Promise<void> {
    const text = "It stops working at once. What they have done stays.";
    if (
      !await confirmed({ title: `Revoke the link of ${isolated(name)}?`, text, verb: "Revoke" })
    ) return;
    await task.run(() => call(`${path}/${id}`, { method: "DELETE" }));
    await refresh();
  }

  return (
    <>
      <p class="quiet">
        A moderator can approve names, mute, kick and ban in this arena, and nothing else.
      </p>
      <form class="row" onSubmit={invite}>
        <input
          ref={field}
          dir="auto"
          aria-label="Who it is for"
          placeholder="Who it is for"
          autocomplete="off"
        />
        <button type="submit" class="primary">Make a link</button>
      </form>
      <ul class="people" aria-label="Moderators">
        {list?.map((moderator) => (
          <li key={moderator.id}>
            <bdi translate={false}>{moderator.name}</bdi>
            <Verb verb="Revoke" name={moderator.name} onClick={() => revoke(moderator)} />
          </li>
        ))}
      </ul>
      <TaskStatus task={task} />
      {invitation.value && (
        <LinkDialog
          arena={arena}
          invitation={invitation.value}
          onClose={() => invitation.value = null}
        />
      )}
    </>
  );
}

function LinkDialog(
  { arena, invitation, onClose }: { arena: string; invitation: Invitation; onClose(): void },
): VNode {
  const [base] = useShareLinks(arena);
  const link = base &&
    `${base}${base.includes("?") ? "&" : "?"}view=moderator#moderator=${invitation.token}`;
  return (
    <Dialog title={`The link of ${isolated(invitation.name)}`} onClose={onClose} sticky>
      <p>Whoever has this link can moderate, so keep it off the stream. It is shown only now.</p>
      {link && <CopyField text={link} label="Moderator's link" />}
      {link && (isPrivate(link)
        ? <p class="quiet">It works only on this computer, until you let phones join.</p>
        : (
          <More title="Show its QR code">
            <QrCode text={link} />
          </More>
        ))}
    </Dialog>
  );
}
