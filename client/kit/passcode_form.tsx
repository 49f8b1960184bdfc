import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { send } from "../api/api.ts";
import { keepPass } from "../api/credentials.ts";
import { VERBATIM } from "./verbatim.ts";

interface Props {
  /** The API path of the arena or recording: `arenaPath(id)` or `recordingPath(id)`. */
  path: string;
  /** @default "arena" */
  what?: "arena" | "recording";
  /** Whether a passcode that used to work no longer does. */
  changed?: boolean;
  /** Called once the pass is kept, so that `call` and `headersFor` use it. */
  onPass(pass: string): void;
}

/** Asks for a passcode, and exchanges it for a pass. */
export function PasscodeForm({ path, what = "arena", changed, onPass }: Props): VNode {
  const field = useRef<HTMLInputElement>(null);
  const problem = useSignal("");
  const busy = useSignal(false);
  useLayoutEffect(() => field.current!.focus(), []);

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    if (busy.value) return;
    busy.value = true;
    problem.value = "";
    const passcode = field.current!.value;
    const reply = await send<{ pass: string }>("POST", `${path}/pass`, { passcode });
    busy.value = false;
    if (reply.ok) {
      keepPass(path, reply.body.pass);
      return onPass(reply.body.pass);
    }
    problem.value = reply.message;
    field.current?.focus();
  }

  return (
    <form class="notice-card" onSubmit={submit}>
      <h2>{changed ? "The passcode has changed" : `This ${what} has a passcode`}</h2>
      <p class="quiet">Ask the host for {changed ? "the new one" : "it"}.</p>
      <label for="passcode">Passcode</label>
      <div class="row">
        <input
          ref={field}
          id="passcode"
          required
          {...VERBATIM}
          enterkeyhint="go"
          aria-invalid={problem.value !== ""}
          aria-describedby="passcode-problem"
        />
        <button type="submit" class="primary" aria-busy={busy.value}>Enter</button>
      </div>
      <p id="passcode-problem" class="problem reserved" role="alert">{problem.value}</p>
    </form>
  );
}
