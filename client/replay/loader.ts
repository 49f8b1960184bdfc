import { signal } from "@preact/signals";
import { InputError } from "../../shared/engine/errors.ts";
import { checkSize } from "../../shared/recording/format.ts";
import { openRecording } from "../../shared/recording/reader.ts";
import { fetchFile, needsPasscode, recordingPath } from "../api/api.ts";
import { recordingLink } from "../api/route.ts";
import { ReplaySession } from "./session.ts";
import { ticksIn } from "./times.ts";

/** Gets recordings from the server or from the viewer's files, and holds the one that is open. */
export class RecordingLoader {
  readonly session = signal<ReplaySession | null>(null);
  readonly busy = signal(false);
  /** The id of the recording that waits for its passcode. */
  readonly locked = signal<string | null>(null);
  /** Why the last one asked for did not open. Whatever was open before stays so. */
  readonly failure = signal<{ readonly text: string; retry?(): void } | null>(null);
  /** Counts the requests, so that a slow one gives way to a later. */
  #asked = 0;

  /** @param time The moment to open it at, as a link gives it. */
  async fetch(id: string, time: string | null): Promise<void> {
    const asked = this.#begin();
    const reply = await fetchFile(`${recordingPath(id)}/file`);
    if (asked !== this.#asked) return;
    if (reply.ok) return await this.#open(asked, reply.body, id, ticksIn(time ?? ""));
    this.busy.value = false;
    if (needsPasscode(reply)) this.locked.value = id;
    else if (reply.status === 404) {
      this.failure.value = { text: "This server has no such recording. It may have been deleted." };
    } else this.failure.value = { text: reply.message, retry: () => this.fetch(id, time) };
  }

  openFile(file: File): Promise<void> {
    return this.#open(this.#begin(), file, null, null);
  }

  /** Closes what is open, and forgets what was asked for. */
  close(): void {
    this.#begin();
    this.busy.value = false;
    this.session.value?.close();
    this.session.value = null;
  }

  #begin(): number {
    this.busy.value = true;
    this.locked.value = this.failure.value = null;
    return ++this.#asked;
  }

  async #open(asked: number, file: Blob, id: string | null, ticks: number | null): Promise<void> {
    try {
      checkSize(file.size);
      const bytes = new Uint8Array(await file.arrayBuffer());
      if (asked !== this.#asked) return;
      const recording = openRecording(bytes);
      // A copy, since the file on the disk may be moved or changed.
      const kept = new Blob([bytes], { type: "application/octet-stream" });
      const session = new ReplaySession(
        recording,
        kept,
        ticks === null ? undefined : recording.from + ticks,
      );
      session.id.value = id;
      this.session.value?.close();
      this.session.value = session;
      if (id === null) history.replaceState(null, "", recordingLink(""));
      document.title = `${recording.header.title} · Hoik Arena`;
    } catch (error) {
      if (asked !== this.#asked) return;
      const cause = error instanceof InputError ? error.message : `It cannot be read: ${error}`;
      const text = file instanceof File ? `Cannot open “${file.name}”. ${cause}` : cause;
      this.failure.value = { text };
    }
    this.busy.value = false;
  }
}
