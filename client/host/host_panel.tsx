import type { VNode } from "preact";
import type { ModelInfo } from "../../shared/engine/model.ts";
import type { ArenaInfo } from "../../shared/protocol/messages.ts";
import { projectorLink } from "../api/route.ts";
import { Fold } from "../kit/controls.tsx";
import type { Page } from "../play/page.ts";
import { ArenaSection } from "./arena_section.tsx";
import { CapsSection, GameSection, StartRound } from "./game_section.tsx";
import { GAME_MODES, VISIBILITIES } from "./options.ts";
import { ParametersSection } from "./parameters_section.tsx";
import { PeopleSection } from "./people_section.tsx";
import { PresetsSection } from "./presets_section.tsx";
import { RecordSection } from "./record_section.tsx";
import { ResultsSection } from "./results_section.tsx";
import { Transport } from "./transport.tsx";
import { Mishap, StorageTrouble } from "./troubles.tsx";
import { ModelSection, ScenarioSection } from "./world_sections.tsx";

/** What each section of the host's panel is given. */
export interface SectionProps {
  readonly page: Page;
  readonly arena: ArenaInfo;
  readonly model: ModelInfo;
}

/** The host's controls: what a lesson needs most on top, and the rest folded away. */
export function HostPanel({ page }: { page: Page }): VNode | null {
  const { state } = page;
  const arena = state.arena.value;
  // The folds stay as they are while the page fetches another model.
  const model = state.model.value;
  const card = state.card.value;
  if (arena === null) return null;
  const props = model && { page, arena, model };
  const { mode, doorClosed } = arena.settings;
  return (
    <section class="host" aria-label="Host">
      <div class="heading">
        <h2>Host</h2>
        {/* With an opener, the new tab starts with this one's host token. */}
        <a href={projectorLink(state.id)} target="_blank" rel="opener">Open the projector</a>
      </div>
      <StorageTrouble />
      {card && <Mishap arena={card} />}
      <Transport host={page.host} arena={arena} />
      {mode !== "sandbox" && <StartRound host={page.host} arena={arena} />}
      <div>
        <Fold title="Game" hint={GAME_MODES[mode][0]}>{props && <GameSection {...props} />}</Fold>
        <Fold title="People" hint={doorClosed ? "Door closed" : "Door, names, bans"}>
          {props && <PeopleSection {...props} />}
        </Fold>
        <Fold title="Results" hint="Totals, rounds, CSV">
          {props && <ResultsSection {...props} />}
        </Fold>
        <Fold title="Caps" hint="Pieces and seats">{props && <CapsSection {...props} />}</Fold>
        <Fold title="Model" hint={model?.title}>{props && <ModelSection {...props} />}</Fold>
        <Fold title="Presets">{props && <PresetsSection {...props} />}</Fold>
        <Fold title="Parameters" hint="Sliders">
          {props && <ParametersSection key={arena.model} {...props} />}
        </Fold>
        <Fold title="Recordings" hint="Save and replay">
          {props && <RecordSection {...props} />}
        </Fold>
        <Fold title="Scenario" hint="Export and import">
          {props && <ScenarioSection {...props} />}
        </Fold>
        <Fold title="This arena" hint={card ? VISIBILITIES[card.visibility][0] : ""}>
          {card && <ArenaSection state={state} card={card} />}
        </Fold>
      </div>
    </section>
  );
}
