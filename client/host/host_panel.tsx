import type { VNode } from "preact";
import { STATIC_SITE } from "../api/backend.ts";
import { projectorLink } from "../api/route.ts";
import { Collapsible } from "../kit/controls.tsx";
import { TaskStatus, useTask } from "../kit/task.tsx";
import type { Page } from "../play/page.ts";
import { arenaRef, resetArena } from "./arena_actions.ts";
import { ArenaSection } from "./arena_section.tsx";
import { BroadcastSection } from "./broadcast_section.tsx";
import { ControlsSection } from "./controls_section.tsx";
import { HostCupSection } from "./cup_section.tsx";
import { LastFailure, StorageWarning } from "./failures.tsx";
import { CapsSection, GameSection, StartRound } from "./game_section.tsx";
import { LessonControls } from "./lessons/controls.tsx";
import { LetPhonesJoin } from "./let_phones_join.tsx";
import { GAME_MODES, VISIBILITIES } from "./options.ts";
import { ModeratorsSection } from "./people/moderators.tsx";
import { PeopleSection } from "./people_section.tsx";
import { PresetsSection } from "./presets_section.tsx";
import { RecordFileSection, RecordSection } from "./record_section.tsx";
import { ResultsSection } from "./results_section.tsx";
import { RunControls } from "./run_controls.tsx";
import { SignOutButton } from "./sign_out_button.tsx";
import { ModelSection, ScenarioSection } from "./world_sections.tsx";

/** The host's controls: what a lesson needs most on top, and the rest folded away. */
export function HostPanel({ page }: { page: Page }): VNode | null {
  const { state } = page;
  const arena = state.arena.value;
  const model = state.model.value;
  const summary = state.summary.value;
  if (arena === null) return null;
  const props = { page, arena };
  const { mode, doorClosed } = arena.settings;
  return (
    <section class="host" aria-label="Host">
      <div class="heading">
        <h2>Host</h2>
        {/* Where storage is blocked, an opener still hands on this tab's host token. */}
        {!STATIC_SITE && (
          <a href={projectorLink(state.id)} target="_blank" rel="opener">Open the projector</a>
        )}
      </div>
      {!STATIC_SITE && <StorageWarning />}
      {!STATIC_SITE && <LetPhonesJoin arena={state.id} />}
      {summary && <LastFailure arena={summary} />}
      {!STATIC_SITE && <LessonControls page={page} />}
      <RunControls host={page.host} arena={arena} />
      {STATIC_SITE && <ResetButton page={page} />}
      {mode !== "sandbox" && state.lesson.value?.type !== "trial" && (
        <StartRound host={page.host} arena={arena} />
      )}
      <div>
        <Collapsible title="Game" hint={GAME_MODES[mode][0]}>
          <GameSection {...props} />
        </Collapsible>
        {!STATIC_SITE && (
          <Collapsible
            title="Cup"
            hint={state.cup.view.value ? "Under way" : "Rounds, votes, podium"}
          >
            <HostCupSection {...props} />
          </Collapsible>
        )}
        {!STATIC_SITE && (
          <Collapsible title="People" hint={doorClosed ? "Door closed" : "Door, names, bans"}>
            <PeopleSection {...props} />
          </Collapsible>
        )}
        {!STATIC_SITE && (
          <Collapsible title="Moderators" hint="Make and revoke links">
            <ModeratorsSection arena={state.id} />
          </Collapsible>
        )}
        <Collapsible title="Results" hint="Totals, rounds, CSV">
          <ResultsSection {...props} />
        </Collapsible>
        <Collapsible title="Caps" hint="Pieces and seats">
          <CapsSection {...props} />
        </Collapsible>
        <Collapsible title="Model" hint={model?.title}>
          <ModelSection {...props} />
        </Collapsible>
        <Collapsible title="Presets">
          {model && <PresetsSection {...props} model={model} />}
        </Collapsible>
        <Collapsible title="Parameters" hint="How they behave">
          {model && <ControlsSection {...props} model={model} />}
        </Collapsible>
        {!STATIC_SITE && (
          <Collapsible title="Broadcast" hint="A link for OBS">
            <BroadcastSection state={state} />
          </Collapsible>
        )}
        <Collapsible title="Recordings" hint="Save and replay">
          {STATIC_SITE ? <RecordFileSection {...props} /> : <RecordSection {...props} />}
        </Collapsible>
        <Collapsible title="Scenario" hint="Export and import">
          <ScenarioSection {...props} />
        </Collapsible>
        {!STATIC_SITE && (
          <Collapsible title="This arena" hint={summary ? VISIBILITIES[summary.visibility][0] : ""}>
            {summary && <ArenaSection state={state} summary={summary} />}
          </Collapsible>
        )}
      </div>
      {!STATIC_SITE && <SignOutButton />}
    </section>
  );
}

function ResetButton({ page: { state } }: { page: Page }): VNode {
  const task = useTask();
  return (
    <>
      <button type="button" onClick={() => resetArena(task, arenaRef(state))}>Reset arena</button>
      <TaskStatus task={task} />
    </>
  );
}
