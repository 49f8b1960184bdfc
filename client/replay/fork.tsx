import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { ArenaSummary } from "../../shared/protocol/api.ts";
import type { ForkPoint } from "../../shared/recording/summary.ts";
import { call, PATIENTLY, send } from "../api/api.ts";
import { backend } from "../api/backend.ts";
import { arenaLink } from "../api/route.ts";
import { Dialog } from "../kit/dialog.tsx";
import { Icon } from "../kit/icon.tsx";
import type { ReplayPlayer } from "./player.ts";

type Forked = ArenaSummary & { readonly fork: ForkPoint };

interface Props {
  readonly replay: ReplayPlayer;
  /** The API path of the arena or the recording, or on the static site a recording's file. */
  readonly source: string | Blob;
  /** Called if the fork takes the place of what is on show. */
  onReplaced(): void;
  /** Why the moment on show cannot be forked, if it cannot. */
  obstacle?(): string | null;
}

/** Starts a new arena from the moment on show, and goes there. */
export function ForkButton({ replay, source, obstacle, onReplaced }: Props): VNode {
  const busy = useSignal(false);
  /** What must be said first: a refusal, or how the new arena differs from what was asked. */
  const word = useSignal<{ readonly text: string; readonly link?: string } | null>(null);

  async function fork(): Promise<void> {
    replay.playing.value = false;
    const { moment } = replay;
    if (busy.value || moment === undefined) return;
    const text = obstacle?.();
    if (text) return void (word.value = { text });
    busy.value = true;
    const { tick } = moment;
    const reply =
      await (typeof source === "string"
        ? send<Forked>("POST", `${source}/fork`, { tick }, PATIENTLY)
        : call<Forked>(`api/recordings/fork?tick=${tick}`, { method: "POST", body: source }));
    busy.value = false;
    if (!reply.ok) return void (word.value = { text: reply.message });
    const link = arenaLink(reply.body.id);
    const note = reply.body.fork.note;
    if (backend.enter !== undefined) {
      onReplaced();
      backend.enter(note);
    } else if (note === undefined) location.assign(link);
    else word.value = { text: note, link };
  }

  const said = word.value;
  return (
    <>
      <button
        type="button"
        class="worded"
        title={`Start a new arena from this moment${backend.enter ? ", in place of this" : ""}`}
        aria-busy={busy.value}
        onClick={fork}
      >
        <Icon name="fork" />
        <span>{busy.value ? "Forking…" : "Fork from here"}</span>
      </button>
      {said !== null && (
        <Dialog
          title={said.link ? "The fork is ready" : "This cannot be forked"}
          onClose={() => word.value = null}
        >
          <p>{said.text}</p>
          {said.link && <a href={said.link}>Open the new arena</a>}
        </Dialog>
      )}
    </>
  );
}
