import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { ArenaSummary } from "../../../shared/protocol/api.ts";
import { uploadRecording } from "../../api/api.ts";
import { hostTrouble, isHost } from "../../api/host_rights.ts";
import { usePolledList } from "../../api/polling.ts";
import { EDITOR_LINK, siteLink } from "../../api/route.ts";
import { Confirmation } from "../../host/confirm.tsx";
import { CreateDialog } from "../../host/create_dialog.tsx";
import { BrokenArenas, StorageWarning } from "../../host/failures.tsx";
import { LetPhonesJoin } from "../../host/let_phones_join.tsx";
import { RecordingList, useRecordings } from "../../host/recording_list.tsx";
import { RotateButton } from "../../host/rotate_button.tsx";
import { SignOutButton } from "../../host/sign_out_button.tsx";
import { CodeBox } from "../../kit/code_box.tsx";
import { FileButton } from "../../kit/file_button.tsx";
import { Icon } from "../../kit/icon.tsx";
import { TaskStatus, useTask } from "../../kit/task.tsx";
import { ArenaCard } from "./arena_card.tsx";

const POLL_MS = 5000;

/** The server's arenas and recordings, and for the host the way to make more. */
export function Lobby(): VNode {
  return (
    <div class="lobby">
      <header>
        <h1>
          <img src="icon.svg" alt="" width="36" height="36" />
          Hoik Arena
          {isHost.value && <span class="tag">You are the host</span>}
        </h1>
        <p class="quiet">Watch a flock, or drop a predator into it.</p>
        <CodeBox />
      </header>
      <main>
        {hostTrouble.value !== "" && <p class="warning" role="alert">{hostTrouble.value}</p>}
        {isHost.value && <StorageWarning />}
        {isHost.value && <LetPhonesJoin arena="main" />}
        <Arenas />
        <section>
          <div class="heading">
            <h2>Your own arena</h2>
            <a class="button" href={siteLink()}>Try it on your own</a>
          </div>
          <p class="quiet">Every model and every control, running in your browser alone.</p>
        </section>
        <section>
          <div class="heading">
            <h2>Editor</h2>
            <a class="button" href={EDITOR_LINK}>
              <Icon name="code" />
              Write a model
            </a>
          </div>
          <p class="quiet">Change the rules of a flock, and watch it follow them as you type.</p>
        </section>
        <section>
          <div class="heading">
            <h2>Lab</h2>
            <a class="button" href="./lab">
              <Icon name="flask" />
              Open the lab
            </a>
          </div>
          <p class="quiet">Sweep a parameter or evolve a flock, on your own computer.</p>
        </section>
        <section>
          <div class="heading">
            <h2>Real animals</h2>
            <a class="button" href="./?recording">Open tracks</a>
          </div>
          <p class="quiet">Play a tracker's file beside a model, and measure both alike.</p>
        </section>
        <Recordings />
        {isHost.value && (
          <section>
            <h2>Host link</h2>
            <p class="quiet">Whoever has your link can do all this. Replace it if it was seen.</p>
            <RotateButton />
            <SignOutButton />
          </section>
        )}
      </main>
      <Confirmation />
    </div>
  );
}

function Arenas(): VNode {
  const { list, trouble, refresh } = usePolledList<ArenaSummary>("api/arenas", POLL_MS);
  const creating = useSignal(false);
  return (
    <section>
      <div class="heading">
        <h2>Arenas</h2>
        {isHost.value && (
          <button
            type="button"
            class="primary"
            onClick={() => creating.value = true}
          >
            <Icon name="plus" />
            New arena
          </button>
        )}
      </div>
      {trouble !== "" && <p class="warning" role="alert">{trouble} Trying again…</p>}
      {list?.length === 0 && (
        <p class="quiet">
          {isHost.value ? "There is none yet." : "None is public. Ask the host for a code."}
        </p>
      )}
      <ul class="cards" aria-label="Arenas">
        {list?.map((arena) => <ArenaCard key={arena.id} arena={arena} onChange={refresh} />)}
      </ul>
      {isHost.value && <BrokenArenas onChange={refresh} />}
      {creating.value && <CreateDialog onClose={() => creating.value = false} />}
    </section>
  );
}

function Recordings(): VNode {
  const [recordings, refresh] = useRecordings();
  const task = useTask();
  async function upload(file: File): Promise<void> {
    if (await task.run(() => uploadRecording(file), `Uploaded ${file.name}.`)) await refresh();
  }
  return (
    <section>
      <div class="heading">
        <h2>Recordings</h2>
        <a class="button" href="./?recording">Play a file</a>
        {isHost.value && <FileButton onFile={upload}>Upload</FileButton>}
      </div>
      <TaskStatus task={task} />
      {recordings?.length === 0 && (
        <p class="quiet">
          None yet.{isHost.value && " Save one from the host's panel in any arena."}
        </p>
      )}
      <RecordingList recordings={recordings ?? []} onChange={refresh} />
    </section>
  );
}
