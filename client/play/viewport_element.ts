import type { Renderer } from "../render/renderer.ts";

/** The renderer's element, made focusable, with a label that says what the keys do. */
export function focusableViewport({ element }: Renderer, label: string): HTMLElement {
  element.className = "viewport";
  element.tabIndex = 0;
  element.setAttribute("role", "application");
  element.setAttribute("aria-label", label);
  return element;
}
