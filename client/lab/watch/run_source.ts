import { signal } from "@preact/signals";
import { TICKS_PER_SECOND } from "../../../shared/engine/clock.ts";
import { clamp } from "../../../shared/engine/math.ts";
import { FrameDecoder } from "../../../shared/protocol/frame_decoder.ts";
import { Roster } from "../../../shared/protocol/roster.ts";
import type { Scene } from "../../../shared/protocol/scene.ts";
import { Emitter } from "../../net/emitter.ts";
import type { FrameSource, SourceEvents } from "../../render/playback/frame_source.ts";
import type { ReplayRequest } from "../plans/plan.ts";
import { startWorker } from "../start_worker.ts";
import type { Cue, Footage } from "./performer.ts";
import type { Ending, Shot } from "./run_replay.ts";

/** How many frames are kept ready, at the usual speed. */
const AHEAD = 20;
/** A longer wait between two pictures, as in a hidden tab, is not made up for. */
const LONGEST_WAIT_MS = 250;

/** Plays a run for a stage, while a worker simulates it a little ahead. */
export class RunSource extends Emitter<SourceEvents> implements FrameSource {
  roster: Roster | null = null;
  scene: Scene | null = null;
  readonly playing = signal(true);
  readonly speed = signal(1);
  readonly step = signal(0);
  /** What the run came to, once its last frame is on show. */
  readonly ending = signal<Ending | null>(null);
  readonly skipping = signal(false);
  readonly problem = signal("");

  readonly #request: ReplayRequest;
  #worker?: Worker;
  #decoder?: FrameDecoder;
  #ready: Shot[] = [];
  /** The cue that the worker has yet to answer. */
  #asked: Cue | null = null;
  #showings = 0;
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
    this.ending.value = null;
    this.skipping.value = false;
    this.problem.value = "";
    this.#worker = startWorker((problem) => this.problem.value = problem);
    this.#worker.onmessage = ({ data }) => this.#take(data);
    this.#ask({ type: "open", request: this.#request, epoch: String(++this.#showings) });
  }

  /** Pauses or plays. From the end it plays again from the start. */
  toggle(): void {
    const ended = this.ending.value !== null;
    if (ended) this.restart();
    this.playing.value = ended || !this.playing.value;
  }

  /** Goes on to the last second, as fast as the worker can. */
  skip(): void {
    if (this.ending.value !== null) return;
    this.playing.value = true;
    this.skipping.value = true;
  }

  close(): void {
    if (this.#worker === undefined) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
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

    const made = this.ending.peek() !== null || this.#ready.at(-1)?.ending !== undefined;
    const frames = AHEAD * Math.max(1, speed) - this.#ready.length;
    if (this.#asked !== null) return this.#time;
    if (made && this.skipping.peek()) this.#jump();
    else if (this.skipping.peek()) this.#ask({ type: "skip" });
    else if (!made && frames > AHEAD / 2) this.#ask({ type: "more", frames });
    return this.#time;
  }

  #ask(cue: Cue): void {
    this.#asked = cue;
    this.#worker!.postMessage({ cue });
  }

  #take({ standing, shots }: Footage): void {
    const continues = this.#asked?.type === "more";
    this.#asked = null;
    this.#ready.push(...shots);
    if (standing !== undefined) {
      this.#decoder = new FrameDecoder(standing.arena);
      this.emit("roster", this.roster = new Roster(standing));
    }
    if (continues) return;
    if (standing === undefined) this.skipping.value = false;
    this.#flush();
  }

  #jump(): void {
    this.skipping.value = false;
    this.#flush();
  }

  /** Goes to the latest frame. Those before it are decoded too, since each builds on the last. */
  #flush(): void {
    for (const shot of this.#ready.splice(0)) this.#show(shot);
    this.#time = this.scene!.time;
  }

  #show({ message, step, ending }: Shot): void {
    this.#decoder!.decode(message, (scene) => this.emit("frame", this.scene = scene));
    this.step.value = step;
    if (ending !== undefined) this.ending.value = ending;
  }
}
