import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { refusal, type Reply } from "../api/api.ts";
import { Dialog } from "../kit/dialog.tsx";
import { FileButton } from "../kit/file_button.tsx";
import { counted, dateAndTime, isolated } from "../kit/format.ts";
import { IconButton } from "../kit/icon.tsx";
import { readModelFile, sourceIn } from "../kit/model_files.ts";
import { TaskStatus, useTask } from "../kit/task.tsx";
import { VERBATIM } from "../kit/verbatim.ts";
import { check } from "./check.ts";
import { type Draft, MAX_DRAFTS } from "./drafts.ts";
import type { Editor } from "./editor.ts";
import { EXAMPLES } from "./examples.ts";

const lengthOf = (source: string): string =>
  counted(source.trimEnd().split("\n").length, "line").replace(" ", "\u00A0");
const firstComment = (source: string): string => /^\/\/ (.*)/.exec(source)?.[1] ?? "";

/** The gallery, the drafts, and the ways to open someone else's model. */
export function OpenDialog({ editor, onClose }: { editor: Editor; onClose(): void }): VNode {
  const { drafts: store, text } = editor.document;
  const task = useTask();
  const link = useSignal("");
  const drafts = useSignal(useMemo(() => store.list(), []));
  const examples = useMemo(() => EXAMPLES.map(({ source }) => check(source)), []);

  async function open(read: Reply<string> | Promise<Reply<string>>): Promise<void> {
    const opened = await task.run(async () => {
      const source = await read;
      return source.ok ? editor.open(source.body) : source;
    });
    if (opened?.body) onClose();
  }
  function openLink(event: Event): void {
    event.preventDefault();
    const body = sourceIn(link.value);
    open(body === null ? refusal("That link carries no model.") : { ok: true, body });
  }
  function remove(draft: Draft): void {
    if (confirm(`Delete the draft “${isolated(draft.title)}”?`)) store.delete(draft);
    drafts.value = store.list();
  }
  const choice = (source: string, title: string | undefined, help: string) => (
    <button
      type="button"
      class="choice"
      aria-current={source === text.value}
      onClick={() => open({ ok: true, body: source })}
    >
      <b>{title}</b>
      <small>{help}</small>
    </button>
  );

  return (
    <Dialog title="Open a model" onClose={onClose} wide>
      <form class="row open-from" onSubmit={openLink}>
        <FileButton onFile={(file) => open(readModelFile(file))}>Choose a file</FileButton>
        <input
          {...VERBATIM}
          required
          aria-label="Link to a model"
          placeholder="Or paste a link"
          onInput={({ currentTarget }) => link.value = currentTarget.value}
        />
        <button type="submit">Open</button>
      </form>
      <TaskStatus task={task} />
      <h3>Start from an example</h3>
      <ul class="gallery">
        {examples.map(({ source, info }) => (
          <li key={source}>
            {choice(
              source,
              info?.title,
              `${info?.summary || firstComment(source)} ${lengthOf(source)}.`,
            )}
          </li>
        ))}
      </ul>
      {drafts.value.length > 0 && (
        <>
          <h3>Your drafts</h3>
          <ul class="gallery">
            {drafts.value.map((draft) => (
              <li key={draft.key}>
                {choice(
                  draft.source,
                  draft.title,
                  `${dateAndTime(draft.savedAt)}, ${lengthOf(draft.source)}`,
                )}
                <IconButton
                  icon="remove"
                  label={`Delete ${draft.title}`}
                  onClick={() => remove(draft)}
                />
              </li>
            ))}
          </ul>
          <small>
            This browser keeps the latest {MAX_DRAFTS}. Save a file to keep one for good.
          </small>
        </>
      )}
    </Dialog>
  );
}
