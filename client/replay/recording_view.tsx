import { useComputed, useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { clockTime } from "../../shared/text/duration.ts";
import { recordingPath } from "../api/api.ts";
import { isHost } from "../api/host_rights.ts";
import { outcomeOf } from "../game/phrases.ts";
import { Icon } from "../kit/icon.tsx";
import { PanelButton } from "../kit/panel_button.tsx";
import { operableStage } from "../play/stage_element.ts";
import { ZoomButtons } from "../play/views/zoom_buttons.tsx";
import { ExportDialog } from "./export_dialog.tsx";
import { ForkButton } from "./fork.tsx";
import { LinkDialog, SaveDialog } from "./link_dialog.tsx";
import { navigate } from "./navigation.ts";
import { RecordingPanel } from "./recording_panel.tsx";
import type { ReplaySession } from "./session.ts";
import { Timeline } from "./timeline.tsx";
import { handleSpace, PlayButton, SpeedChoice } from "./transport.tsx";

/** The top of a recording's page. */
export function RecordingBar(
  { title, children }: { title: string; children?: ComponentChildren },
): VNode {
  return (
    <header class="bar">
      <a class="recording-home" href="./lobby">
        <img src="icon.svg" alt="" width="26" height="26" />
        Lobby
      </a>
      <h1 class="recording-title">
        <bdi>{title}</bdi>
      </h1>
      {children}
    </header>
  );
}

interface Props {
  readonly showing: ReplaySession;
  /** What ends the panel. */
  readonly children?: ComponentChildren;
}

/** An open recording: its stage, its controls and its panel. */
export function RecordingView({ showing, children }: Props): VNode {
  const { deck, recording } = showing;
  const panelOpen = useSignal(matchMedia("(min-width: 960px)").matches);
  const dialog = useSignal<"link" | "export" | "save" | null>(null);
  const host = isHost.value;
  const id = showing.id.value;
  const problem = showing.problem.value;
  const close = () => dialog.value = null;
  const opener = (
    name: "link" | "export" | "save",
    icon: "link" | "download" | "fork",
    label: string,
  ) => (
    <button
      type="button"
      class="worded"
      title={label}
      onClick={() => {
        deck.playing.value = false;
        dialog.value = name;
      }}
    >
      <Icon name={icon} />
      <span>{label}</span>
    </button>
  );
  useEffect(() => {
    const listener = (event: KeyboardEvent) => {
      if (dialog.value === null && !(event.target as Element).closest("aside")) {
        handleSpace(deck, event);
      }
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);

  return (
    <>
      <RecordingBar title={recording.header.title || "Recording"}>
        <PanelButton label="Players and details" open={panelOpen} />
      </RecordingBar>
      <main class="recording">
        <Screen showing={showing} />
        <div class="deck" role="group" aria-label="Playback">
          {problem !== null && <p class="warning" role="alert">{problem}</p>}
          <Progress showing={showing} />
          <SpeedChoice deck={deck} />
          {id !== null && opener("link", "link", "Link")}
          {opener("export", "download", "Export")}
          {host && id === null && opener("save", "fork", "Save to fork")}
          {host && id !== null && <ForkButton deck={deck} path={recordingPath(id)} />}
        </div>
        {dialog.value === "link" && <LinkDialog showing={showing} id={id!} onClose={close} />}
        {dialog.value === "save" && <SaveDialog showing={showing} onClose={close} />}
        {dialog.value === "export" && <ExportDialog showing={showing} onClose={close} />}
      </main>
      {panelOpen.value && <RecordingPanel showing={showing}>{children}</RecordingPanel>}
    </>
  );
}

function Screen({ showing }: { showing: ReplaySession }): VNode {
  const { stage, recording } = showing;
  const screen = useRef<HTMLDivElement>(null);
  const solid = recording.arena.space.depth > 0;
  useLayoutEffect(() => {
    const element = operableStage(
      stage,
      "Recorded arena. Space plays and pauses, arrow keys move the view, and plus and minus zoom.",
    );
    screen.current!.prepend(element);
    navigate(stage);
  }, []);
  return (
    <div ref={screen} class="screen">
      <Verdict showing={showing} />
      <ZoomButtons stage={stage} solid={solid} onFit={() => stage.camera.fit()} />
    </div>
  );
}

/** Who won, while a round's results are on show. The panel has the rest, but may be closed. */
function Verdict(
  { showing: { game: { value: game }, players } }: { showing: ReplaySession },
): VNode {
  const [verdict] = game?.phase === "results" ? outcomeOf(game, players.value) : [];
  return (
    <div class="verdict" role="status">{verdict && <p class="banner result">{verdict}</p>}</div>
  );
}

function Progress({ showing: { deck, reel } }: { showing: ReplaySession }): VNode {
  const now = useComputed(() => clockTime(deck.position.value - reel.from)).value;
  const whole = clockTime(reel.to - reel.from);
  return (
    <>
      <Timeline deck={deck} marks={reel.marks} spoken={`${now} of ${whole}`} />
      <PlayButton deck={deck} />
      <span class="replay-time">
        {now} <span class="quiet">/ {whole}</span>
      </span>
    </>
  );
}
