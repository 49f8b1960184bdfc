import type { VNode } from "preact";
import { Choices, type Options, Switch } from "../kit/controls.tsx";
import { IconButton } from "../kit/icon.tsx";
import type { SoundOptions } from "./options.ts";
import type { Sound } from "./sound.ts";

const SPEAKERS: Options<SoundOptions["speaker"]> = {
  none: ["Only when I ask", "Press H in the arena, and a screen reader says where to go."],
  voice: ["In the browser's voice", "Such as “Large flock, upper left”, every few seconds."],
  reader: ["Through my screen reader", "The same words, in your own reader's voice."],
};

export function MuteButton({ sound }: { sound: Sound }): VNode {
  const toggle = () => sound.toggleMute();
  return sound.options.value.muted
    ? <IconButton icon="muted" label="Unmute" onClick={toggle} />
    : <IconButton icon="sound" label="Mute" onClick={toggle} />;
}

/** Every option of sound, for the panel. */
export function SoundSection({ sound }: { sound: Sound }): VNode {
  const { muted, vibration, guide, speaker } = sound.options.value;
  return (
    <section>
      <h2>Sound and hints</h2>
      <div class="stack">
        <Switch
          label="Mute"
          help="No sound, voice or vibration."
          on={muted}
          onChange={(muted) => sound.choose({ muted })}
        />
        {sound.canVibrate && (
          <Switch
            label="Vibration"
            help="At a catch, a near miss and the countdown."
            on={vibration}
            onChange={(vibration) => sound.choose({ vibration })}
          />
        )}
        <Switch
          label="Guide tone"
          help="Beeps from the side of your target: higher for up, faster for near. A buzz is danger."
          on={guide}
          onChange={(guide) => sound.choose({ guide })}
        />
        <Choices
          legend="Spoken hints"
          options={SPEAKERS}
          barred={sound.canSpeak ? {} : { voice: "This browser has no voice." }}
          value={speaker}
          onChange={(speaker) => sound.choose({ speaker })}
        />
      </div>
    </section>
  );
}
