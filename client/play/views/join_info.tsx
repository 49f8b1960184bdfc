import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { isPrivate, useShareLinks } from "../../api/use_share_links.ts";
import { spoken } from "../../kit/format.ts";
import { QrCode } from "../../kit/qr_code.tsx";
import type { ArenaState } from "../arena_state.ts";

/** The arena's address and its QR code. `onAir` leaves out what is only for the host. */
export function JoinInfo({ state, onAir }: { state: ArenaState; onAir?: boolean }): VNode | null {
  const links = useShareLinks(state.id, state.status.value === "live");
  const summary = state.summary.value;
  const chosen = useSignal(0);
  const link = links.at(chosen.value % links.length);
  if (link === undefined || (onAir && isPrivate(link))) return null;
  if (isPrivate(link)) {
    return (
      <p class="address closed">
        <span>
          Only this computer can open the arena. To let others in, press “Let phones join” in the
          host's panel.
        </span>
      </p>
    );
  }
  const words = spoken(link);
  return (
    <>
      <p class="address" style={{ "--letters": words.length }}>
        <span class="quiet">Join at</span> <b translate={false}>{words}</b>
        {summary?.visibility === "passcode" && (
          <span class="quiet">
            with the passcode
          </span>
        )}
        {links.length > 1 && !onAir && (
          <button type="button" onClick={() => chosen.value++}>Other network</button>
        )}
      </p>
      <div class="code">
        <QrCode text={link} />
      </div>
    </>
  );
}
