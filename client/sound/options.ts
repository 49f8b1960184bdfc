/** Who says the hints: nobody, the browser's own voice, or a screen reader. */
export const SPEAKERS = ["none", "voice", "reader"] as const;

/** What the viewer wants to hear and feel. */
export interface SoundOptions {
  /** Stops all sound, speech and vibration. A screen reader is still told. */
  readonly muted: boolean;
  readonly vibration: boolean;
  /** Whether a repeated tone points the way. */
  readonly guide: boolean;
  readonly speaker: typeof SPEAKERS[number];
}

/** The options in what was stored, which may have any shape. */
export function readOptions(stored: unknown): SoundOptions {
  const { muted, vibration, guide, speaker } = Object(stored);
  return {
    muted: muted === true,
    vibration: vibration !== false,
    guide: guide === true,
    speaker: SPEAKERS.find((each) => each === speaker) ?? "none",
  };
}
