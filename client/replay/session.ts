import { batch, effect, type Signal, signal } from "@preact/signals";
import type { ModelInfo } from "../../shared/engine/model.ts";
import type { Metrics, Player } from "../../shared/protocol/messages.ts";
import type { Recording } from "../../shared/recording/reader.ts";
import type { GameInfo } from "../../shared/rules/game_info.ts";
import { browserStore } from "../api/storage.ts";
import { Preferences } from "../play/preferences.ts";
import { isLarge, Renderer } from "../render/renderer.ts";
import { Theme } from "../render/theme/theme.ts";
import { ReplayPlayer } from "./player.ts";
import { RecordingSource } from "./recording_source.ts";

/** An open recording with its player and renderer, and the state at the moment on show. */
export class ReplaySession {
  readonly source: RecordingSource;
  readonly replay: ReplayPlayer;
  readonly renderer: Renderer;
  readonly preferences: Preferences;
  /** Its id on the server. Null for a file that is only on the viewer's computer. */
  readonly id = signal<string | null>(null);
  /** A model file may have been edited during the recording. */
  readonly model: Signal<ModelInfo>;
  readonly modelText = signal<string | null>(null);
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
    this.source = new RecordingSource(recording);
    this.replay = new ReplayPlayer(this.source, tick);
    this.replay.theme = new Theme(model.style);
    this.model = signal(model);
    this.problem.value = recording.problem?.message ?? null;
    const renderer = this.renderer = new Renderer(this.replay);
    this.preferences = new Preferences(browserStore, this.model);
    this.#stopStyling = effect(() => void (renderer.style = this.preferences.style.value));
    this.replay.playing.value = tick === undefined && !renderer.style.calm;
    renderer.on("frame", () => this.#follow());
    // With no minimap here, a large world opens whole.
    const stop = renderer.on("frame", () => {
      if (isLarge(recording.arena)) renderer.camera.fit();
      stop();
    });
  }

  close(): void {
    this.#stopStyling();
    this.renderer.close();
  }

  #follow(): void {
    const { cursor, revision } = this.source;
    if (cursor?.broken) {
      this.problem.value ??= "This recording is damaged: some of its frames cannot be shown.";
    }
    if (cursor === null || revision === this.#revision) return;
    this.#revision = revision;
    batch(() => {
      const { file } = cursor.roster;
      if (file !== undefined && file.source !== this.modelText.value) {
        this.modelText.value = file.source;
        this.model.value = file.info;
        this.replay.theme = new Theme(file.info.style);
      }
      this.players.value = [...cursor.roster.players.values()];
      this.game.value = cursor.roster.arena.game;
      this.metrics.value = cursor.metrics?.values ?? {};
    });
  }
}
