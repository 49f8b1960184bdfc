import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { isArenaId } from "../../shared/protocol/arena_id.ts";
import { arenaPath, call, needsPasscode } from "../api/api.ts";
import { arenaLink, codeIn } from "../api/route.ts";
import { VERBATIM } from "./verbatim.ts";

/** Goes to the arena whose code was read aloud. A misheard code stays in the box to be mended. */
export function CodeBox(): VNode {
  const field = useRef<HTMLInputElement>(null);
  const problem = useSignal("");
  async function go(event: Event): Promise<void> {
    event.preventDefault();
    problem.value = "";
    const typed = field.current!.value.trim();
    // A space may stand for a hyphen, or only for a pause in the reading.
    const code = codeIn(typed);
    for (const id of new Set([code, code.replaceAll("-", "")].filter(isArenaId))) {
      const reply = await call(arenaPath(id));
      if (reply.ok || needsPasscode(reply)) return location.assign(arenaLink(id));
      if (reply.status !== 404) return void (problem.value = reply.message);
    }
    problem.value = `No arena has the code “${typed}”. Check it with the host.`;
  }
  return (
    <form class="code-box" onSubmit={go}>
      <label for="code">Have a code?</label>
      <div class="row">
        <input
          ref={field}
          id="code"
          required
          {...VERBATIM}
          enterkeyhint="go"
          placeholder="Type it here"
        />
        <button type="submit" class="primary">Go</button>
      </div>
      <p class="problem" role="alert">{problem.value}</p>
    </form>
  );
}
