import type { VNode } from "preact";
import { writeLink } from "../../../shared/scenario/link.ts";
import { STATIC_SITE } from "../../api/backend.ts";
import {
  arenaEditorLink,
  EDITOR_LINK,
  editorLink,
  recordingLink,
  siteLink,
} from "../../api/route.ts";
import { CupSection } from "../../cup/cup_card.tsx";
import { OwnPlayer } from "../../game/own_player.tsx";
import { Players } from "../../game/players.tsx";
import { HostPanel } from "../../host/host_panel.tsx";
import { ScenarioButton } from "../../host/scenario_button.tsx";
import { More } from "../../kit/controls.tsx";
import { TaskStatus, useTask } from "../../kit/task.tsx";
import { useOwnPart } from "../../lesson/sheet.tsx";
import { SummaryButton } from "../../lesson/summary.tsx";
import type { Page } from "../../play/page.ts";
import type { Choice } from "../../play/preferences.ts";
import { Charts } from "../../play/views/charts.tsx";
import { Inspector } from "../../play/views/inspector.tsx";
import { Legend } from "../../play/views/legend.tsx";
import { SoundSection } from "../../sound/controls.tsx";

const CHOICES: readonly [Choice, string][] = [
  ["trails", "Trails"],
  ["names", "Names"],
];
const COLOURINGS = { plain: "One colour", heading: "Colour by heading", group: "Colour by group" };

/** The side panel, which on a tall screen is a sheet below the arena. */
export function Panel({ page }: { page: Page }): VNode {
  const own = useOwnPart(page);
  return (
    <aside class="panel" aria-label="Players and charts">
      <Inspector page={page} />
      {page.host.active.value && <HostPanel page={page} />}
      <OwnPlayer page={page} />
      {!STATIC_SITE && page.state.seat.value !== null && (
        <section>
          <SummaryButton state={page.state} own={own} />
        </section>
      )}
      <CupSection page={page} />
      <Players page={page} />
      <Charts state={page.state} />
      <section>
        <h2>What you see</h2>
        <Legend state={page.state} />
      </section>
      <ViewChoices page={page} />
      <SoundSection sound={page.sound} />
      <About page={page} />
    </aside>
  );
}

function ViewChoices({ page: { preferences } }: { page: Page }): VNode {
  return (
    <section>
      <h2>View</h2>
      <div class="choices">
        {CHOICES.map(([choice, label]) => (
          <label key={choice}>
            <input
              type="checkbox"
              checked={preferences.style.value[choice]}
              onChange={({ currentTarget }) => preferences.choose(choice, currentTarget.checked)}
            />
            {label}
          </label>
        ))}
      </div>
      <div class="choices" role="radiogroup" aria-label="Colours">
        {preferences.colourings.value.map((colouring) => (
          <label key={colouring}>
            <input
              type="radio"
              name="colouring"
              checked={preferences.style.value.colourBy === colouring}
              onChange={() => preferences.colourBy(colouring)}
            />
            {COLOURINGS[colouring]}
          </label>
        ))}
      </div>
    </section>
  );
}

function About({ page: { state } }: { page: Page }): VNode | null {
  const task = useTask();
  const model = state.model.value;
  const arena = state.arena.value;
  if (model === null || arena === null) return null;
  const { seed, params, settings } = arena;
  const source = state.source.value ?? undefined;
  const setup = { model: model.id, source, seed, params, settings };
  return (
    <section>
      <h2>{model.title}</h2>
      <p class="quiet">{model.credit}</p>
      {source === undefined
        ? STATIC_SITE && <a class="button" href={EDITOR_LINK}>Write a model of your own</a>
        : (
          <a class="button" href={STATIC_SITE ? editorLink(source) : arenaEditorLink(state.id)}>
            Read its rules
          </a>
        )}
      {STATIC_SITE && <a class="button" href={recordingLink("")}>Open tracks of real animals</a>}
      {!STATIC_SITE && (
        <>
          <a
            class="button"
            href={siteLink(writeLink(setup, model.params))}
            target="_blank"
          >
            Try it on your own
          </a>
          <p class="quiet">This setup in your browser alone, with every control.</p>
        </>
      )}
      <More title="Technical details">
        <p>Running the {arena.variant}. Seed {seed}.</p>
        {!STATIC_SITE && <Latency state={state} />}
      </More>
      <ScenarioButton id={state.id} task={task} withState>Download this moment</ScenarioButton>
      <p class="quiet">
        A scenario file, from which a host or <code>hoik run</code> can carry on.
      </p>
      <TaskStatus task={task} />
    </section>
  );
}

function Latency({ state }: Pick<Page, "state">): VNode | null {
  const latency = state.latency.value;
  return latency === null ? null : <p>A round trip to the server takes {latency} ms.</p>;
}
