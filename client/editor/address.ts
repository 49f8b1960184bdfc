/** What a tab opens on, and how its address and its storage follow the text. */
import { effect } from "@preact/signals";
import * as v from "valibot";
import { backend } from "../api/backend.ts";
import { modelFragment } from "../api/route.ts";
import { tabStore } from "../api/storage.ts";
import type { ArenaState } from "../play/arena_state.ts";
import type { Editor } from "./editor.ts";

/** Browsers limit how often a page may change its address. */
const ADDRESS_DELAY_MS = 400;

/** `base` is the arena's text that `text` was made from. */
const TAB_STATE = v.object({ text: v.string(), base: v.nullable(v.string()) });
export type TabState = v.InferOutput<typeof TAB_STATE>;

/** What this tab last had in the editor of an arena. */
export function tabStateOf(arena: string): TabState | null {
  const { success, output } = v.safeParse(TAB_STATE, tabStore.read(`editor ${arena}`));
  return success ? output : null;
}

/** Whether the page was reloaded or gone back to. Its address may then be older than its text. */
export function isReturning(): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type === "reload" || navigation?.type === "back_forward";
}

/** The fragment that carries the text, and the seed and the sliders if the page's own arena runs it. */
export async function fragmentOf({ document, live }: Editor): Promise<string> {
  const text = document.text.value;
  return live.applied.value && await backend.link?.().catch(() => "") || modelFragment(text);
}

/** Keeps the tab's state current, and beside the page's own arena the address too. */
export function trackTab(editor: Editor, state: ArenaState): void {
  const { document: { text, unkept }, live } = editor;
  effect(() => tabStore.write(`editor ${state.id}`, { text: text.value, base: live.base.value }));
  addEventListener("beforeunload", (event) => unkept.value && event.preventDefault());
  if (live.shared) return;
  effect(() => {
    if (text.value === "" || state.arena.value === null) return;
    const timer = setTimeout(async () => {
      const address = `#${await fragmentOf(editor)}`;
      try {
        history.replaceState(null, "", address);
      } catch {
        // A sandboxed frame or a local file may not. "Share" still has the link.
      }
    }, ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  });
}
