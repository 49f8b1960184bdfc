/** For tests of what a page shows and sounds during a game. */
import assert from "node:assert/strict";
import { drawn, eventually } from "./browser.ts";

const FLOATING =
  ".standing, .clock, .match-bar, .headlines, .minimap, .banner, .phase-card, .pinned, " +
  ".option, .creature-meter, .tools, .zoom, .rewind, .standings, .address, .code, .steering button, " +
  ".score-bar .sides, .plate.top, .plate.on-camera, .score-bar .games";
export const PHONE_SIZES = [[640, 360], [320, 568], [360, 640]];

/** Checks that at each size the floating parts are whole, on the screen and clear of each other. */
export async function assertTidy(page, sizes) {
  for (const [width, height] of sizes) {
    await page.setViewportSize({ width, height });
    await drawn(page, 3);
    const faults = await page.evaluate((selector) => {
      const parts = [...document.querySelectorAll(selector)]
        .map((part) => ({ part, box: part.getBoundingClientRect() }))
        .filter(({ box }) => box.width > 0);
      return parts.flatMap(({ part, box: a }, index) => {
        // The arena's element clips what floats over it.
        const top = part.closest(".overlay")?.getBoundingClientRect().top ?? 0;
        const off = a.left < 0 || a.top < top || a.right > innerWidth || a.bottom > innerHeight;
        const cut = part.matches(".phase-card") && part.scrollHeight > part.clientHeight;
        const under = parts.slice(0, index).filter(({ box: b }) =>
          Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
          Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1
        ).map((other) => `on ${other.part.className}`);
        return [...off ? ["off the screen"] : [], ...cut ? ["cut off"] : [], ...under]
          .map((fault) => `${part.className} is ${fault}`);
      });
    }, FLOATING);
    assert.deepEqual(faults, [], `at ${width} by ${height}`);
  }
}

export const textOf = async (locator) => (await locator.innerText()).replace(/\s+/g, " ").trim();

export function untilText(locator, pattern) {
  return eventually(async () => pattern.test(await textOf(locator)), `${locator} has ${pattern}`);
}

/** Has a visitor's tabs note in `heard` each tone's pitch, each vibration and each utterance. */
export function listenIn(visitor) {
  return visitor.addInitScript(() => {
    globalThis.heard = { tones: [], vibrations: [], speech: [] };
    const spy = (owner, name, note) => {
      const real = owner[name];
      owner[name] = function (...args) {
        note(...args);
        return real.apply(this, args);
      };
    };
    spy(AudioParam.prototype, "setValueAtTime", (value) => value > 1 && heard.tones.push(value));
    spy(navigator, "vibrate", (pattern) => heard.vibrations.push(String(pattern)));
    spy(speechSynthesis, "speak", ({ text }) => heard.speech.push(text));
  });
}

/** Whether a tab has played a cue's first note and its vibration. */
export function hasPlayed(page, { notes: [{ pitch }], vibration }) {
  return page.evaluate(
    ([pitch, pattern]) => heard.tones.includes(pitch) && heard.vibrations.includes(pattern),
    [pitch, String(vibration)],
  );
}
