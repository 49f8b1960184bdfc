import { effect } from "@preact/signals";
import type { VNode } from "preact";
import { RECORDING_EXTENSION } from "../../shared/recording/format.ts";
import { recordingPath } from "../api/api.ts";
import { Dialog } from "../kit/dialog.tsx";
import { acceptDrops } from "../kit/drops.ts";
import { FileButton } from "../kit/file_button.tsx";
import { mount } from "../kit/mount.ts";
import { PasscodeForm } from "../kit/passcode_form.tsx";
import { RecordingLoader } from "../replay/loader.ts";
import { RecordingBar, RecordingView } from "../replay/recording_view.tsx";

/** Mounts the page of a recording: the one that the address names, or a file of the viewer's. */
export function mountRecording(root: HTMLElement, signal?: AbortSignal): void {
  const query = new URLSearchParams(location.search);
  const loader = new RecordingLoader();
  const fetch = (id: string) => loader.fetch(id, query.get("t"));
  const id = query.get("recording");
  if (id) fetch(id);
  acceptDrops(root, (file) => loader.openFile(file), signal);
  mount(<RecordingPage loader={loader} onPass={fetch} />, root);
  // For the browser's console and the browser tests: try `hoik.replay.scene`.
  effect(() => void Object.assign(globalThis, { hoik: loader.session.value }));
}

function RecordingPage(
  { loader, onPass }: { loader: RecordingLoader; onPass(id: string): void },
): VNode {
  const session = loader.session.value;
  const locked = loader.locked.value;
  const failure = loader.failure.value;
  if (session !== null) {
    return (
      <>
        <RecordingView key={session} session={session}>
          <FileButton onFile={(file) => loader.openFile(file)}>Open another file</FileButton>
        </RecordingView>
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
        {locked === null ? <FilePrompt loader={loader} /> : (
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

function FilePrompt({ loader }: { loader: RecordingLoader }): VNode {
  const failure = loader.failure.value;
  const busy = loader.busy.value;
  return (
    <div class="notice-card">
      <h2>Play a recording</h2>
      <p class="quiet" role="status">
        {busy
          ? "Opening…"
          : `Choose a ${RECORDING_EXTENSION} file, or drop it here. It stays on this device.`}
      </p>
      <p class="problem" role="alert">{failure?.text}</p>
      {failure?.retry && <button type="button" onClick={failure.retry}>Try again</button>}
      {!busy && (
        <FileButton primary onFile={(file) => loader.openFile(file)}>Choose a file</FileButton>
      )}
    </div>
  );
}
