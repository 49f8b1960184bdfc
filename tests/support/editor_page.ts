/** For tests that type in the editor. */
import { until } from "./browser.ts";

export const textIn = (page) => page.evaluate(() => hoik.editor.document.text.value);
export const statusOf = (page) => page.locator(".status-line [role=status]");
export const fragmentOf = (source) => `#${new URLSearchParams({ v: "2", source })}`;

/** Selects the first such stretch of the text, or with `after` puts the cursor at its end. */
export function select(page, stretch, { after = false } = {}) {
  return page.evaluate(([stretch, after]) => {
    const { view } = hoik.editor.code;
    const from = view.state.doc.toString().indexOf(stretch);
    if (from < 0) throw new Error(`The text has no ${stretch}.`);
    const head = from + stretch.length;
    view.dispatch({ selection: { anchor: after ? head : from, head }, scrollIntoView: true });
    view.focus();
  }, [stretch, after]);
}

/** Pastes over the first such stretch of the text. */
export async function replace(page, before, after) {
  await select(page, before);
  await page.keyboard.insertText(after);
}

/** Waits until the arena that a tab shows runs a text. */
export function untilRunning(page, source) {
  return until(
    page,
    (source) =>
      globalThis.hoik?.state.source.value === source && hoik.client.status === "live" &&
      hoik.renderer.playback.pose.prey.count > 0,
    source,
  );
}

/** The positions of the prey in a tab's latest frame, by id. */
export function flockIn(page) {
  return page.evaluate(() => {
    const { count, id, x, y } = hoik.client.scene.prey;
    return Object.fromEntries(Array.from({ length: count }, (_, i) => [id[i], [x[i], y[i]]]));
  });
}
