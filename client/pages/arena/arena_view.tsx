import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { CupCard } from "../../cup/cup_card.tsx";
import { Announcer } from "../../game/announcer.tsx";
import { CreatureMeter } from "../../game/creature_meter.tsx";
import { playCues } from "../../game/feedback.ts";
import { giveHints } from "../../game/hints.ts";
import { trackInsets } from "../../game/insets.ts";
import { announceName } from "../../game/name_notice.ts";
import { Prompts } from "../../game/prompts.tsx";
import { ScoreBar } from "../../game/score_bar.tsx";
import { Tools } from "../../game/tools.tsx";
import { OwnerCard } from "../../host/people/owner_card.tsx";
import { GamesButton, GamesDialog } from "../../host/solo_games.tsx";
import { spoken } from "../../kit/format.ts";
import { QrCode } from "../../kit/qr_code.tsx";
import { useFullScreen } from "../../kit/use_full_screen.ts";
import { useWakeLock } from "../../kit/wake_lock.ts";
import { listenToGamepads } from "../../play/input/gamepad_input.ts";
import { handleShortcut, listenToKeys } from "../../play/input/keyboard_input.ts";
import { listenToPointers } from "../../play/input/pointer_input.ts";
import { listenToSteeringKeys } from "../../play/input/steering_keys.ts";
import type { Page } from "../../play/page.ts";
import { focusableViewport } from "../../play/viewport_element.ts";
import { Banners } from "../../play/views/banners.tsx";
import { Headlines } from "../../play/views/headlines.tsx";
import { HostChanges } from "../../play/views/host_changes.tsx";
import { Minimap } from "../../play/views/minimap.tsx";
import { PredatorOption } from "../../play/views/predator_option.tsx";
import { SteeringButtons } from "../../play/views/steering_buttons.tsx";
import { ZoomButtons } from "../../play/views/zoom_buttons.tsx";
import { isLarge } from "../../render/renderer.ts";
import { Rewind } from "../../replay/rewind.tsx";

/** The viewport and everything that floats over it. */
export function ArenaView({ page }: { page: Page }): VNode {
  const { renderer, state } = page;
  const choosing = useSignal(false);
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const element = focusableViewport(
      renderer,
      "Arena. Arrow keys move the cursor, Enter uses the tool, and 1 to 5 choose it. With the Steer tool, arrow keys steer and Space dashes. H says where to go, and M mutes.",
    );
    main.current!.prepend(element);
    listenToPointers(page);
    listenToKeys(page);
    return trackInsets(main.current!);
  }, []);
  useLayoutEffect(() => listenToSteeringKeys(page), []);
  useLayoutEffect(() => listenToGamepads(page), []);
  useLayoutEffect(() => playCues(page), []);
  useLayoutEffect(() => announceName(state), []);
  useLayoutEffect(() => giveHints(page, main.current!), []);

  const arena = state.arena.value;
  const games = <GamesButton page={page} open={choosing} />;
  const pinned = page.pinnedLink.value;
  // Either way the page is on show to a room, and nobody may touch it for a whole lesson.
  useWakeLock(useFullScreen() || pinned !== null);
  return (
    <main
      ref={main}
      class={page.steering.engaged.value ? "steered" : undefined}
      onKeyDown={(event) => handleShortcut(page, event)}
    >
      <div class="overlay">
        <ScoreBar page={page}>{games}</ScoreBar>
        <div class="middle">
          {arena !== null && isLarge(arena) && <Minimap page={page} space={arena.space} />}
          <Headlines state={state} />
          <div class="centre">
            <Banners page={page} />
            {!page.host.active.value && <HostChanges page={page} />}
            <CupCard page={page}>{games}</CupCard>
            <Prompts page={page} />
          </div>
          {pinned !== null && (
            <p class="pinned" translate={false}>
              <QrCode text={pinned} />
              {spoken(pinned)}
            </p>
          )}
          <SteeringButtons page={page} />
        </div>
        <div class="dock">
          <CreatureMeter page={page} />
          {page.play.tools.value.includes("predator") && !page.play.game.teamless.value && (
            <PredatorOption page={page} />
          )}
          <Rewind page={page} />
          <Tools page={page} />
          <ZoomButtons
            renderer={renderer}
            solid={Boolean(arena?.space.depth)}
            onFit={() => page.selection.showAll()}
          />
        </div>
      </div>
      {choosing.value && <GamesDialog page={page} open={choosing} />}
      <OwnerCard page={page} />
      <GhostTooltip page={page} />
      <Announcer page={page} />
    </main>
  );
}

/** Half the widest tooltip, in pixels: it is kept this far from the sides. */
const TOOLTIP_MARGIN = 125;

/** The ghost's tooltip, beside the pointer and clear of a finger. */
function GhostTooltip({ page: { play, renderer } }: { page: Page }): VNode {
  const text = play.tooltip.value;
  const aim = text === "" ? null : play.aim.value;
  const { width } = renderer.camera.viewport;
  const lift = aim?.finger ? 76 : 54;
  const style = aim && {
    left: `${Math.min(width - TOOLTIP_MARGIN, Math.max(TOOLTIP_MARGIN, aim.x))}px`,
    top: `${aim.y > lift ? aim.y - lift : aim.y + lift - 26}px`,
  };
  return <p class="tooltip" role="status" style={style ?? undefined}>{aim && text}</p>;
}
