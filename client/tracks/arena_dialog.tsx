import type { VNode } from "preact";
import type { ArenaSummary } from "../../shared/protocol/api.ts";
import { refusal, type Reply } from "../api/api.ts";
import { backend, STATIC_SITE } from "../api/backend.ts";
import { handOver } from "../api/handover.ts";
import { isHost } from "../api/host_rights.ts";
import { arenaLink, siteLink } from "../api/route.ts";
import { sendScenario } from "../host/arena_actions.ts";
import { Dialog } from "../kit/dialog.tsx";
import { download } from "../kit/download.ts";
import { withArticle } from "../kit/format.ts";
import { TaskStatus, useTask } from "../kit/task.tsx";
import { ModelPicker } from "./model_picker.tsx";
import type { TracksSession } from "./session.ts";

/** The file's name stays on the device too. */
const LABELS = { title: "Real animals", visibility: "unlisted" };

/** Makes the frame on show the start of an arena, in this browser or, for a host, on the server. */
export function ArenaDialog(
  { session, onClose }: { session: TracksSession; onClose(): void },
): VNode {
  const task = useTask();
  const { comparison, frame } = session;
  const predator = comparison.info.value.nouns.predator[0];
  const shared = isHost.value && !STATIC_SITE;

  const start = (use: (scenario: string) => Promise<Reply<unknown>>) => () =>
    task.run(() =>
      session.worker.call("scenario", comparison.choice.value, frame)
        .then(use, ({ message }) => refusal(message))
    );
  const create = (scenario: string, labels: object) =>
    sendScenario<ArenaSummary>("api/arenas", new File([scenario], "This frame"), labels);

  const here = start(async (scenario) => {
    if (!STATIC_SITE) {
      const left = await handOver("scenario", scenario, siteLink());
      return left ? { ok: true, body: null } : refusal(
        "This browser lets the page store nothing, so the frame cannot be passed to the arena.",
      );
    }
    const reply = await create(scenario, {});
    if (reply.ok) backend.enter!();
    return reply;
  });
  const onServer = start(async (scenario) => {
    const reply = await create(scenario, LABELS);
    if (reply.ok) location.assign(arenaLink(reply.body.id));
    return reply;
  });
  const save = start((scenario) => {
    download("real-animals.json", new Blob([scenario], { type: "application/json" }));
    return Promise.resolve({ ok: true, body: null });
  });

  return (
    <Dialog title="Start an arena from this frame" onClose={onClose}>
      <div class="stack">
        <p>
          The arena starts with the animals' places and headings at{" "}
          {session.timeText(session.tracks.times[frame])}, scaled into the model's world.{" "}
          <b>From there the model moves them, not the tracks.</b> Then tap to drop{" "}
          {withArticle(predator)} among them.
        </p>
        <ModelPicker comparison={comparison} />
        <p class="quiet">
          {shared
            ? "On the server, others can join by its link, and this one frame is sent there with " +
              "the model. The rest of the file is not. On this device, nothing is sent."
            : "The arena runs on this device, and nothing is sent."}
        </p>
        <TaskStatus task={task} />
        <div class="buttons end">
          <button type="button" onClick={save}>Save as a scenario</button>
          {shared && <button type="button" onClick={onServer}>Start on the server</button>}
          <button type="button" class="primary" onClick={here}>Start on this device</button>
        </div>
      </div>
    </Dialog>
  );
}
