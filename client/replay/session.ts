import { batch, effect, signal } from "@preact/signals";
import type { Metrics, Player } from "../../shared/protocol/messages.ts";
import type { Recording } from "../../shared/recording/reader.ts";
import type { GameInfo } from "../../shared/rules/game_info.ts";
import { browserStore } from "../api/storage.ts";
import { Preferences } from "../play/preferences.ts";
import { isLarge, Renderer } from "../render/renderer.ts";
import { Theme } from "../render/theme/theme.ts";
import { ReplayPlayer } from "./player.ts";
import { RecordingReel } from "./recording_reel.ts";

/** An open recording with its deck and its stage, and what was so at the moment on show. */
export class ReplaySession {
  readonly reel: RecordingReel;
  readonly deck: ReplayPlayer;
  readonly stage: Renderer;
  readonly preferences: Preferences;
  /** Its id on the server. Null for a file that is only on the viewer's computer. */
  readonly id = signal<string | null>(null);
  readonly players = signal<readonly Player[]>([]);
  readonly game = signal<GameInfo | undefined>(undefined);
  readonly metrics = signal<Metrics["values"]>({});
  /** Why some of it does not play, if that is so. */
  readonly problem = signal<string | null>(null);
  readonly #stopStyling: () => void;
  #revision = 0;

  /** @param tick Where to stand, paused. Without it the recording plays from its start. */
  constructor(readonly recording: Recording, readonly file: Blob, tick?: number) {
    const { model } = recording.header;
    this.reel = new RecordingReel(recording);
    this.deck = new ReplayPlayer(this.reel, tick);
    this.deck.theme = new Theme(model.style);
    this.problem.value = recording.problem?.message ?? null;
    const stage = this.stage = new Renderer(this.deck);
    this.preferences = new Preferences(browserStore, signal(model));
    this.#stopStyling = effect(() => void (stage.style = this.preferences.style.value));
    this.deck.playing.value = tick === undefined && !stage.style.calm;
    stage.on("frame", () => this.#follow());
    // With no minimap here, a large world opens whole.
    const stop = stage.on("frame", () => {
      if (isLarge(recording.arena)) stage.camera.fit();
      stop();
    });
  }

  close(): void {
    this.#stopStyling();
    this.stage.close();
  }

  #follow(): void {
    const { cursor, revision } = this.reel;
    if (cursor?.broken) {
      this.problem.value ??= "This recording is damaged: some of its frames cannot be shown.";
    }
    if (cursor === null || revision === this.#revision) return;
    this.#revision = revision;
    batch(() => {
      this.players.value = [...cursor.roster.players.values()];
      this.game.value = cursor.roster.arena.game;
      this.metrics.value = cursor.metrics?.values ?? {};
    });
  }
}
