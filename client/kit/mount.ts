import { options, render, type VNode } from "preact";
import { TranslationGuard } from "./translation_guard.ts";

/** Renders a page, once, so that it goes on changing while a browser translates it. */
export function mount(page: VNode, root: HTMLElement): void {
  const guard = new TranslationGuard(root);
  options.debounceRendering = (rerender) => queueMicrotask(() => guard.around(rerender));
  guard.around(() => render(page, root));
}
