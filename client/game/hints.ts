import type { Page } from "../play/page.ts";
import type { RenderState } from "../render/layers/render_state.ts";
import { beaconOf, hintOf } from "../sound/bearings.ts";
import { targetOf } from "./targets.ts";

/** Milliseconds from a hint to the next: of a danger, of anything new, and of the same again. */
const HINT_GAP = { danger: 1200, news: 2500, repeat: 6000 };
/** Milliseconds between two looks for a target, unless the guide tone sets the pace. */
const LOOK_MS = 300;

/**
 * Says where to go and sounds the guide tone, as far as the viewer has asked for either. Within
 * `element`, H asks for a hint and M mutes. Returns a function that stops it.
 */
export function giveHints(page: Page, element: HTMLElement): () => void {
  const { sound, renderer, creature, play: { game } } = page;
  let asked = false;
  let lookAt = 0;
  let said = { text: "", at: -Infinity };

  function say(text: string, at: number): void {
    said = { text, at };
    sound.hint(text);
  }

  function follow(frame: RenderState): void {
    const { guide, muted, speaker: chosen } = sound.options.value;
    const speaker = muted && chosen === "voice" ? "none" : chosen;
    const { now, roster: { arena } } = frame;
    if (asked) {
      asked = false;
      const target = targetOf(page, frame);
      return say(target ? hintOf(target) : "Nothing in view", now);
    }
    if ((!guide && speaker === "none") || now < lookAt || !renderer.live) return;
    if (arena.paused || game.halted.value || creature.comeback.value !== null) return;
    lookAt = now + LOOK_MS;
    const target = targetOf(page, frame);
    if (target === null) return;
    if (guide) {
      const { note, wait } = beaconOf(target);
      sound.play(note);
      lookAt = now + wait;
    }
    if (speaker === "none" || (sound.speaking && !target.danger)) return;
    const text = hintOf(target);
    const kind = text === said.text ? "repeat" : target.danger ? "danger" : "news";
    if (now - said.at >= HINT_GAP[kind]) say(text, now);
  }

  function onKey({ key, ctrlKey, metaKey, altKey, repeat, target }: KeyboardEvent): void {
    if (ctrlKey || metaKey || altKey || repeat || target instanceof HTMLSelectElement) return;
    if (key.toLowerCase() === "h") asked = true;
    if (key.toLowerCase() === "m") sound.toggleMute();
  }

  element.addEventListener("keydown", onKey);
  const stop = renderer.on("frame", follow);
  return () => {
    stop();
    element.removeEventListener("keydown", onKey);
  };
}
