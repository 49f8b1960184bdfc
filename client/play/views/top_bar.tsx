import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { STATIC_SITE } from "../../api/backend.ts";
import { LAB_LINK } from "../../api/route.ts";
import { counted } from "../../kit/format.ts";
import { Icon, IconButton } from "../../kit/icon.tsx";
import { PanelButton } from "../../kit/panel_button.tsx";
import { MuteButton } from "../../sound/controls.tsx";
import type { ArenaState } from "../arena_state.ts";
import type { Page } from "../page.ts";
import { HelpDialog } from "./help_dialog.tsx";
import { SetupLinkDialog } from "./setup_link_dialog.tsx";
import { ShareDialog } from "./share_dialog.tsx";

/** The title, the state of the connection, and the buttons that are about the page itself. */
export function TopBar({ page }: { page: Page }): VNode {
  const dialog = useSignal<"share" | "help" | null>(null);
  const close = () => dialog.value = null;
  const { panelOpen, state } = page;
  return (
    <header class="bar">
      {!STATIC_SITE && (
        <a class="button round" href="./lobby" aria-label="Lobby" title="All arenas and recordings">
          <Icon name="home" />
        </a>
      )}
      <h1>
        <img src="icon.svg" alt="" width="26" height="26" />
        <bdi>{state.summary.value?.title || "Hoik Arena"}</bdi>
      </h1>
      {STATIC_SITE
        ? (
          <p class="presence">
            <span class="crowd">Running on this device</span>
          </p>
        )
        : <Presence state={state} />}
      {page.host.active.value && !panelOpen.value && (
        <button
          type="button"
          class="primary"
          onClick={() => panelOpen.value = true}
        >
          Host
        </button>
      )}
      <button type="button" class="share" onClick={() => dialog.value = "share"}>
        <Icon name="share" />
        <span>Share</span>
      </button>
      <a
        class={STATIC_SITE ? "button round" : "button round to-lab"}
        href={LAB_LINK}
        aria-label="Lab"
        title="Experiment in the lab"
      >
        <Icon name="flask" />
      </a>
      <MuteButton sound={page.sound} />
      <IconButton icon="help" label="How to play" onClick={() => dialog.value = "help"} />
      {document.fullscreenEnabled && <FullScreen />}
      <PanelButton label="Players and charts" open={panelOpen} />
      {dialog.value === "share" && (STATIC_SITE
        ? <SetupLinkDialog onClose={close} />
        : <ShareDialog page={page} onClose={close} />)}
      {dialog.value === "help" && <HelpDialog state={state} onClose={close} />}
    </header>
  );
}

function Presence({ state }: { state: ArenaState }): VNode {
  const live = state.status.value === "live";
  const cause = state.outage.cause.value;
  const otherwise = cause === null || cause === "lost" ? "Offline" : "Rejoining";
  // A scoped roster has only the bots in view.
  const bots = state.scoped.value
    ? 0
    : state.players.value.filter(({ online, bot }) => online && bot).length;
  return (
    <p class="presence">
      <span class={live ? "lamp on" : "lamp"}>{live ? "Live" : otherwise}</span>
      {live && !(state.scoped.value && state.ranking.value === null) && (
        <span class="crowd">
          {counted(state.online.value - bots, "player")}, {bots > 0 && `${counted(bots, "bot")}, `}
          {counted(state.spectators.value, "spectator")}
        </span>
      )}
    </p>
  );
}

/** A button that enters and leaves full screen. */
export function FullScreen(): VNode {
  const full = useSignal(false);
  useEffect(() => {
    const follow = () => full.value = document.fullscreenElement !== null;
    document.addEventListener("fullscreenchange", follow);
    return () => document.removeEventListener("fullscreenchange", follow);
  }, []);
  const toggle = () => {
    const change = full.value
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
    change.catch(() => {}); // Refused by the browser: the button stays as it was.
  };
  return full.value
    ? <IconButton icon="shrink" label="Leave full screen" onClick={toggle} />
    : <IconButton icon="expand" label="Full screen" onClick={toggle} />;
}
