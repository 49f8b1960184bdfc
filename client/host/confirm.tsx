import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { Dialog } from "../kit/dialog.tsx";
import { useTask } from "../kit/task.tsx";
import { RecordForm } from "./record_form.tsx";
import type { ArenaRef } from "./types.ts";

export interface Question {
  readonly title: string;
  /** What will be lost, and what will not. */
  readonly text: string;
  /** The word on the button that goes ahead. */
  readonly verb: string;
  /** Whether going ahead loses nothing. */
  readonly safe?: boolean;
  /** The arena whose history would be lost, which the host may save first. */
  readonly history?: ArenaRef;
}

type OpenQuestion = Question & { answer(yes: boolean): void };

const open = signal<OpenQuestion | null>(null);

/** Asks before something that cannot be undone. The page must render `Confirmation`. */
export function confirmed(question: Question): Promise<boolean> {
  return new Promise((answer) => open.value = { ...question, answer });
}

/** The question that is being asked, if any. */
export function Confirmation(): VNode | null {
  return open.value && <ConfirmDialog question={open.value} />;
}

function ConfirmDialog({ question }: { question: OpenQuestion }): VNode {
  const saving = useTask();
  const close = (value: string) => {
    open.value = null;
    question.answer(value === "yes");
  };
  return (
    <Dialog title={question.title} onClose={close}>
      <p>{question.text}</p>
      {question.history && (
        <fieldset class="keep-first">
          <legend>To watch it again, save it first</legend>
          <RecordForm arena={question.history} task={saving} />
        </fieldset>
      )}
      <form method="dialog" class="buttons end">
        <button type="submit">Cancel</button>
        <button
          type="submit"
          value="yes"
          class={question.safe ? "primary" : "danger"}
          disabled={saving.busy.value}
        >
          {question.verb}
        </button>
      </form>
    </Dialog>
  );
}
