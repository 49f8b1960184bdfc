import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import { clamp } from "../../shared/engine/math.ts";
import { LAYERS } from "../../shared/engine/model.ts";
import { Roster } from "../../shared/protocol/roster.ts";
import { Scene } from "../../shared/protocol/scene.ts";
import type { ReplayReader, ReplaySource } from "../replay/source.ts";
import { type ModelRun, packedColumns } from "./messages.ts";

/** A model's finished run as a replay source. Its positions are the model's own ticks. */
export class ModelRunSource implements ReplaySource {
  readonly from = 0;
  readonly to: number;
  readonly #ticksPerStep: number;
  readonly #ticksPerFrame: number;
  readonly #roster: Roster;
  readonly #scene: Scene;

  constructor(private readonly run: ModelRun) {
    this.#ticksPerStep = TICKS_PER_SECOND / run.info.stepsPerSecond;
    this.#ticksPerFrame = run.frames.stride * this.#ticksPerStep;
    this.to = (run.frames.starts.length - 1) * this.#ticksPerFrame;
    this.#roster = new Roster(run.standing);
    this.#scene = new Scene(run.standing.arena);
  }

  /** The position that goes with a time of the tracks. */
  positionAt(time: number): number {
    const { from, conversion } = this.run;
    return clamp(((time - from) / conversion.step) * this.#ticksPerStep, 0, this.to);
  }

  open(position: number): ReplayReader {
    let next = Math.floor(clamp(position, 0, this.to) / this.#ticksPerFrame);
    return {
      read: (show) => {
        if (next >= this.run.frames.starts.length) return false;
        this.#unpack(next++);
        show(this.#scene.time, this.#scene, this.#roster);
        return true;
      },
    };
  }

  #unpack(frame: number): void {
    const { info, frames: { values, starts } } = this.run;
    const scene = this.#scene;
    scene.time = frame * this.#ticksPerFrame;
    scene.tick = Math.ceil(scene.time);
    let at = starts[frame];
    for (const name of LAYERS) {
      const layer = scene[name];
      layer.reserve(layer.count = values[at++]);
      const columns = [
        ...packedColumns(info.dimensions).map((column) => layer[column]),
        ...info.channels[name].map((channel) => layer.fields[channel.name]),
      ];
      for (const column of columns) column.set(values.subarray(at, at += layer.count));
    }
  }
}
