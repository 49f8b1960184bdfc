import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Reply } from "../api/api.ts";
import { verifyHost } from "../api/host_rights.ts";

/** Requests made from one place on the page, one at a time, and how the last one went. */
export class RequestTask {
  readonly busy = signal(false);
  readonly problem = signal("");
  readonly note = signal("");

  /**
   * Makes a request, unless one is under way. Resolves to its answer, or to null if it failed.
   * @param done What to tell the viewer if it works.
   */
  async run<T>(request: () => Promise<Reply<T>>, done = ""): Promise<{ body: T } | null> {
    if (this.busy.value) return null;
    this.busy.value = true;
    this.problem.value = this.note.value = "";
    const reply = await request();
    this.busy.value = false;
    if (reply.ok) {
      this.note.value = done;
      return reply;
    }
    this.problem.value = reply.message;
    if (reply.reason === "unauthorized") verifyHost();
    return null;
  }
}

/** A task that lasts as long as the component. */
export function useTask(): RequestTask {
  return useMemo(() => new RequestTask(), []);
}

/** As a `ref`, it scrolls an element into view when that appears. */
export function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

/** How a task is going. A refusal stays until the next try, so that there is time to read it. */
export function TaskStatus({ task }: { task: RequestTask }): VNode {
  const problem = task.problem.value;
  const note = task.note.value;
  return (
    <div class="task" aria-live="polite">
      {task.busy.value && <p class="quiet working">Working…</p>}
      {problem !== "" && <p ref={reveal} class="problem">{problem}</p>}
      {note !== "" && <p class="done">{note}</p>}
    </div>
  );
}
