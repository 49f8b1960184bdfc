import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import { RECORDING_EXTENSION } from "../../shared/recording/format.ts";
import type { Stretch } from "../../shared/recording/summary.ts";
import { marksCsv } from "../../shared/recording/tables.ts";
import { Dialog } from "../kit/dialog.tsx";
import { download } from "../kit/download.ts";
import { fileSize, formatNumber } from "../kit/format.ts";
import { clipTypes, loadClip, recordClip } from "./clip.ts";
import { csvBlob, forSpreadsheets } from "./csv_blob.ts";
import type { ReplaySession } from "./session.ts";
import { tableFile, type TableRequest } from "./table_file.ts";
import { spanIn, stamp } from "./times.ts";

/** Besides every frame, tables come at about these rates, in frames a second. */
const RATES = [10, 1];

const EXACT = "Its values are exact.";
const ROUNDED = "This recording cannot be simulated again, so its positions are rounded.";

type Work = (
  span: Stretch,
  signal: AbortSignal,
  onProgress: (share: number) => void,
) => Promise<Blob | { made: Blob; note: string }>;

/** A title as the start of a file's name. */
function stemOf(title: string): string {
  return title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu)?.slice(0, 8).join("-") ?? "recording";
}

/** Makes a video clip or tables from a span of a recording, or saves the recording itself. */
export function ExportDialog(
  { session, onClose }: { session: ReplaySession; onClose(): void },
): VNode {
  const { recording, renderer, replay, file } = session;
  const from = useSignal(stamp(0));
  const to = useSignal(stamp(recording.to - recording.from));
  const every = useSignal(1);
  const job = useSignal<AbortController | null>(null);
  const progress = useSignal(0);
  const outcome = useSignal("");
  const problem = useSignal("");
  const preview = useSignal<Blob | null>(null);
  const video = useRef<HTMLVideoElement>(null);
  useEffect(() => () => job.value?.abort(), []);
  const shown = preview.value;
  useEffect(() => shown === null ? undefined : loadClip(video.current!, shown), [shown]);
  const stem = stemOf(recording.header.title);
  const { period } = recording.arena.levels[recording.header.level] ?? { period: 1 };
  const frameRate = TICKS_PER_SECOND / period;

  async function run(what: string, work: Work): Promise<void> {
    if (job.value !== null) return;
    const { signal } = job.value = new AbortController();
    progress.value = 0;
    outcome.value = problem.value = "";
    try {
      const span = spanIn(from.value, to.value, recording);
      const result = await work(span, signal, (share) => progress.value = share);
      const { made, note } = result instanceof Blob ? { made: result, note: "" } : result;
      signal.throwIfAborted();
      const name = `${stem}-${what}.${/\/(\w+)/.exec(made.type)![1]}`;
      download(name, made);
      if (made.type.startsWith("video/")) preview.value = made;
      outcome.value = `Saved ${name} (${fileSize(made.size)}). ${note}`.trimEnd();
    } catch (error) {
      if (signal.aborted) outcome.value = "Cancelled.";
      else problem.value = (error as Error).message;
    }
    job.value = null;
  }

  const clip: Work = (span, signal, onProgress) =>
    recordClip({ renderer, replay, ...span, signal, onProgress });
  const frames = (span: Stretch) => (span.to - span.from) / period / every.value;
  const table = (name: TableRequest["table"]): Work => async (span, signal, onProgress) => {
    const { csv, exact } = await tableFile(
      { file, table: name, options: { ...span, every: every.value } },
      signal,
      (taken) => onProgress(taken / frames(span)),
    );
    return name === "metrics" ? csv : { made: csv, note: exact ? EXACT : ROUNDED };
  };
  const [trajectories, metrics] = [table("trajectories"), table("metrics")];
  const marks: Work = (span, signal) =>
    csvBlob(forSpreadsheets(marksCsv(recording, span)), { signal, onProgress() {} });
  const offer = (
    title: string,
    action: string,
    onClick: (() => void) | null,
    note: ComponentChildren,
  ) => (
    <li>
      <div>
        <b>{title}</b>
        <div class="quiet">{note}</div>
      </div>
      <button
        type="button"
        aria-label={`${action}: ${title}`}
        aria-disabled={job.value !== null}
        disabled={onClick === null}
        onClick={() => onClick?.()}
      >
        {action}
      </button>
    </li>
  );

  const films = clipTypes().length > 0;
  const here = () => stamp(Math.floor(replay.position.value) - recording.from);
  return (
    <Dialog title="Export" onClose={onClose}>
      <div class="exports">
        <div class="span">
          <TimeField label="From" text={from} here={here} />
          <TimeField label="To" text={to} here={here} />
        </div>
        <ul>
          {offer(
            "Video clip",
            "Make clip",
            films ? () => run("clip", clip) : null,
            films
              ? `Filmed while it plays, with this view and speed (${replay.speed.value}×).`
              : "This browser cannot record video.",
          )}
          {offer(
            "Trajectories",
            "Save CSV",
            () => run("trajectories", trajectories),
            <select
              aria-label="Frames to keep"
              onChange={({ currentTarget }) => every.value = Number(currentTarget.value)}
            >
              {[frameRate, ...RATES.filter((rate) => 1.5 * rate <= frameRate)].map((rate) => {
                const step = Math.round(frameRate / rate);
                const words = step === 1
                  ? "Every frame"
                  : `${formatNumber(frameRate / step)} a second`;
                return <option key={rate} value={step}>{words}</option>;
              })}
            </select>,
          )}
          {offer("Metrics", "Save CSV", () =>
            run("metrics", metrics), "The model's own figures, at the same frames.")}
          {offer("Measures", "Save CSV", () =>
            run("measures", table("measures")), "Milling, spacing, groups and risk, likewise.")}
          {offer("Events", "Save CSV", () =>
            run("events", marks), "Placements and captures.")}
          {offer(
            "The whole recording",
            "Download",
            () =>
              download(stem + RECORDING_EXTENSION, file),
            `A ${RECORDING_EXTENSION} file of ${fileSize(file.size)}.`,
          )}
        </ul>
        <div class="export-state">
          {job.value !== null && (
            <div class="row">
              <progress aria-label="Export" value={progress} />
              <button
                type="button"
                onClick={() => job.value?.abort()}
              >
                Cancel
              </button>
            </div>
          )}
          <p role="status">{outcome.value}</p>
          <p class="problem" role="alert">{problem.value}</p>
        </div>
        {shown !== null && <video ref={video} aria-label="The clip" controls muted playsInline />}
      </div>
    </Dialog>
  );
}

function TimeField(
  { label, text, here }: { label: string; text: Signal<string>; here(): string },
): VNode {
  const id = `span-${label.toLowerCase()}`;
  return (
    <>
      <label for={id}>{label}</label>
      <input
        id={id}
        value={text.value}
        autocomplete="off"
        onInput={({ currentTarget }) => text.value = currentTarget.value}
      />
      <button
        type="button"
        aria-label={`${label} here`}
        title="The moment on show"
        onClick={() => text.value = here()}
      >
        Here
      </button>
    </>
  );
}
