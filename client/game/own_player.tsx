import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { cleanName } from "../../shared/rules/names.ts";
import { Icon } from "../kit/icon.tsx";
import type { ArenaState } from "../play/arena_state.ts";
import type { Page } from "../play/page.ts";
import { ShapeIcon } from "../play/views/shape_icon.tsx";
import { colourOf } from "../render/theme/palette.ts";
import { nameNote } from "./name_notice.ts";
import { totalsOf } from "./phrases.ts";
import { SideName } from "./scoreboard.tsx";

/** The viewer's own name and pieces, or the way to become a player. */
export function OwnPlayer({ page: { state, play, client, selection } }: { page: Page }): VNode {
  const me = state.me.value;
  if (me === undefined) {
    if (!play.welcome.value) {
      return (
        <section>
          <p>
            You are {state.queuePlace.value === null ? "watching" : "in the queue for a seat"}.{" "}
            {play.game.doorClosed.value && "The door is closed to new players."}
          </p>
        </section>
      );
    }
    const offline = state.status.value !== "live";
    return (
      <section class="heading">
        <p>You are watching.</p>
        <button type="button" class="primary" disabled={offline} onClick={() => client.join()}>
          Join in
        </button>
      </section>
    );
  }
  const generated = state.arena.value?.settings.generatedNames === true;
  const colour = colourOf(me);
  return (
    <section aria-label="You">
      <div class="row">
        <ShapeIcon shape={state.shape("predator")} colour={colour} />
        {generated || me.withheld === "muted"
          ? (
            <h2>
              <bdi>{me.name}</bdi>
            </h2>
          )
          : <NameField state={state} name={me.name} />}
      </div>
      {generated && <p class="quiet note">Everyone here has a generated name.</p>}
      {me.withheld && <p class="note">{nameNote(me)}</p>}
      {state.pendingName.value !== null && state.status.value !== "live" && (
        <p class="quiet note">Your new name will be sent when the connection is back.</p>
      )}
      {me.side !== undefined && (
        <p class="note">
          You are with <SideName side={me.side} />.
        </p>
      )}
      {me.wins !== undefined && <p class="quiet note">{totalsOf(me)}</p>}
      <ul class="pieces" aria-label="Your pieces">
        {state.ownPieces.value.map((piece) => {
          const { id, kind } = piece;
          const label = (verb: string) => {
            const title = `${verb} your ${state.noun(kind)} ${id}`;
            return { title, "aria-label": title };
          };
          return (
            <li key={id}>
              <button type="button" {...label("Find")} onClick={() => selection.seek(piece)}>
                <ShapeIcon shape={state.shape(kind)} colour={colour} />
              </button>
              {!play.game.steered.value && (
                <button
                  type="button"
                  {...label("Remove")}
                  onClick={() => play.remove(id)}
                >
                  <Icon name="close" />
                </button>
              )}
            </li>
          );
        })}
      </ul>
    </section>
  );
}

/**
 * Shows the name that waits for an answer, and otherwise the one that the server gave. Left to the
 * browser while it is typed in, so that no news from the server undoes a keystroke.
 */
function NameField({ state, name }: { state: ArenaState; name: string }): VNode {
  const field = useRef<HTMLInputElement>(null);
  const typing = useRef(false);
  const shown = state.pendingName.value ?? name;
  useLayoutEffect(() => void (typing.current || (field.current!.value = shown)), [shown]);
  function commit({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const wanted = typing.current ? cleanName(input.value) : "";
    typing.current = false;
    if (wanted !== "" && wanted !== shown) state.client.rename(wanted);
    input.value = state.pendingName.value ?? name;
  }
  return (
    <input
      ref={field}
      dir="auto"
      aria-label="Your name"
      title="Your name"
      autocomplete="nickname"
      enterkeyhint="done"
      spellcheck={false}
      onInput={() => typing.current = true}
      onChange={commit}
      onBlur={commit}
    />
  );
}
