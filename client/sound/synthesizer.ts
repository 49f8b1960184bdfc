import type { Note } from "./cues.ts";

/** A note takes this many seconds to reach its volume, so that it does not click. */
const ATTACK = 0.005;
/** An exponential fade cannot reach 0. */
const SILENT = 0.001;
/** Leaves room for several notes at once. */
const LEVEL = 0.4;

/** Plays notes with Web Audio. It is silent until `wake`, and where there is no Web Audio. */
export class Synthesizer {
  #context: AudioContext | undefined;

  /** Call from a tap or a key press: a browser starts audio at no other time. */
  wake(): void {
    if (typeof AudioContext === "undefined") return;
    this.#context ??= new AudioContext();
    if (this.#context.state !== "running") this.#context.resume().catch(() => {});
  }

  /** Lets the device's audio rest until the next `wake`. */
  sleep(): void {
    this.#context?.suspend().catch(() => {});
  }

  play({ wave, pitch, to = pitch, length, volume, delay = 0, pan = 0 }: Note): void {
    const context = this.#context;
    // A stopped context would save its notes up, and play them all at once.
    if (context?.state !== "running") return;
    const start = context.currentTime + delay;
    const end = start + length;
    const oscillator = new OscillatorNode(context, { type: wave });
    oscillator.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(to, end);
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(LEVEL * volume, start + ATTACK)
      .exponentialRampToValueAtTime(SILENT, end);
    oscillator.connect(envelope).connect(new StereoPannerNode(context, { pan }))
      .connect(context.destination);
    oscillator.start(start);
    oscillator.stop(end);
  }
}
