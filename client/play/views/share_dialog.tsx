import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { arenaPath } from "../../api/api.ts";
import { passFor } from "../../api/credentials.ts";
import { isPrivate, useShareLinks } from "../../api/use_share_links.ts";
import { CopyField } from "../../kit/copy_field.tsx";
import { Dialog } from "../../kit/dialog.tsx";
import { spoken } from "../../kit/format.ts";
import { QrCode } from "../../kit/qr_code.tsx";
import type { Page } from "../page.ts";

/** The link that friends should open: to read aloud, to copy and to scan. */
export function ShareDialog({ page, onClose }: { page: Page; onClose(): void }): VNode {
  const { state, pinnedLink } = page;
  const links = useShareLinks(state.id);
  const chosen = useSignal(0);
  const withPass = useSignal(false);
  const locked = state.summary.value?.visibility === "passcode";
  const pass = locked ? passFor(arenaPath(state.id)) : null;
  const short = links.at(chosen.value % links.length);
  const link = withPass.value && pass ? `${short}#pass=${encodeURIComponent(pass)}` : short ?? "";
  return (
    <Dialog title="Invite friends" onClose={onClose}>
      {short === undefined ? <p>Looking up the address…</p> : (
        <>
          {isPrivate(short)
            ? (
              <p class="warning">
                Only this computer can open the arena. To let others in, the host presses “Let
                phones join” in the host's panel.
              </p>
            )
            : (
              <>
                <QrCode text={link} />
                <p class="spoken">{spoken(short)}</p>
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
          {pass !== null && (
            <label class="field">
              <input
                type="checkbox"
                checked={withPass.value}
                onChange={({ currentTarget }) => withPass.value = currentTarget.checked}
              />
              Let them in without typing the passcode
            </label>
          )}
          <CopyField key={link} label="Link to this arena" text={link} />
        </>
      )}
      {links.length > 1 && (
        <label class="field">
          Network
          <select onChange={({ currentTarget }) => chosen.value = currentTarget.selectedIndex}>
            {links.map((each) => <option key={each}>{new URL(each).host}</option>)}
          </select>
        </label>
      )}
    </Dialog>
  );
}
