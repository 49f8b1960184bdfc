import { useComputed, useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { clockTime } from "../../shared/text/duration.ts";
import { recordingPath } from "../api/api.ts";
import { STATIC_SITE } from "../api/backend.ts";
import { isHost } from "../api/host_rights.ts";
import { HOME } from "../api/route.ts";
import { outcomeOf } from "../game/phrases.ts";
import { Icon } from "../kit/icon.tsx";
import { PanelButton } from "../kit/panel_button.tsx";
import { focusableViewport } from "../play/viewport_element.ts";
import { ZoomButtons } from "../play/views/zoom_buttons.tsx";
import { ExportDialog } from "./export_dialog.tsx";
import { ForkButton } from "./fork.tsx";
import { LinkDialog, SaveDialog } from "./link_dialog.tsx";
import { navigate } from "./navigation.ts";
import { handleSpace, PlayButton, SpeedChoice } from "./playback_controls.tsx";
import { RecordingPanel } from "./recording_panel.tsx";
import type { ReplaySession } from "./session.ts";
import { Timeline } from "./timeline.tsx";

/** The top of a recording's page. */
export function RecordingBar(
  { title, children }: { title: string; children?: ComponentChildren },
): VNode {
  return (
    <header class="bar">
      <a class="recording-home" href={HOME.link}>
        <img src="icon.svg" alt="" width="26" height="26" />
        {HOME.name}
      </a>
      <h1 class="recording-title">
        <bdi>{title}</bdi>
      </h1>
      {children}
    </header>
  );
}

interface Props {
  readonly session: ReplaySession;
  /** Shown at the bottom of the panel. */
  readonly children?: ComponentChildren;
}

/** An open recording: its renderer, its controls and its panel. */
export function RecordingView({ session, children }: Props): VNode {
  const { replay, recording } = session;
  const panelOpen = useSignal(matchMedia("(min-width: 960px)").matches);
  const dialog = useSignal<"link" | "export" | "save" | null>(null);
  const mayFork = isHost.value && recording.header.tracks === undefined;
  const id = session.id.value;
  const forkable = STATIC_SITE ? session.file : id === null ? null : recordingPath(id);
  const problem = session.problem.value;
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
        replay.playing.value = false;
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
        handleSpace(replay, event);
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
        <Screen session={session} />
        <div class="playback-bar" role="group" aria-label="Playback">
          {problem !== null && <p class="warning" role="alert">{problem}</p>}
          <PlaybackPosition session={session} />
          <SpeedChoice replay={replay} />
          {id !== null && opener("link", "link", "Link")}
          {opener("export", "download", "Export")}
          {mayFork && forkable === null && opener("save", "fork", "Save to fork")}
          {mayFork && forkable !== null && (
            <ForkButton
              replay={replay}
              source={forkable}
              onReplaced={() => session.close()}
            />
          )}
        </div>
        {dialog.value === "link" && <LinkDialog session={session} id={id!} onClose={close} />}
        {dialog.value === "save" && <SaveDialog session={session} onClose={close} />}
        {dialog.value === "export" && <ExportDialog session={session} onClose={close} />}
      </main>
      {panelOpen.value && <RecordingPanel session={session}>{children}</RecordingPanel>}
    </>
  );
}

/** A recording's picture. `children` lie over it. */
export function Screen({ session, children }: Props): VNode {
  const { renderer, recording } = session;
  const screen = useRef<HTMLDivElement>(null);
  const solid = recording.arena.space.depth > 0;
  useLayoutEffect(() => {
    const element = focusableViewport(
      renderer,
      "Recorded arena. Space plays and pauses, arrow keys move the view, and plus and minus zoom.",
    );
    screen.current!.prepend(element);
    navigate(renderer);
  }, []);
  return (
    <div ref={screen} class="screen">
      {children}
      <RoundWinner session={session} />
      <ZoomButtons renderer={renderer} solid={solid} onFit={() => renderer.camera.fit()} />
    </div>
  );
}

/** Who won, while a round's results are on show. The panel has the rest, but may be closed. */
function RoundWinner(
  { session: { game: { value: game }, players } }: { session: ReplaySession },
): VNode {
  const [winner] = game?.phase === "results" ? outcomeOf(game, players.value) : [];
  return (
    <div class="round-winner" role="status">{winner && <p class="banner result">{winner}</p>}</div>
  );
}

/** The timeline, the play button and the clock. */
export function PlaybackPosition(
  { session: { replay, source } }: { session: ReplaySession },
): VNode {
  const now = useComputed(() => clockTime(replay.position.value - source.from)).value;
  const whole = clockTime(source.to - source.from);
  return (
    <>
      <Timeline replay={replay} marks={source.marks} spoken={`${now} of ${whole}`} />
      <PlayButton replay={replay} />
      <span class="replay-time">
        {now} <span class="quiet">/ {whole}</span>
      </span>
    </>
  );
}
