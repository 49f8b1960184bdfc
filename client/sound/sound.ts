import { type Signal, signal } from "@preact/signals";
import { browserStore, watchBrowserStore } from "../api/storage.ts";
import { type Cue, CUES, type Note } from "./cues.ts";
import { readOptions, type SoundOptions } from "./options.ts";
import { Synthesizer } from "./synthesizer.ts";

const KEY = "sound";
/** A cue is not repeated within this many milliseconds. */
const LEAST_GAP_MS = 70;
/** Hints are brisk, since the flock moves on. */
const SPEECH_RATE = 1.3;

/** The page's sound, speech and vibration, under options that the browser remembers. */
export class Sound {
  readonly options: Signal<SoundOptions> = signal(readOptions(browserStore.read(KEY)));
  /** The latest hint that is meant for a screen reader. */
  readonly caption: Signal<string> = signal("");
  readonly canVibrate: boolean = "vibrate" in navigator;
  readonly canSpeak: boolean = "speechSynthesis" in globalThis;

  readonly #synthesizer = new Synthesizer();
  readonly #playedAt = new Map<Cue, number>();
  /** A browser allows neither speech nor vibration before the first tap or key. */
  #touched = false;

  constructor() {
    watchBrowserStore(KEY, () => this.#adopt(readOptions(browserStore.read(KEY))));
    for (const type of ["pointerup", "keyup"]) {
      addEventListener(type, () => this.#wake(), { capture: true });
    }
  }

  /** Whether the browser's voice is in the middle of something. */
  get speaking(): boolean {
    return this.canSpeak && speechSynthesis.speaking;
  }

  choose(changes: Partial<SoundOptions>): void {
    this.#adopt({ ...this.options.value, ...changes });
    browserStore.write(KEY, { version: 1, ...this.options.value });
  }

  toggleMute(): void {
    this.choose({ muted: !this.options.value.muted });
  }

  cue(cue: Cue): void {
    const now = performance.now();
    if (!this.#audible || now - (this.#playedAt.get(cue) ?? -Infinity) < LEAST_GAP_MS) return;
    this.#playedAt.set(cue, now);
    const { notes, vibration } = CUES[cue];
    for (const note of notes) this.#synthesizer.play(note);
    if (this.canVibrate && this.options.peek().vibration) navigator.vibrate([...vibration]);
  }

  play(note: Note): void {
    if (this.#audible) this.#synthesizer.play(note);
  }

  /** Says a hint in the browser's voice if that is on, and otherwise to a screen reader. */
  hint(text: string): void {
    if (this.#voiced) return this.speak(text);
    // A screen reader says nothing of a text that has not changed.
    this.caption.value = text === this.caption.peek() ? `${text}\u00a0` : text;
  }

  /** Says a text in place of any other, if the browser's voice was chosen. */
  speak(text: string): void {
    if (text === "" || !this.#voiced) return;
    speechSynthesis.cancel();
    const utterance = new SpeechSynthesisUtterance(text);
    speechSynthesis.speak(Object.assign(utterance, { lang: "en", rate: SPEECH_RATE }));
  }

  get #audible(): boolean {
    return this.#touched && !this.options.peek().muted && !document.hidden;
  }

  get #voiced(): boolean {
    return this.canSpeak && this.#audible && this.options.peek().speaker === "voice";
  }

  #wake(): void {
    this.#touched = navigator.userActivation?.hasBeenActive ?? true;
    if (this.#audible) this.#synthesizer.wake();
  }

  #adopt(options: SoundOptions): void {
    const spoke = this.canSpeak && this.options.peek().speaker === "voice";
    if (spoke && (options.muted || options.speaker !== "voice")) speechSynthesis.cancel();
    this.options.value = options;
    if (options.muted) this.#synthesizer.sleep();
    else this.#wake();
  }
}
