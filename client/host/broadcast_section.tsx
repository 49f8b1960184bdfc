import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { arenaPath } from "../api/api.ts";
import {
  BROADCAST_PARTS,
  broadcastLink,
  type BroadcastOptions,
  broadcastOptionsOf,
  type BroadcastPart,
} from "../api/broadcast_link.ts";
import { passFor } from "../api/credentials.ts";
import { isPrivate, useShareLinks } from "../api/use_share_links.ts";
import { Switch } from "../kit/controls.tsx";
import { CopyField } from "../kit/copy_field.tsx";
import type { ArenaState } from "../play/arena_state.ts";

const PARTS: Readonly<Record<BroadcastPart, readonly [string, string]>> = {
  scores: ["Scores", "The top five, and the clock."],
  join: ["Join code", "The arena's address and its QR code. Never its passcode."],
  names: ["Names in the arena", "Over the pieces, and of the player on camera."],
  cards: ["Cards", "The countdown and the results."],
};

/** The link to the broadcast view, with its options. */
export function BroadcastSection({ state }: { state: ArenaState }): VNode {
  const chosen = useSignal(broadcastOptionsOf(new URLSearchParams()));
  const options = chosen.value;
  const choose = (change: Partial<BroadcastOptions>) => chosen.value = { ...options, ...change };
  const [shared] = useShareLinks(state.id);
  const locked = state.summary.value?.visibility === "passcode";
  const pass = locked ? passFor(arenaPath(state.id)) : null;
  const link = new URL(broadcastLink(state.id, options, pass), location.href).href;
  return (
    <>
      <p class="quiet">In OBS, add a Browser source with this link, at the size of your canvas.</p>
      <Switch
        label="Transparent background"
        help="The creatures fly over your own video."
        on={options.transparent}
        onChange={(transparent) => choose({ transparent })}
      />
      <Switch
        label="Follow the action"
        help="Otherwise it shows the whole arena."
        on={options.camera === "action"}
        onChange={(on) => choose({ camera: on ? "action" : "whole" })}
      />
      {BROADCAST_PARTS.map((part) => (
        <Switch
          key={part}
          label={PARTS[part][0]}
          help={PARTS[part][1]}
          on={!options.hidden.includes(part)}
          onChange={(on) =>
            choose({
              hidden: BROADCAST_PARTS.filter((each) =>
                each === part ? !on : options.hidden.includes(each)
              ),
            })}
        />
      ))}
      {shared !== undefined && isPrivate(shared) && (
        <p class="warning">Only this computer can open the arena, so no join code is shown.</p>
      )}
      {locked && <p class="warning">This link opens the arena. Keep it off the stream.</p>}
      <CopyField key={link} label="Link to the broadcast view" text={link} />
      <a href={link} target="_blank" rel="noopener">Preview the broadcast</a>
    </>
  );
}
