import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { NetworkStatus } from "../../shared/protocol/api.ts";
import { call, send } from "../api/api.ts";
import { usePolling } from "../api/polling.ts";
import { shareLinks } from "../api/share_links.ts";
import { networkChanges } from "../api/use_share_links.ts";
import { spoken } from "../kit/format.ts";
import { QrCode } from "../kit/qr_code.tsx";
import { TaskStatus, useTask } from "../kit/task.tsx";
import { confirmed } from "./confirm.tsx";

const PATH = "api/host/network";
const POLL_MS = 2000;
/** Time enough to take out a phone and scan the code. */
const ADVICE_MS = 30_000;

const OPENING = {
  title: "Let phones join?",
  text: "Anyone on a network that this computer is on can then watch and play in the arenas that " +
    "have no passcode, and see their recordings. Only you are the host. Nothing is encrypted, so " +
    "use a network that you trust. It lasts until you stop it, or the server stops. If a firewall " +
    "asks, allow it.",
  verb: "Let them join",
};
const CLOSING = {
  title: "Stop letting phones join?",
  text: "Every other device is cut off at once. Scores are kept.",
  verb: "Stop",
};

/** Opens the server to the local network, and tells whether anyone has got through. */
export function LetPhonesJoin({ arena }: { arena: string }): VNode | null {
  const status = useSignal<NetworkStatus | null>(null);
  const task = useTask();
  const changes = useRef(0);
  async function refresh(): Promise<void> {
    const before = changes.current;
    const reply = await call<NetworkStatus>(PATH);
    if (reply.ok && before === changes.current) status.value = reply.body;
  }
  usePolling(refresh, POLL_MS, []);
  async function change(open: boolean): Promise<void> {
    if (!await confirmed(open ? OPENING : CLOSING)) return;
    const reply = await task.run(() => send<NetworkStatus>("PUT", PATH, { open }));
    if (reply === null) return;
    changes.current++;
    status.value = reply.body;
    networkChanges.value++;
  }

  if (status.value === null) return null;
  const { open, switchable, addresses, reached } = status.value;
  if (!switchable && (!open || reached !== false)) return null;
  const links = addresses.length > 0 ? shareLinks(new URL(location.href), arena, addresses) : [];
  const news = !open
    ? "Only this computer can open the arena."
    : links.length === 0
    ? "This computer is on no network."
    : reached
    ? "A phone or another computer has got through."
    : "Waiting for the first phone…";
  return (
    <div class="stack network">
      <div class="heading">
        <p role="status" class={reached ? "done" : "quiet"}>{news}</p>
        {switchable && (
          <button
            type="button"
            class={open ? "plain" : "primary"}
            onClick={() => change(!open)}
          >
            {open ? "Stop sharing" : "Let phones join"}
          </button>
        )}
      </div>
      <TaskStatus task={task} />
      {open && !reached && links.length > 0 && <FirstPhone links={links} />}
    </div>
  );
}

function FirstPhone({ links: [link, ...others] }: { links: readonly string[] }): VNode {
  const late = useSignal(false);
  useEffect(() => {
    const timer = setTimeout(() => late.value = true, ADVICE_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <>
      <div class="row">
        <QrCode text={link} />
        <p>
          On the same Wi-Fi, scan this or open <b translate={false}>{spoken(link)}</b>
        </p>
      </div>
      <details class="more" open={late.value}>
        <summary>If no phone gets through</summary>
        <ul class="advice">
          <li>Check that the phone is on the same Wi-Fi as this computer, with no VPN.</li>
          <li>Allow “deno”, or port {new URL(link).port || 80}, in this computer's firewall.</li>
          <li>
            School and guest networks often keep devices apart. Put this computer and the phones on
            a phone's hotspot instead.
          </li>
          {others.length > 0 && (
            <li>
              Try this computer's other addresses:{" "}
              <span translate={false}>{others.map(spoken).join(", ")}</span>
            </li>
          )}
        </ul>
      </details>
    </>
  );
}
