import type { ComponentChildren, VNode } from "preact";
import { editorLink } from "../api/route.ts";
import type { ArenaState } from "../play/arena_state.ts";
import type { Editor } from "./editor.ts";

interface Props {
  editor: Editor;
  state: ArenaState;
}

/** Whether the arena runs the text, and if not, why not and what to do. */
export function StatusLine(props: Props): VNode {
  const { document, live } = props.editor;
  return (
    <div class="status-line">
      <div role="status">
        <Status {...props} />
        {document.unkept.value && (
          <p class="warning">This browser keeps no drafts. Save the file before you leave.</p>
        )}
      </div>
      {live.mayEdit.value && live.running.value !== null && !live.conflict.value && (
        <label class="field" title="Otherwise Ctrl+Enter applies the text">
          <input
            type="checkbox"
            checked={live.automatic.value}
            onChange={({ currentTarget }) =>
              live.automatic.value = currentTarget.checked}
          />
          As I type
        </label>
      )}
    </div>
  );
}

function Status({ editor: { document, live, code }, state }: Props): VNode {
  const { source, error } = document.checked.value;
  const refusal = live.refusal.value;
  const builtIn = live.running.value === null && state.model.value;
  const action = (label: string, onClick: () => void) => (
    <button type="button" class="small" onClick={onClick}>{label}</button>
  );
  const line = (text: ComponentChildren, ...actions: VNode[]) => (
    <div class="buttons">
      <p>{text}</p>
      {actions}
    </div>
  );
  if (!live.mayEdit.value) {
    return line(
      builtIn ? "This arena runs a built-in model, not this text." : "Only the host edits this.",
      <a class="button" href={editorLink(source)} target="_blank">Edit a copy</a>,
    );
  }
  if (live.conflict.value) {
    return line(
      "The arena's model was changed elsewhere.",
      action("Take the arena's", () => live.takeArenas()),
      action("Apply mine", () => live.apply()),
    );
  }
  if (error !== undefined) {
    return (
      <p class="problem">
        <button type="button" class="plain" onClick={() => code.reveal(error)}>
          Line {error.line}, column {error.column}
        </button>{" "}
        {error.message}
      </p>
    );
  }
  if (refusal?.source === source && live.running.value !== source) {
    return line(
      <span class="problem">{refusal.message}</span>,
      action("Try again", () => live.apply()),
    );
  }
  if (state.status.value !== "live") return line("Waiting for the arena…");
  if (builtIn) {
    return line(
      `This arena runs the built-in model “${builtIn.title}”.`,
      action("Put this model into it", () => live.apply()),
    );
  }
  if (!live.applied.value && !live.automatic.value) {
    return line("No errors.", action("Apply", () => live.apply()));
  }
  // It does not flicker with each edit that is on its way, or a screen reader would never rest.
  return line(<span class="lamp on">{live.shared ? "Running for everyone" : "Running"}</span>);
}
