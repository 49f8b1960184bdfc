import { effect } from "@preact/signals";
import type { VNode } from "preact";
import {
  hasSignature,
  PREAMBLE_BYTES,
  RECORDING_EXTENSION,
} from "../../shared/recording/format.ts";
import { recordingPath } from "../api/api.ts";
import { handOver, takeOver } from "../api/handover.ts";
import { recordingLink } from "../api/route.ts";
import { Dialog } from "../kit/dialog.tsx";
import { acceptDrops } from "../kit/drops.ts";
import { FileButton } from "../kit/file_button.tsx";
import { mount } from "../kit/mount.ts";
import { PasscodeForm } from "../kit/passcode_form.tsx";
import { RecordingLoader } from "../replay/loader.ts";
import { RecordingBar, RecordingView } from "../replay/recording_view.tsx";
import { TracksLoader } from "../tracks/loader.ts";
import { ReadingDialogs } from "../tracks/reading_dialog.tsx";
import { TracksView } from "../tracks/tracks_view.tsx";

type Open = (first: File, all: readonly File[]) => void;

/** Whether a file is meant as a recording, by its name or by how it starts. */
async function isRecording(file: File): Promise<boolean> {
  if (file.name.toLowerCase().endsWith(RECORDING_EXTENSION)) return true;
  const start = await file.slice(0, PREAMBLE_BYTES).arrayBuffer().catch(() => new ArrayBuffer(0));
  return hasSignature(new Uint8Array(start));
}

/** Sends files that are dropped on another page to this one. */
export function playDrops(root: HTMLElement): void {
  acceptDrops(root, async (_, files) => {
    if (!await handOver("files", files, recordingLink(""))) location.assign(recordingLink(""));
  });
}

/**
 * Mounts the page of a recording: the one that the address names, or the viewer's own recording or
 * tracks. `signal` tells that another page has taken its place.
 */
export function mountRecording(root: HTMLElement, signal?: AbortSignal): void {
  const query = new URLSearchParams(location.search);
  const loader = new RecordingLoader();
  const tracks = new TracksLoader(() => {
    loader.close();
    if (new URLSearchParams(location.search).get("recording")) {
      history.replaceState(null, "", recordingLink(""));
    }
  });
  const fetch = (id: string) => loader.fetch(id, query.get("t"));
  const open: Open = async (first, files) => {
    const session = tracks.session.value;
    if (first.name.toLowerCase().endsWith(".flock")) {
      const text = `“${first.name}” is a model file. Open it in the editor, or open tracks first.`;
      if (session === null) return void (loader.failure.value = { text });
      const { comparison } = session;
      if (await comparison.openFile(first)) return session.compareFrom(comparison.frame.value);
      loader.failure.value = { text: comparison.problem.value };
      comparison.problem.value = "";
    } else if (await isRecording(first)) {
      tracks.cancel();
      await loader.openFile(first);
      if (loader.session.value !== null) tracks.close();
    } else {
      loader.failure.value = null;
      await tracks.open({ files, options: {} });
    }
  };
  const id = query.get("recording");
  if (id) fetch(id);
  takeOver("files").then((files) => files && open(files[0], files));
  acceptDrops(root, open, signal);
  signal?.addEventListener("abort", () => tracks.close());
  mount(
    <>
      <RecordingPage loader={loader} tracks={tracks} open={open} onPass={fetch} />
      <ReadingDialogs loader={tracks} />
    </>,
    root,
  );
  // For the browser's console and the browser tests: try `hoik.replay.scene`.
  effect(() => {
    const shown = tracks.session.value ?? loader.session.value;
    if (!signal?.aborted) Object.assign(globalThis, { hoik: shown });
  });
}

interface Props {
  readonly loader: RecordingLoader;
  readonly tracks: TracksLoader;
  readonly open: Open;
  onPass(id: string): void;
}

function RecordingPage({ loader, tracks, open, onPass }: Props): VNode {
  const animals = tracks.session.value;
  const session = loader.session.value;
  const locked = loader.locked.value;
  const failure = loader.failure.value;
  const another = <FileButton multiple onFile={open}>Open another file</FileButton>;
  if (session !== null || animals !== null) {
    return (
      <>
        {animals === null
          ? <RecordingView key={session} session={session!}>{another}</RecordingView>
          : (
            <TracksView
              key={animals}
              session={animals}
              onSettings={() => tracks.asking.value = { reading: animals.reading }}
            >
              {another}
            </TracksView>
          )}
        {failure !== null && (
          <Dialog
            title="That file did not open"
            onClose={() => loader.failure.value = null}
          >
            <p class="problem">{failure.text}</p>
          </Dialog>
        )}
      </>
    );
  }
  return (
    <>
      <RecordingBar title="Recording" />
      <main class="recording-door">
        {locked === null ? <FilePrompt loader={loader} open={open} /> : (
          <PasscodeForm
            path={recordingPath(locked)}
            what="recording"
            onPass={() => onPass(locked)}
          />
        )}
      </main>
    </>
  );
}

function FilePrompt({ loader, open }: Pick<Props, "loader" | "open">): VNode {
  const failure = loader.failure.value;
  const busy = loader.busy.value;
  return (
    <div class="notice-card">
      <h2>Play a recording, or real animals</h2>
      <p class="quiet" role="status">
        {busy
          ? "Opening…"
          : `Choose a ${RECORDING_EXTENSION} file or a tracker's table, or drop it here. It stays on this device.`}
      </p>
      <small>
        Tracks are CSV or text, as from idtracker.ai, DeepLabCut, SLEAP or TRex. If each animal has
        a file, choose them all together.
      </small>
      <p class="problem" role="alert">{failure?.text}</p>
      {failure?.retry && <button type="button" onClick={failure.retry}>Try again</button>}
      {!busy && <FileButton primary multiple onFile={open}>Choose a file</FileButton>}
    </div>
  );
}
