/** What each event of a game sounds and feels like. */

/** One note. Times are in seconds, and pitches in hertz. */
export interface Note {
  readonly wave: "sine" | "triangle" | "square" | "sawtooth";
  readonly pitch: number;
  /** The pitch that it slides to. */
  readonly to?: number;
  readonly length: number;
  /** From 0 to 1. */
  readonly volume: number;
  readonly delay?: number;
  /** From -1, left, to 1, right. */
  readonly pan?: number;
}

interface CueSpec {
  readonly notes: readonly Note[];
  /** Milliseconds on and off in turn. */
  readonly vibration: readonly number[];
}

function tune(pitches: readonly number[], beat: number): Note[] {
  return pitches.map((pitch, at) => (
    { wave: "triangle", pitch, length: 2 * beat, volume: 0.5, delay: at * beat }
  ));
}

export const CUES = {
  catch: {
    notes: [{ wave: "triangle", pitch: 660, to: 1100, length: 0.1, volume: 0.5 }],
    vibration: [15],
  },
  caught: {
    notes: [{ wave: "sawtooth", pitch: 330, to: 70, length: 0.5, volume: 0.4 }],
    vibration: [250],
  },
  nearMiss: {
    notes: [{ wave: "sine", pitch: 900, to: 250, length: 0.2, volume: 0.3 }],
    vibration: [10, 50, 10],
  },
  comeback: { notes: tune([392, 587], 0.08), vibration: [30] },
  slowed: { notes: tune([262, 196], 0.12), vibration: [80] },
  quickened: { notes: tune([262, 392], 0.06), vibration: [20] },
  count: { notes: [{ wave: "sine", pitch: 440, length: 0.15, volume: 0.5 }], vibration: [25] },
  go: { notes: [{ wave: "sine", pitch: 880, length: 0.5, volume: 0.5 }], vibration: [120] },
  end: { notes: tune([523, 392, 262], 0.14), vibration: [100, 80, 100] },
  win: { notes: tune([523, 659, 784, 1047], 0.12), vibration: [60, 60, 60, 60, 200] },
} as const satisfies Record<string, CueSpec>;

export type Cue = keyof typeof CUES;
