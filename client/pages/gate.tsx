import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { arenaPath, call } from "../api/api.ts";
import { keepPass, keyTo, passFor } from "../api/credentials.ts";
import { verifyHost } from "../api/host_rights.ts";
import { CodeBox } from "../kit/code_box.tsx";
import { PasscodeForm } from "../kit/passcode_form.tsx";
import type { Page } from "../play/page.ts";

/** A page with only the product's name and a message. */
export function NoticePage({ children }: { children: ComponentChildren }): VNode {
  return (
    <main class="gate">
      <h1>
        <img src="icon.svg" alt="" width="26" height="26" />
        Hoik Arena
      </h1>
      {children}
    </main>
  );
}

/** Shows a view of an arena, or in its place why the viewer cannot have it. */
export function Gate({ page, children }: { page: Page; children: VNode }): VNode {
  const { id, status } = page.state;
  if (!["refused", "missing", "gone"].includes(status.value)) return children;
  return (
    <NoticePage>
      {status.value === "refused"
        ? <PasscodePrompt page={page} />
        : <MissingArena id={id} seen={status.value === "gone"} />}
      <nav class="buttons">
        <a href="./lobby">Go to the lobby</a>
        {id !== "main" && status.value !== "refused" && <a href=".">Go to the main arena</a>}
      </nav>
    </NoticePage>
  );
}

/** Why an arena is not there. The socket does not tell one that failed from one that was deleted. */
function MissingArena({ id, seen }: { id: string; seen: boolean }): VNode {
  const failed = useSignal<boolean | null>(null);
  useEffect(() => {
    call(arenaPath(id)).then((reply) => failed.value = !reply.ok && reply.reason === "cannot_run");
  }, []);
  const why = failed.value
    ? "It has failed, and cannot run. The host can see why in the lobby."
    : seen && failed.value !== null && "The host has deleted it.";
  return (
    <div class="notice-card">
      {seen || failed.value ? <h2>This arena has been closed.</h2> : (
        <h2>
          There is no arena called “<bdi>{id}</bdi>” on this server.
        </h2>
      )}
      {why && <p class="quiet" role="alert">{why}</p>}
      <CodeBox />
    </div>
  );
}

/** Reloads as the same player. The pass goes in the address in case storage is blocked. */
function enter(pass: string | null): void {
  if (pass !== null) history.replaceState(null, "", `#pass=${encodeURIComponent(pass)}`);
  location.reload();
}

function PasscodePrompt({ page: { state, passcode: refused } }: { page: Page }): VNode | null {
  const path = arenaPath(state.id);
  const asking = useSignal(false);
  // A page that has been connected knows whether there was a passcode. Otherwise an old pass tells.
  const summary = state.summary.value;
  const changed = useSignal(summary ? summary.visibility === "passcode" : passFor(path) !== null);
  useEffect(() => {
    // The page may have got a valid pass since it connected, or be given one in a link.
    async function retry(): Promise<void> {
      await verifyHost();
      if (passFor(path) === refused) keepPass(path, null);
      const key = keyTo(path);
      if (key !== undefined && key !== refused) enter(passFor(path));
      else asking.value = true;
    }
    retry();
    addEventListener("hashchange", retry);
    return () => removeEventListener("hashchange", retry);
  }, []);
  return asking.value ? <PasscodeForm path={path} changed={changed.value} onPass={enter} /> : null;
}
