import { batch, effect, type Signal, signal } from "@preact/signals";
import type { ModelInfo } from "../../shared/engine/model.ts";
import type { Rpc } from "../../shared/runtime/rpc.ts";
import { readModelFile } from "../kit/model_files.ts";
import type { ModelChoice, ModelRun, OpenedTracks, TracksMethods } from "./messages.ts";

/** The model that the viewer has chosen, and while it is shown beside the tracks, its run. */
export class Comparison {
  readonly shown = signal(false);
  readonly info: Signal<ModelInfo>;
  readonly choice: Signal<ModelChoice>;
  /** The frame of the tracks that the model starts from. */
  readonly frame: Signal<number>;
  /** The model file that was opened last. It stays among the choices. */
  readonly file = signal<{ name: string; source: string; info: ModelInfo } | null>(null);
  /** The latest run that finished. It stays on show while the next is made. */
  readonly run = signal<ModelRun | null>(null);
  readonly busy = signal(false);
  readonly problem = signal("");
  readonly close: () => void;

  constructor(private readonly worker: Rpc<TracksMethods>, readonly tracks: OpenedTracks) {
    const [first] = tracks.models;
    this.info = signal(first);
    this.choice = signal({ model: first.id, params: {}, seed: 1, conversion: {} });
    this.frame = signal(tracks.fullestFrame);
    this.close = effect(() => {
      const [choice, frame] = [this.choice.value, this.frame.value];
      this.busy.value = this.shown.value;
      if (!this.shown.value) return void (this.run.value = null);
      let current = true;
      const settle = (run: ModelRun | null, problem: string) =>
        current && batch(() => {
          this.run.value = run;
          this.problem.value = problem;
          this.busy.value = false;
        });
      worker.call("compare", choice, frame)
        .then((run) => settle(run, ""), ({ message }) => {
          // The last run's sliders stay, so that a refused value can be taken back.
          const last = this.run.value;
          settle(last?.info.id === this.info.value.id ? last : null, message);
        });
      return () => void (current = false);
    });
  }

  /** Chooses a built-in model by its id, or else the model file. */
  choose(id: string): void {
    const builtIn = this.tracks.models.find((info) => info.id === id);
    const ref = builtIn ? { model: id } : { source: this.file.value!.source };
    batch(() => {
      this.problem.value = "";
      this.info.value = builtIn ?? this.file.value!.info;
      this.choice.value = { ...ref, params: {}, seed: 1, conversion: {} };
    });
  }

  change(changes: Partial<ModelChoice>): void {
    this.choice.value = { ...this.choice.value, ...changes };
  }

  /** Chooses a model file, or says why it cannot be used and returns false. */
  async openFile(file: File): Promise<boolean> {
    const text = await readModelFile(file);
    if (!text.ok) {
      this.problem.value = text.message;
      return false;
    }
    try {
      const info = await this.worker.call("describe", text.body);
      this.file.value = { name: file.name, source: text.body, info };
      this.choose(info.id);
      return true;
    } catch (error) {
      this.problem.value = `${file.name}: ${(error as Error).message}`;
      return false;
    }
  }
}
