import type { VNode } from "preact";
import type { HostView } from "../../../shared/lesson/views.ts";
import type { LessonView } from "../../../shared/protocol/lesson.ts";
import { Collapsible } from "../../kit/controls.tsx";
import type { ArenaState } from "../../play/arena_state.ts";
import { changeLesson } from "./pacing.tsx";

interface Props {
  state: ArenaState;
  view: LessonView;
  players: HostView["players"];
}

/** Who is here, and who has answered what. It starts folded, since the screen may be on show. */
export function Register({ state, view, players }: Props): VNode | null {
  const asks = ["vote", "write", "curve"].includes(view.type);
  if (!asks && view.type !== "wait") return null;
  const online = new Set(
    state.players.value.flatMap(({ id, online, bot }) => online && !bot ? id : []),
  );
  // A scoped roster does not say who is here, so only those who have answered are listed.
  const scoped = state.scoped.value;
  const listed = players.filter(({ id, answer, shown }) =>
    (!scoped && online.has(id)) || (answer ?? shown) !== undefined
  )
    .sort((a, b) => Number(a.answer === undefined) - Number(b.answer === undefined));
  const answered = listed.filter(({ answer }) => answer !== undefined).length;
  const here = Math.max(listed.length, scoped ? state.online.value : 0);
  return (
    <Collapsible
      title={asks ? `${answered} of ${here} answered` : `${here} here`}
      hint="Only you see this"
    >
      <ul class="register">
        {listed.map(({ id, name, realName, answer, shown }) => (
          <li key={id}>
            <p translate={false}>
              <b>
                <bdi>{realName || name}</bdi>
              </b>{" "}
              {realName && <bdi class="quiet">{name}</bdi>}
            </p>
            {view.type === "write" && (answer ?? shown) !== undefined && (
              <button
                type="button"
                aria-label={`${shown ? "Hide" : "Show"} the answer of ${realName || name}`}
                aria-pressed={shown !== undefined}
                onClick={() =>
                  changeLesson(state, { show: { player: id, text: shown ? null : answer! } })}
              >
                {shown ? "Hide" : "Show"}
              </button>
            )}
            {asks && (
              <p class={answer === undefined ? "said quiet" : "said"} dir="auto">
                {answer ?? "Not yet"}
              </p>
            )}
          </li>
        ))}
      </ul>
    </Collapsible>
  );
}
