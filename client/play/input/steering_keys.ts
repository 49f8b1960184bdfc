import type { Page } from "../page.ts";
import { AT_REST, type Stick } from "../steering/controls.ts";

/** By the keys' places, so that they lie alike in every layout. */
const STICKS: Readonly<Record<string, Partial<Stick>>> = {
  ArrowLeft: { x: -1 },
  ArrowRight: { x: 1 },
  ArrowUp: { y: -1 },
  ArrowDown: { y: 1 },
  KeyA: { x: -1 },
  KeyD: { x: 1 },
  KeyW: { y: -1 },
  KeyS: { y: 1 },
  KeyE: { climb: 1 },
  KeyQ: { climb: -1 },
};
/** Where these keys have a meaning of their own. */
const BUSY = "input, select, textarea, dialog, [role=slider], [role=tab], .rewind.open";

/**
 * Lets keys steer and dash. They do wherever the focus is, since a game may start while it is on
 * a button, and they bring it to the viewport. Returns a function that stops it.
 */
export function listenToSteeringKeys({ renderer, steering }: Page): () => void {
  const { element } = renderer;
  const held = new Set<string>();
  const listening = new AbortController();
  const { signal } = listening;
  /** Whether a pointer last worked the arena. If keys did, the arrows are the cursor's. */
  let pointed = false;

  function update(): void {
    const along = (axis: keyof Stick) =>
      Math.sign([...held].reduce((sum, code) => sum + (STICKS[code][axis] ?? 0), 0));
    steering.controls.keys = held.size === 0
      ? AT_REST
      : { x: along("x"), y: along("y"), climb: along("climb") };
  }

  function release(): void {
    held.clear();
    update();
  }

  function press(event: KeyboardEvent): void {
    const { code, target } = event;
    if (event.key === "Tab" || event.key === "Enter") pointed = false;
    // With Meta down, a Mac reports no other key's release.
    if (event.ctrlKey || event.metaKey || event.altKey) return release();
    if (!renderer.live || (target as Element).closest(BUSY)) return;
    const arrow = code.startsWith("Arrow");
    if (code === "Space") {
      if (!steering.engaged.value || (target !== element && target !== document.body)) return;
      if (!event.repeat) steering.dash();
    } else {
      if (!(code in STICKS) || (arrow && event.shiftKey)) return;
      const takesOver = target === element && (!arrow || pointed);
      if (!(takesOver ? steering.engage() : steering.engaged.value)) return;
      held.add(code);
      update();
      element.focus({ preventScroll: true });
    }
    event.preventDefault();
    event.stopPropagation();
  }

  addEventListener("keydown", press, { capture: true, signal });
  addEventListener("keyup", ({ code }) => held.delete(code) && update(), { capture: true, signal });
  addEventListener("blur", release, { signal });
  element.addEventListener("pointerdown", () => pointed = true, { signal });
  return () => listening.abort();
}
