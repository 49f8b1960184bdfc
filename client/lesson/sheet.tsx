import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { LessonView } from "../../shared/protocol/lesson.ts";
import { hostToken } from "../api/credentials.ts";
import { editorLink } from "../api/route.ts";
import type { Page } from "../play/page.ts";
import { Ballot, RealName, WrittenAnswer } from "./answer_forms.tsx";
import { Votes } from "./bar_charts.tsx";
import { OwnPart } from "./own_part.ts";
import { OwnPoint } from "./own_point.tsx";
import { Evidence, headCount, StepText, TrialProgress } from "./step_parts.tsx";
import { SummaryButton } from "./summary.tsx";
import { headingOf, wordsOf } from "./words.ts";

const parts = new WeakMap<Page, OwnPart>();

/** The one `OwnPart` of a page. */
export function useOwnPart(page: Page): OwnPart {
  return useMemo(() => parts.get(page) ?? parts.set(page, new OwnPart(page.state)).get(page)!, [
    page,
  ]);
}

/** Whoever opens an arena during a lesson is there to take part, unless they are its host. */
function useSeat({ state, client, host, play }: Page): void {
  const wanted = state.lesson.value !== null && state.status.value === "live" &&
    state.seat.value === null && state.joinBlock.value === null && play.welcome.value &&
    !host.active.value && hostToken() === null;
  useEffect(() => void (wanted && !document.hidden && client.join()), [
    wanted,
    state.lesson.value?.step,
  ]);
}

function Task(
  { page: { state }, lesson, own }: { page: Page; lesson: LessonView; own: OwnPart },
): VNode | null {
  const player = own.notebook.value && state.seat.value?.id;
  const [words, source] = [wordsOf(lesson), state.source.value];
  switch (lesson.type) {
    case "wait":
      return (
        <p class="quiet">
          {state.seat.value && (
            <>
              <bdi translate={false}>{state.seat.value.name}</bdi>
              {" · "}
            </>
          )}
          {headCount(state)} {words.here}
        </p>
      );
    case "vote":
      if (player) return <Ballot lesson={lesson} own={own} />;
      return lesson.votes
        ? <Votes options={lesson.options!} votes={lesson.votes} />
        : (
          <ul class="text">
            {lesson.options!.map((option) => <li key={option} dir="auto">{option}</li>)}
          </ul>
        );
    case "write":
      return (
        <>
          {player ? <WrittenAnswer lesson={lesson} own={own} arena={state.id} /> : null}
          <Evidence lesson={lesson} />
        </>
      );
    case "curve":
      return player
        ? <OwnPoint lesson={lesson} own={own} player={player} />
        : <Evidence lesson={lesson} />;
    case "play":
      return lesson.edit && source !== null
        ? <a class="button primary" href={editorLink(source)} target="_blank">{words.edit}</a>
        : null;
    default:
      return lesson.charts
        ? <Evidence lesson={lesson} />
        : <TrialProgress state={state} lesson={lesson} />;
  }
}

/** The present step of a lesson on a player's page, and the question for their real name. */
export function LessonSheet({ page }: { page: Page }): VNode | null {
  const { state, host, play } = page;
  const [own, sheet] = [useOwnPart(page), useRef<HTMLElement>(null)];
  const lesson = state.lesson.value;
  const covers = lesson?.eyesUp === true && !host.active.value;
  const place = `${lesson?.run} ${lesson?.step}`;
  useSeat(page);
  useLayoutEffect(() => {
    sheet.current?.scrollTo(0, 0);
    // The control that had the focus may be gone with the last step.
    if (document.activeElement === document.body || covers) {
      sheet.current?.focus({ preventScroll: true });
    }
  }, [place, covers]);

  const notebook = own.notebook.value;
  const asksName = state.arena.value?.settings.realNames === true && notebook !== null &&
    (notebook.realName === "" || lesson?.type === "wait");
  const inRound = play.game.info.value !== undefined && lesson?.phase !== "done";
  if (lesson === null) {
    return asksName && play.game.info.value?.phase !== "playing"
      ? (
        <section class="lesson" aria-label={wordsOf(null).yourName}>
          <RealName lesson={null} own={own} />
        </section>
      )
      : null;
  }
  const interrupted = covers && lesson.type !== "eyes";
  return (
    <section
      ref={sheet}
      class={`lesson at-${lesson.type}${covers ? " covers" : ""}${inRound ? " in-round" : ""}`}
      aria-label={lesson.title}
      lang={lesson.language}
      tabIndex={0}
    >
      <div aria-live="polite" class="stack">
        <h2 dir="auto">{covers ? headingOf(lesson) : headingOf({ ...lesson, eyesUp: false })}</h2>
        {!interrupted && <StepText lesson={lesson} />}
      </div>
      <div class="stack" hidden={interrupted}>
        {asksName && !inRound && <RealName lesson={lesson} own={own} />}
        <Task key={place} page={page} lesson={lesson} own={own} />
        {notebook !== null && lesson.step === lesson.steps - 1 && (
          <SummaryButton state={state} own={own} />
        )}
      </div>
    </section>
  );
}
