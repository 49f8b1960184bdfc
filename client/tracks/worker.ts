/** Holds one set of tracks. It keeps the reader and the models out of the page, and sends nothing. */
import { InputError } from "../../shared/engine/errors.ts";
import { modelOf, MODELS } from "../../shared/models/registry.ts";
import { located } from "../../shared/models/model_file.ts";
import { recordTracks } from "../../shared/recording/from_tracks.ts";
import { type Rpc, serve, transfer } from "../../shared/runtime/rpc.ts";
import { writeScenario } from "../../shared/scenario/write.ts";
import {
  MAX_TRACKS_BYTES,
  readTracks,
  type TrackFile,
  type Tracks,
} from "../../shared/tracks/mod.ts";
import { measureSpan, type Pause } from "./measuring.ts";
import type { Measured, Progress, TracksMethods } from "./messages.ts";
import { runModel, startAt } from "./model_run.ts";

/** Long work reports its progress and lets other calls in this often. */
const SLICE_MS = 80;
const LINE_FEED = 10;
const SUPERSEDED = new Error("A later run took this one's place.");

let tracks: Tracks;
let measured: Measured;
/** The animals' measures over the stretch that was last compared. */
let stretch: { readonly key: string; readonly measured: Measured } | undefined;
let runs = 0;

function pausing(stage: string, wanted = () => true): Pause {
  let since = performance.now();
  return (share) => {
    if (performance.now() - since < SLICE_MS) return;
    page.notify("onProgress", { stage, share });
    return new Promise((resolve) => setTimeout(resolve)).then(() => {
      if (!wanted()) throw SUPERSEDED;
      since = performance.now();
    });
  };
}

/** Reports the rows that have been read, as a share of the lines in some files. */
function reportingRows(files: readonly TrackFile[]): () => void {
  let [rows, lines, reported] = [0, 0, 0];
  for (const { bytes } of files) {
    for (let at = -1; (at = bytes.indexOf(LINE_FEED, at + 1)) >= 0;) lines++;
  }
  return () => {
    const share = Math.min(1, ++rows / lines);
    if (lines === 0 || share < reported + 0.01) return;
    page.notify("onProgress", { stage: "Reading", share: reported = share });
  };
}

function fullestFrame({ frames, starts, vx, vy }: Tracks): number {
  let [best, most] = [0, 0];
  // A model that started near the end would have no time to run.
  for (let frame = 0; frame < frames / 2; frame++) {
    let moving = 0;
    for (let row = starts[frame]; row < starts[frame + 1]; row++) {
      moving += vx[row] ** 2 + vy[row] ** 2 > 0 ? 1 : 1e-7;
    }
    if (moving > most) [best, most] = [frame, moving];
  }
  return best;
}

async function bytesOf(file: File): Promise<Uint8Array> {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new InputError(
      "It cannot be read: it may be a folder, or have changed. Choose it again.",
    );
  }
}

const methods: TracksMethods = {
  async open(files, options) {
    if (files.reduce((sum, { size }) => sum + size, 0) > MAX_TRACKS_BYTES) {
      throw new InputError(`Tracks may have ${MAX_TRACKS_BYTES >> 20} MiB in all.`, "too_large");
    }
    const read = [];
    for (const file of files) read.push({ name: file.name, bytes: await bytesOf(file) });
    tracks = readTracks(read, { ...options, onRow: reportingRows(read) });
    measured = await measureSpan(tracks, 0, tracks.frames - 1, pausing("Measuring"));
    page.notify("onProgress", { stage: "Preparing the playback" });
    const title = files[0].name.replace(/\.\w+$/, "");
    const about = { title, createdAt: Date.now(), measures: measured.means };
    const recording = recordTracks(tracks, about);
    const { layout, dimensions, frames, times, timeUnit, lengthUnit, notes, animals } = tracks;
    return transfer({
      ...{ layout, dimensions, frames, times, timeUnit, lengthUnit, notes, recording, measured },
      animals: animals.length,
      missing: 1 - tracks.ids.length / (frames * animals.length),
      fullestFrame: fullestFrame(tracks),
      models: MODELS.map(({ info }) => info).filter((info) => info.dimensions === dimensions),
    }, [recording.buffer]);
  },

  describe(source) {
    const { info } = located(
      (line, column) => `Line ${line}, column ${column}`,
      () => modelOf({ source }),
    );
    if (info.dimensions === tracks.dimensions) return info;
    throw new InputError(`It is a ${info.dimensions}-D model, and these tracks are not.`);
  },

  async compare(choice, frame) {
    const number = ++runs;
    const pause = pausing("Running the model", () => number === runs);
    try {
      // Calls that came while a slider moved are all waiting, and only the last is wanted.
      await new Promise((resolve) => setTimeout(resolve));
      if (number !== runs) return null;
      const run = await runModel(tracks, measured.means, choice, frame, pause);
      const last = tracks.times.findLastIndex((time) => time <= run.to);
      const key = `${frame} ${last}`;
      if (stretch?.key !== key) {
        stretch = { key, measured: await measureSpan(tracks, frame, last, pause) };
      }
      return transfer({ ...run, animalMeans: stretch.measured.means }, [run.frames.values.buffer]);
    } catch (error) {
      if (error === SUPERSEDED) return null;
      throw error;
    }
  },

  scenario(choice, frame) {
    return writeScenario(startAt(tracks, measured.means, choice, frame, false).scenario);
  },
};

const page: Rpc<{ onProgress(progress: Progress): void }> = serve(self, methods);
