import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { call } from "../api.ts";
import type { Page } from "../page.ts";
import { isLocal, shareLinks } from "../share_links.ts";
import { Dialog } from "./dialog.tsx";
import { QrCode } from "./qr_code.tsx";

/** The link that friends should open, as text and as a QR code. */
export function ShareDialog({ page, onClose }: { page: Page; onClose(): void }): VNode {
  const { state: { id: arena }, pinnedLink } = page;
  const here = new URL(location.href);
  const links = useSignal(isLocal(here) ? [] : shareLinks(here, arena, []));
  const chosen = useSignal(0);
  useEffect(() => {
    if (!isLocal(here)) return;
    call<{ addresses: string[] }>("api/server").then((reply) => {
      links.value = shareLinks(here, arena, reply.ok ? reply.body.addresses : []);
    });
  }, []);

  const link = links.value.at(chosen.value);
  return (
    <Dialog title="Invite friends" onClose={onClose}>
      {link === undefined ? <p>Looking up the address…</p> : (
        <>
          {isLocal(new URL(link))
            ? (
              <p class="warning">
                Only this computer can open the arena. To let others in, the host restarts the
                server with <code>--host 0.0.0.0</code>.
              </p>
            )
            : (
              <>
                <QrCode text={link} />
                <label class="field">
                  <input
                    type="checkbox"
                    checked={pinnedLink.value === link}
                    onChange={({ currentTarget }) =>
                      pinnedLink.value = currentTarget.checked ? link : null}
                  />
                  Keep this code on screen
                </label>
              </>
            )}
          <CopyField key={link} text={link} />
        </>
      )}
      {links.value.length > 1 && (
        <label class="field">
          Network
          <select onChange={({ currentTarget }) => chosen.value = currentTarget.selectedIndex}>
            {links.value.map((each) => <option key={each}>{new URL(each).host}</option>)}
          </select>
        </label>
      )}
    </Dialog>
  );
}

function CopyField({ text }: { text: string }): VNode {
  const field = useRef<HTMLInputElement>(null);
  const result = useSignal("");
  async function copy(): Promise<void> {
    field.current!.select();
    // A page on plain HTTP has no clipboard API, but can still copy what is selected.
    const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false) ||
      document.execCommand("copy");
    result.value = copied ? "Copied." : "The link is selected: copy it from here.";
  }
  return (
    <>
      <div class="row">
        <input ref={field} readOnly value={text} aria-label="Link to this arena" />
        <button type="button" class="primary" onClick={copy}>Copy</button>
      </div>
      <p class="quiet reserved" role="status">{result.value}</p>
    </>
  );
}
