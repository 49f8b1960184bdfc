import { batch, type Signal, signal } from "@preact/signals";
import { InputError } from "../../shared/engine/errors.ts";
import { WorkerRpc } from "../../shared/runtime/rpc.ts";
import { loadWorker, newWorker } from "../api/workers.ts";
import type { Progress, TracksMethods } from "./messages.ts";
import { type Reading, titleOf, TracksSession } from "./session.ts";

const WORKER = "tracks_worker.js";

/** Files that a worker is reading. */
export interface Opening {
  readonly reading: Reading;
  readonly progress: Signal<Progress | null>;
}

/** Reads tracks, each set in a worker of its own, and holds the one that is open. */
export class TracksLoader {
  readonly session = signal<TracksSession | null>(null);
  readonly opening = signal<Opening | null>(null);
  /** Files whose settings are on show, and why they did not open. What was open stays so. */
  readonly asking = signal<{ readonly reading: Reading; readonly problem?: string } | null>(null);
  #worker?: WorkerRpc<TracksMethods>;

  /** @param onOpen Called once new tracks are on show. */
  constructor(private readonly onOpen: () => void) {}

  async open(reading: Reading): Promise<void> {
    const progress = signal<Progress | null>({ stage: "Reading" });
    const opening = { reading, progress };
    batch(() => {
      this.cancel();
      this.opening.value = opening;
    });
    await loadWorker(WORKER);
    if (this.opening.value !== opening) return;
    try {
      const worker = this.#worker = new WorkerRpc<TracksMethods>(newWorker(WORKER), {
        methods: { onProgress: (now: Progress) => void (progress.value = now) },
        onCrash: (message) =>
          new InputError(
            message === undefined
              ? "The reader could not start. Check the connection, and try again."
              : `The reader stopped: ${message}`,
          ),
      });
      const tracks = await worker.call("open", reading.files, reading.options);
      progress.value = null;
      this.#show(new TracksSession(reading, tracks, worker, progress));
    } catch (error) {
      if (this.opening.value !== opening) return;
      const problem = error instanceof InputError ? error.message : `It cannot be read: ${error}`;
      batch(() => {
        this.cancel();
        this.asking.value = { reading, problem };
      });
    }
  }

  /** Stops reading, and asks nothing more. */
  cancel(): void {
    this.#worker?.close();
    this.#worker = undefined;
    this.opening.value = this.asking.value = null;
  }

  close(): void {
    this.cancel();
    this.session.value?.close();
    this.session.value = null;
  }

  #show(session: TracksSession): void {
    const before = this.session.value;
    this.#worker = undefined;
    // The same files, read another way, keep their model. Its conversion was in the old units.
    if (before?.reading.files === session.reading.files) {
      const { comparison: old } = before;
      const { comparison } = session;
      if (before.tracks.dimensions === session.tracks.dimensions) {
        comparison.file.value = old.file.value;
        comparison.info.value = old.info.value;
        comparison.choice.value = { ...old.choice.value, conversion: {} };
        comparison.shown.value = old.shown.value;
      }
    }
    batch(() => {
      this.close();
      this.session.value = session;
      this.onOpen();
    });
    document.title = `${titleOf(session.reading.files)} · Hoik Arena`;
  }
}
