import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { TUNING } from "../../shared/rules/tuning.ts";
import { capital } from "../kit/format.ts";
import { Icon } from "../kit/icon.tsx";
import type { Page } from "../play/page.ts";
import { isPiece, type PlayController, type Tool, TOOLS } from "../play/play.ts";
import { ShapeIcon } from "../play/views/shape_icon.tsx";
import { colourOf, COLOURS } from "../render/theme/palette.ts";
import { Bolt, EnergyMeter } from "./energy_meter.tsx";

/** The tools that the viewer is offered, under the energy that pays for them. */
export function Tools({ page }: { page: Page }): VNode {
  const { play } = page;
  const tool = play.tool.value;
  const { teamless, steered, stadium, role } = play.game;
  const outside = teamless.value || (steered.value && role.value === null);
  const cost = steered.value || (stadium.value && tool === "steer")
    ? TUNING.dash.cost
    : costOf(play, tool);
  return (
    <div class="tools" role="group" aria-label="Tools">
      {!outside && <EnergyMeter game={play.game} cost={cost} />}
      {play.tools.value.map((tool) => <ToolButton key={tool} page={page} tool={tool} />)}
    </div>
  );
}

function costOf({ game }: PlayController, tool: Tool): number | undefined {
  return isPiece(tool) && !game.teamless.value ? game.binding.value?.energy.cost[tool] : undefined;
}

function ToolButton({ page: { play, state, renderer }, tool }: { page: Page; tool: Tool }): VNode {
  const me = state.me.value;
  const colour = me === undefined ? COLOURS.white : colourOf(me);
  const cost = useComputed(() => costOf(play, tool));
  const name = !isPiece(tool) ? tool : play.game.teamless.value ? "join" : state.noun(tool);
  const short = useComputed(() => play.game.energy.value < (cost.value ?? 0));
  return (
    <button
      type="button"
      class={short.value ? "short" : undefined}
      title={cost.value === undefined ? undefined : `Costs ${cost.value} energy`}
      aria-pressed={play.tool.value === tool}
      aria-keyshortcuts={String(TOOLS.indexOf(tool) + 1)}
      onClick={() => {
        play.choose(tool);
        // Or Space would press this button again, and not dash.
        if (tool === "steer") renderer.element.focus({ preventScroll: true });
      }}
    >
      {isPiece(tool)
        ? <ShapeIcon shape={state.shape(tool)} colour={colour} />
        : <Icon name={tool} />}
      <span class="name">{capital(name)}</span>
      {cost.value !== undefined && (
        <span class="cost" aria-hidden="true">
          <Bolt />
          {cost.value}
        </span>
      )}
    </button>
  );
}
