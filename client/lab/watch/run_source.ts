import { signal } from "@preact/signals";
import { TICKS_PER_SECOND } from "../../../shared/engine/clock.ts";
import { clamp } from "../../../shared/engine/math.ts";
import { FrameDecoder } from "../../../shared/protocol/frame_decoder.ts";
import { Roster } from "../../../shared/protocol/roster.ts";
import type { Scene } from "../../../shared/protocol/scene.ts";
import { WorkerRpc } from "../../../shared/runtime/rpc.ts";
import { Emitter } from "../../net/emitter.ts";
import type { FrameSource, SourceEvents } from "../../render/playback/frame_source.ts";
import type { ReplayRequest } from "../plans/plan.ts";
import { describeCrash, startWorker } from "../start_worker.ts";
import type { ReplayMethods, RunFrame, RunOutcome } from "./run_replay.ts";

/** How many frames are kept ready, at the usual speed. */
const AHEAD = 20;
/** A longer wait between two pictures, as in a hidden tab, is not made up for. */
const LONGEST_WAIT_MS = 250;

/** Plays a run for a renderer, while a worker simulates it a little ahead. */
export class RunSource extends Emitter<SourceEvents> implements FrameSource {
  roster: Roster | null = null;
  scene: Scene | null = null;
  readonly playing = signal(true);
  readonly speed = signal(1);
  readonly step = signal(0);
  /** The run's outcome, once its last frame is on show. */
  readonly outcome = signal<RunOutcome | null>(null);
  readonly skipping = signal(false);
  readonly problem = signal("");

  readonly #request: ReplayRequest;
  #worker?: WorkerRpc<ReplayMethods>;
  #decoder?: FrameDecoder;
  #ready: RunFrame[] = [];
  /** Whether the worker has yet to answer a call. */
  #waiting = false;
  #replays = 0;
  #time = 0;
  #shownAt = 0;

  constructor(request: ReplayRequest) {
    super();
    this.#request = request;
    this.restart();
  }

  /** Goes back to the start, on a new worker, since the old one may be deep in a skip. */
  restart(): void {
    this.close();
    this.#ready = [];
    this.#decoder = undefined;
    this.outcome.value = null;
    this.skipping.value = false;
    this.problem.value = "";
    const worker = this.#worker = new WorkerRpc<ReplayMethods>(startWorker(), {
      onCrash: (message) => new Error(this.problem.value = describeCrash(message)),
    });
    const first = Promise.all([
      worker.call("openReplay", this.#request, String(++this.#replays)),
      worker.call("nextFrames", 1),
    ]).then(([standing, frames]) => {
      this.#decoder = new FrameDecoder(standing.arena);
      this.emit("roster", this.roster = new Roster(standing));
      return frames;
    });
    this.#buffer(first, () => this.#flush());
  }

  /** Pauses or plays. From the end it plays again from the start. */
  toggle(): void {
    const ended = this.outcome.value !== null;
    if (ended) this.restart();
    this.playing.value = ended || !this.playing.value;
  }

  /** Goes on to the last second, as fast as the worker can. */
  skip(): void {
    if (this.outcome.value !== null) return;
    this.playing.value = true;
    this.skipping.value = true;
  }

  close(): void {
    this.#worker?.close();
  }

  present(now: number): number {
    const elapsed = clamp(now - this.#shownAt, 0, LONGEST_WAIT_MS);
    this.#shownAt = now;
    if (this.#decoder === undefined) return this.#time;
    const speed = this.speed.peek();
    if (this.playing.peek()) this.#time += (elapsed * speed * TICKS_PER_SECOND) / 1000;
    while (this.#ready.length > 0 && this.scene!.time < this.#time) {
      this.#show(this.#ready.shift()!);
    }
    this.#time = Math.min(this.#time, this.scene!.time);

    if (this.#waiting) return this.#time;
    const complete = this.outcome.peek() !== null || this.#ready.at(-1)?.outcome !== undefined;
    const wanted = AHEAD * Math.max(1, speed) - this.#ready.length;
    if (complete && this.skipping.peek()) this.#endSkip();
    else if (this.skipping.peek()) this.#buffer(this.#worker!.call("skip"), () => this.#endSkip());
    else if (!complete && wanted > AHEAD / 2) {
      this.#buffer(this.#worker!.call("nextFrames", wanted));
    }
    return this.#time;
  }

  /** Adds a call's frames to those that are ready. After a failure, no more are asked for. */
  #buffer(call: Promise<RunFrame[]>, then?: () => void): void {
    const worker = this.#worker!;
    this.#waiting = true;
    call.then((frames) => {
      this.#waiting = false;
      this.#ready.push(...frames);
      then?.();
    }, ({ message }) => {
      if (!worker.closed) this.problem.value = describeCrash(message);
    });
  }

  #endSkip(): void {
    this.skipping.value = false;
    this.#flush();
  }

  /** Goes to the latest frame. Those before it are decoded too, since each builds on the last. */
  #flush(): void {
    for (const frame of this.#ready.splice(0)) this.#show(frame);
    this.#time = this.scene!.time;
  }

  #show({ message, step, outcome }: RunFrame): void {
    this.#decoder!.decode(message, (scene) => this.emit("frame", this.scene = scene));
    this.step.value = step;
    if (outcome !== undefined) this.outcome.value = outcome;
  }
}
