import { batch, type Signal, signal } from "@preact/signals";
import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import type { MeasureSpec } from "../../shared/measures/list.ts";
import { openRecording } from "../../shared/recording/reader.ts";
import type { Rpc } from "../../shared/runtime/rpc.ts";
import type { TrackOptions } from "../../shared/tracks/tracks.ts";
import { ReplaySession } from "../replay/session.ts";
import { Comparison } from "./comparison.ts";
import type { OpenedTracks, Progress, TracksMethods } from "./messages.ts";

/** Some files, and what the viewer has said about them. */
export interface Reading {
  readonly files: readonly File[];
  readonly options: TrackOptions;
  /** The name of the unit of length, after `options.scale`. */
  readonly unit?: string;
}

/** Names one file, or several. */
export function titleOf(files: readonly File[]): string {
  return files[0].name + (files.length > 1 ? ` and ${files.length - 1} more` : "");
}

/** Open tracks: the recording that plays them, their measures, and the model beside them. */
export class TracksSession {
  readonly playback: ReplaySession;
  readonly comparison: Comparison;
  readonly panelOpen = signal(true);
  /** The recording's ticks in one unit of the tracks' time. */
  readonly tickRate: number;
  readonly lengthUnit: string;

  /** @param progress How far the worker is with what it was last asked. */
  constructor(
    readonly reading: Reading,
    readonly tracks: OpenedTracks,
    readonly worker: Rpc<TracksMethods>,
    readonly progress: Signal<Progress | null>,
  ) {
    const file = new Blob([tracks.recording as Uint8Array<ArrayBuffer>], {
      type: "application/octet-stream",
    });
    this.playback = new ReplaySession(openRecording(tracks.recording), file);
    this.comparison = new Comparison(worker, tracks);
    this.lengthUnit = reading.unit ?? tracks.lengthUnit ?? "units";
    this.tickRate = TICKS_PER_SECOND / this.playback.recording.header.tracks!.pace;
  }

  /** The tracks' time at the moment on show. */
  get time(): number {
    const { replay, source } = this.playback;
    return (replay.position.value - source.from) / this.tickRate;
  }

  /** The frame that is nearest to the moment on show. */
  get frame(): number {
    const { time, tracks: { times } } = this;
    const after = times.findIndex((each) => each >= time);
    if (after < 0) return times.length - 1;
    return time - times[after - 1] < times[after] - time ? after - 1 : after;
  }

  seek(time: number): void {
    const { replay, source } = this.playback;
    replay.seek(source.from + time * this.tickRate);
  }

  /** Shows the model beside the tracks, with both at the frame that it starts from. */
  compareFrom(frame: number): void {
    batch(() => {
      this.comparison.frame.value = frame;
      this.comparison.shown.value = true;
    });
    this.seek(this.tracks.times[frame]);
  }

  /** Such as "cm/s", or "" for a pure number. */
  unitOf({ unit }: MeasureSpec): string {
    const length = unit.length === 0 ? "" : this.lengthUnit;
    return unit.time === 0 ? length : `${length}/${this.tracks.timeUnit}`;
  }

  /** A time of the tracks, such as "12.5 s" or "frame 300". */
  timeText(time: number): string {
    return this.tracks.timeUnit === "s"
      ? `${time.toLocaleString("en", { maximumFractionDigits: 2 })} s`
      : `frame ${Math.round(time).toLocaleString("en")}`;
  }

  close(): void {
    this.comparison.close();
    this.playback.close();
    this.worker.close();
  }
}
