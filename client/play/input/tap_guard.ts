/** A second press this soon and this near is the rest of a double tap. */
const DOUBLE_TAP = { ms: 500, pixels: 30 };
/** The events by which a press works a control. */
const PRESSES = ["pointerdown", "touchstart", "mousedown", "click"] as const;

/**
 * Keeps a tap on an element from pressing anything else. A tap may open a panel or bring up a
 * banner, and so move a control under the finger.
 */
export function confineTaps(element: HTMLElement): void {
  // After a touch, a browser clicks whatever is at that place by then, or is merely near it.
  element.addEventListener("touchend", (event) => {
    if (event.cancelable) event.preventDefault();
    // That click would also have ended any typing.
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && focused !== element) focused.blur();
  });

  element.addEventListener("pointerup", (tap) => {
    const guard = new AbortController();
    setTimeout(() => guard.abort(), DOUBLE_TAP.ms);
    function swallow(event: MouseEvent | TouchEvent): void {
      if (element.contains(event.target as Node)) return;
      const { clientX, clientY } = "changedTouches" in event ? event.changedTouches[0] : event;
      if (Math.hypot(clientX - tap.clientX, clientY - tap.clientY) > DOUBLE_TAP.pixels) return;
      event.stopPropagation();
      if (event.cancelable) event.preventDefault();
    }
    for (const type of PRESSES) {
      addEventListener(type, swallow, { capture: true, passive: false, signal: guard.signal });
    }
  });
}
