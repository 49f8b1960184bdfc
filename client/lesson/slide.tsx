import type { VNode } from "preact";
import type { LessonView } from "../../shared/protocol/lesson.ts";
import type { ArenaState } from "../play/arena_state.ts";
import { Votes } from "./bar_charts.tsx";
import { Evidence, headCount, StepText, TrialProgress } from "./step_parts.tsx";
import { headingOf, wordsOf } from "./words.ts";

/** How the projector is shared between a step and the arena. Null leaves it to a game. */
export function layoutOf(lesson: LessonView, inGame: boolean): string | null {
  if (lesson.charts !== undefined) return "slides only-slide";
  if (inGame) return null;
  if (lesson.type === "wait") return "slides waiting";
  return lesson.type === "trial" || lesson.type === "play"
    ? "slides mostly-arena"
    : "slides mostly-slide";
}

function Body({ state, lesson }: { state: ArenaState; lesson: LessonView }): VNode | null {
  const { type, options, votes, shown = [] } = lesson;
  switch (type) {
    case "vote":
      return votes ? <Votes options={options!} votes={votes} /> : (
        <ul class="quotes">
          {options!.map((option, at) => <li key={at} dir="auto">{option}</li>)}
        </ul>
      );
    case "write": {
      if (shown.length === 0) return <Evidence lesson={lesson} />;
      // Long answers get smaller letters, so that all that the host shows fit.
      const letters = shown.reduce(
        (sum, text) => sum + text.length + 40 * text.split("\n").length,
        0,
      );
      return (
        <ul class="quotes" style={{ fontSize: `${Math.min(1, Math.sqrt(520 / letters))}em` }}>
          {shown.map((text, at) => <li key={at} dir="auto">{text}</li>)}
        </ul>
      );
    }
    default:
      return lesson.charts
        ? <Evidence lesson={lesson} />
        : <TrialProgress state={state} lesson={lesson} />;
  }
}

/** The present step of a lesson, for a projector. */
export function Slide({ state, lesson }: { state: ArenaState; lesson: LessonView }): VNode {
  const [words, here] = [wordsOf(lesson), headCount(state)];
  const asks = ["vote", "write", "curve"].includes(lesson.type);
  return (
    <section class="slide" lang={lesson.language} aria-label={lesson.title}>
      <header>
        <h2 dir="auto">{headingOf({ ...lesson, eyesUp: false })}</h2>
        {lesson.type === "wait" && (
          <p class="head-count">
            <b>{here}</b> {words.here}
          </p>
        )}
        {asks && (
          <p class="head-count">
            <b>{lesson.answered}/{Math.max(here, lesson.answered)}</b> {words.answered}
          </p>
        )}
      </header>
      {lesson.phase !== "done" && <StepText lesson={lesson} />}
      <Body state={state} lesson={lesson} />
    </section>
  );
}
