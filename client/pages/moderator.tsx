import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Confirmation } from "../host/confirm.tsx";
import { OwnerCard } from "../host/people/owner_card.tsx";
import { PeopleList } from "../host/people/people_list.tsx";
import { usePeople } from "../host/people/use_people.ts";
import { PanelButton } from "../kit/panel_button.tsx";
import { useWakeLock } from "../kit/wake_lock.ts";
import { listenToKeys } from "../play/input/keyboard_input.ts";
import { listenToPointers } from "../play/input/pointer_input.ts";
import type { Page } from "../play/page.ts";
import { focusableViewport } from "../play/viewport_element.ts";
import { Connection } from "../play/views/banners.tsx";
import { Minimap } from "../play/views/minimap.tsx";
import { ZoomButtons } from "../play/views/zoom_buttons.tsx";
import { isLarge } from "../render/renderer.ts";
import { Gate, NoticePage } from "./gate.tsx";

/** A moderator's page: the arena to tap, and its people. It takes no seat. */
export function ModeratorPage({ page }: { page: Page }): VNode {
  const { state } = page;
  const { page: people, refusal } = usePeople(state.id, { limit: 0 }, [state.status.value]);
  const waiting = people?.counts.waiting ?? 0;
  const title = state.summary.value?.title ?? state.id;
  useEffect(() => {
    document.title = `${waiting > 0 ? `(${waiting}) ` : ""}Moderating ${title} · Hoik Arena`;
  }, [waiting, title]);
  if (["missing", "gone"].includes(state.status.value)) {
    return (
      <Gate page={page}>
        <Revoked />
      </Gate>
    );
  }
  if (refusal?.status === 401 || state.status.value === "refused") return <Revoked />;
  return (
    <>
      <header class="bar moderating">
        <h1>
          Moderating <bdi>{title}</bdi>
        </h1>
        <PanelButton label="People" open={page.panelOpen} />
      </header>
      <TappableArena page={page} />
      {page.panelOpen.value && (
        <aside class="panel moderating" aria-label="People">
          <section>{people && <PeopleList state={state} personal />}</section>
        </aside>
      )}
      <Confirmation />
    </>
  );
}

function TappableArena({ page }: { page: Page }): VNode {
  const { renderer, state, play, selection, panelOpen } = page;
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const label =
      "Arena. Arrow keys move the cursor, and Enter finds the owner of the piece there.";
    main.current!.prepend(focusableViewport(renderer, label));
    play.ownersOnly = panelOpen.value = true;
    listenToPointers({ renderer, play, selection });
    listenToKeys(page);
  }, []);
  useWakeLock(true);
  const arena = state.arena.value;
  const verb = matchMedia("(hover: none)").matches ? "Tap" : "Click";
  return (
    <main ref={main} class="moderating">
      <div class="overlay">
        <div class="middle">
          {arena !== null && isLarge(arena) && <Minimap page={page} space={arena.space} />}
          <div class="centre">
            <Connection state={state} />
          </div>
        </div>
        <div class="dock">
          <p class="banner small">{verb} a piece to find its owner.</p>
          <ZoomButtons
            renderer={renderer}
            solid={Boolean(arena?.space.depth)}
            onFit={() => selection.showAll()}
          />
        </div>
      </div>
      <OwnerCard page={page} moderator />
    </main>
  );
}

function Revoked(): VNode {
  return (
    <NoticePage>
      <div class="notice-card" role="alert">
        <h2>This moderator's link does not work.</h2>
        <p class="quiet">
          It has been revoked, or was not copied whole. Ask the host for a new one.
        </p>
      </div>
    </NoticePage>
  );
}
