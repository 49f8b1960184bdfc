/** The slow work on recordings and large scenarios, which a worker does. */
import type { History } from "../../shared/arena/history.ts";
import { InputError } from "../../shared/engine/errors.ts";
import { Cursor } from "../../shared/recording/cursor.ts";
import { type Fork, forkHistory, forkRecording } from "../../shared/recording/fork.ts";
import type { PresentNames } from "../../shared/recording/hidden_names.ts";
import { openRecording, type Recording } from "../../shared/recording/reader.ts";
import type { RecordingSummary } from "../../shared/recording/summary.ts";
import { type WriteOptions, writeRecording } from "../../shared/recording/writer.ts";
import { fitTitle } from "../../shared/rules/titles.ts";
import { transfer } from "../../shared/runtime/rpc.ts";
import { readScenarioBase64 } from "../../shared/scenario/read.ts";
import type { ScenarioRequest } from "../../shared/scenario/scenario.ts";
import { systemCause } from "../disk.ts";
import { screen } from "../screening/screen.ts";

/** The part of a recording's summary that is read from its file. */
export type FileInfo = Omit<RecordingSummary, "id" | "visibility" | "pass">;

export type Job =
  | { readonly type: "write"; readonly history: History; readonly options: WriteOptions }
  | { readonly type: "check"; readonly path: string }
  | {
    readonly type: "forkHistory";
    readonly history: History;
    readonly tick: number;
    readonly names?: PresentNames;
  }
  | { readonly type: "forkFile"; readonly path: string; readonly tick: number }
  | { readonly type: "scenario"; readonly base64: string };

export interface Results {
  write: { readonly file: Uint8Array; readonly info: FileInfo };
  check: FileInfo;
  forkHistory: Fork;
  forkFile: Fork;
  scenario: ScenarioRequest;
}

export type Result = Results[Job["type"]];

function infoOf({ header, arena, from, to, problem }: Recording, bytes: number): FileInfo {
  const { detail, createdAt, model } = header;
  const title = fitTitle(header.title) || "Recording";
  const truncated = problem !== null;
  return { title, arena: arena.id, model: model.id, from, to, detail, bytes, createdAt, truncated };
}

function read(path: string): Uint8Array {
  try {
    return Deno.readFileSync(path);
  } catch (error) {
    throw new InputError(`Cannot read the recording's file: ${systemCause(error)}.`, "storage");
  }
}

/** Plays a file through. Checksums find damage, and this finds frames that were encoded wrongly. */
function check(file: Uint8Array): FileInfo {
  const recording = openRecording(file);
  const cursor = new Cursor(recording);
  while (cursor.next());
  if (!cursor.broken) return infoOf(recording, file.length);
  throw new InputError("This recording holds a frame that cannot be decoded.", "damaged");
}

export function doJob(job: Job): Result {
  switch (job.type) {
    case "write": {
      const file = writeRecording(job.history, job.options, screen);
      const info = infoOf(openRecording(file), file.length);
      if (info.truncated) throw new Error("A new recording does not read back whole.");
      return transfer({ file, info }, [file.buffer]);
    }
    case "check":
      return check(read(job.path));
    case "forkHistory":
      return forkHistory(job.history, job.tick, job.names);
    case "forkFile":
      return forkRecording(openRecording(read(job.path)), job.tick);
    case "scenario":
      return readScenarioBase64(job.base64);
  }
}
