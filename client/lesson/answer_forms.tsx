import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useId } from "preact/hooks";
import {
  type LessonView,
  MAX_ANSWER_LENGTH,
  MAX_REAL_NAME_LENGTH,
} from "../../shared/protocol/lesson.ts";
import { tabStore } from "../api/storage.ts";
import { useOptimistic } from "../kit/controls.tsx";
import type { OwnPart } from "./own_part.ts";
import { wordsOf } from "./words.ts";

interface Props {
  lesson: LessonView;
  own: OwnPart;
}

function Sent({ lesson, sent }: { lesson: LessonView; sent: boolean }): VNode {
  return <p class="sent reserved" role="status">{sent && `✓ ${wordsOf(lesson).sent}`}</p>;
}

export function Ballot({ lesson, own }: Props): VNode {
  const kept = own.answerTo(lesson);
  const [chosen, choose] = useOptimistic(kept, (option) => own.answer(lesson, option!));
  const fixed = lesson.closed === true && kept !== undefined;
  return (
    <>
      <div class="ballot" role="group" aria-label={lesson.heading}>
        {lesson.options!.map((option, at) => (
          <button
            key={at}
            type="button"
            dir="auto"
            aria-pressed={chosen === at}
            disabled={fixed && chosen !== at}
            onClick={() => chosen === at || choose(at)}
          >
            <span>{option}</span>
            {lesson.votes && <b>{lesson.votes[at]}</b>}
          </button>
        ))}
      </div>
      <Sent lesson={lesson} sent={kept !== undefined && kept === chosen} />
    </>
  );
}

/** What is typed survives a reload, and is sent by itself when the host moves on. */
export function WrittenAnswer({ lesson, own, arena }: Props & { arena: string }): VNode {
  const words = wordsOf(lesson);
  const [key, place] = [`answer:${arena}`, `${lesson.run} ${lesson.step} ${lesson.heading}`];
  const stored = tabStore.read(key) as { place?: string; text?: string } | null;
  /** Null while the box holds what the server has. */
  const draft = useSignal(stored?.place === place ? String(stored.text) : null);
  const kept = own.answerTo(lesson) as string | undefined;

  async function send(): Promise<void> {
    const text = draft.peek();
    if (text === null || !await own.answer(lesson, text) || draft.peek() !== text) return;
    draft.value = null;
    if ((tabStore.read(key) as typeof stored)?.place === place) tabStore.write(key, null);
  }
  useEffect(() => () => void send(), []);

  return (
    <form class="stack" onSubmit={(event) => (event.preventDefault(), send())}>
      <textarea
        rows={4}
        dir="auto"
        aria-label={words.yourAnswer}
        placeholder={words.yourAnswer}
        maxLength={MAX_ANSWER_LENGTH}
        value={draft.value ?? kept ?? ""}
        onInput={({ currentTarget: { value } }) =>
          tabStore.write(key, { place, text: draft.value = value })}
      />
      <div class="buttons">
        <button type="submit" class="primary">{words.send}</button>
        <Sent lesson={lesson} sent={Boolean(kept) && draft.value === null} />
      </div>
    </form>
  );
}

export function RealName({ lesson, own }: { lesson: LessonView | null; own: OwnPart }): VNode {
  const [words, id] = [wordsOf(lesson), useId()];
  const kept = own.notebook.value?.realName ?? "";
  const typed = useSignal<string | null>(null);
  async function send(): Promise<void> {
    if (typed.value !== null && await own.giveRealName(typed.value)) typed.value = null;
  }
  return (
    <form class="real-name" onSubmit={(event) => (event.preventDefault(), send())}>
      <label for={id}>
        {words.yourName} <small>{words.onlyHost}</small>
      </label>
      <div class="row">
        <input
          id={id}
          dir="auto"
          autocomplete="off"
          enterkeyhint="send"
          maxLength={MAX_REAL_NAME_LENGTH}
          value={typed.value ?? kept}
          onInput={({ currentTarget }) => typed.value = currentTarget.value}
        />
        <button type="submit">
          {kept !== "" && typed.value === null ? `✓ ${words.sent}` : words.send}
        </button>
      </div>
    </form>
  );
}
