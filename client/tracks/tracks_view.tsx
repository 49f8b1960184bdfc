import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { counted } from "../kit/format.ts";
import { PanelButton } from "../kit/panel_button.tsx";
import { ExportDialog } from "../replay/export_dialog.tsx";
import { handleSpace, SpeedChoice } from "../replay/playback_controls.tsx";
import { PlaybackPosition, RecordingBar, Screen } from "../replay/recording_view.tsx";
import { ArenaDialog } from "./arena_dialog.tsx";
import { ModelPane } from "./model_pane.tsx";
import { TracksPanel } from "./panel.tsx";
import { titleOf, type TracksSession } from "./session.ts";

interface Props {
  readonly session: TracksSession;
  /** Asks how the files are to be read. */
  onSettings(): void;
  /** Shown at the bottom of the panel. */
  readonly children?: ComponentChildren;
}

/** Open tracks, alone or beside a model, with their controls and their panel. */
export function TracksView({ session, onSettings, children }: Props): VNode {
  const { playback, playback: { replay }, comparison, panelOpen } = session;
  const dialog = useSignal<"arena" | "export" | null>(null);
  const close = () => dialog.value = null;
  const opener = (name: "arena" | "export") => () => {
    replay.playing.value = false;
    dialog.value = name;
  };
  const comparing = comparison.shown.value;
  // The animals wait for the model's first run, so that both are seen to start.
  const waiting = comparison.busy.value && comparison.run.value === null;
  useEffect(() => void (replay.held = waiting), [waiting]);
  useEffect(() => {
    const listener = (event: KeyboardEvent) => {
      if (!(event.target as Element).closest("aside")) handleSpace(replay, event);
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);

  function compare(): void {
    if (comparing) return void (comparison.shown.value = false);
    session.compareFrom(comparison.frame.value);
    replay.playing.value = !playback.renderer.style.calm;
    // A phone has room for two pictures or for the panel.
    panelOpen.value = matchMedia("(min-width: 600px)").matches;
  }

  return (
    <>
      <RecordingBar title={titleOf(session.reading.files)}>
        <PanelButton label="Measures and details" open={panelOpen} />
      </RecordingBar>
      <main class="recording tracks">
        <div class="panes-box">
          <div class={comparing ? "panes two" : "panes"}>
            <Screen session={playback}>
              <div class="pane-label">
                <b class="animals">Tracks: {counted(session.tracks.animals, "animal")}</b>
              </div>
            </Screen>
            {comparing && <ModelPane session={session} />}
          </div>
        </div>
        <div class="playback-bar" role="group" aria-label="Playback">
          <PlaybackPosition session={playback} />
          <SpeedChoice replay={replay} />
          <div class="tracks-actions">
            {comparing && !panelOpen.value && (
              <button
                type="button"
                onClick={() => panelOpen.value = true}
              >
                Measures
              </button>
            )}
            <button type="button" aria-pressed={comparing} onClick={compare}>
              {comparing && !panelOpen.value ? "Compare" : "Compare with a model"}
            </button>
            <button
              type="button"
              onClick={opener("arena")}
            >
              Start an arena
            </button>
          </div>
        </div>
        {dialog.value === "arena" && <ArenaDialog session={session} onClose={close} />}
        {dialog.value === "export" && <ExportDialog session={playback} onClose={close} />}
      </main>
      {panelOpen.value && (
        <TracksPanel session={session} onSettings={onSettings}>
          <button type="button" onClick={opener("export")}>Export</button>
          {children}
        </TracksPanel>
      )}
    </>
  );
}
