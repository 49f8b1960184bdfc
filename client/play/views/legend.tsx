import type { VNode } from "preact";
import type { LayerName, Look, ModelInfo } from "../../../shared/engine/model.ts";
import { capital } from "../../kit/format.ts";
import { HIDDEN_ALPHA } from "../../render/layers/agents.ts";
import { COLOURS, css, mix } from "../../render/theme/palette.ts";
import { SHAPE, type Shape } from "../../render/theme/shape_ids.ts";
import type { Theme } from "../../render/theme/theme.ts";
import type { ArenaState } from "../arena_state.ts";
import { ShapeIcon } from "./shape_icon.tsx";

type Entry = readonly [shape: Shape, colour: number, meaning: string];

function entriesOf({ nouns, channels }: ModelInfo, look: Look, theme: Theme): Entry[] {
  const { colours } = theme;
  const [[prey], [predator]] = [nouns.prey, nouns.predator];
  const entries: Entry[] = [
    [theme.prey, colours.prey, capital(prey)],
    [theme.predator, colours.predator, `Wild ${predator}: it has no name`],
  ];
  const add = (layer: LayerName, channel: string, ...entry: Entry) => {
    if (channels[layer].some(({ name }) => name === channel)) entries.push(entry);
  };
  const faint = (colour: number) => mix(colours.floor, colour, HIDDEN_ALPHA);
  if (look.cone) entries.push([SHAPE.cone, faint(colours.predator), `What a ${predator} sees`]);
  add("predators", "slow", SHAPE.slow, colours.predator, "Well fed, large and slow");
  add("predators", "target", SHAPE.sights, colours.predator, `A ${predator}'s target`);
  add("predators", "aiming", SHAPE.cross, colours.predator, `Where a ${predator} is heading`);
  add("prey", "hidden", theme.prey, faint(colours.prey), `Faint: hidden from a ${predator}`);
  add("prey", "isolated", SHAPE.ring, COLOURS.isolated, "Isolated, so a likelier target");
  add("prey", "alarm", theme.prey, theme.alarmed(colours.prey, 1), "Darker: alarmed");
  const groups = theme.style.groups?.map(({ name, colour }) => [colour, name] as const) ??
    [[theme.groupColour(1), "By group, each has its own colour"] as const];
  for (const [colour, name] of groups) add("prey", "group", theme.prey, colour, name);
  for (const { colour, name } of theme.style.predatorGroups ?? []) {
    add("predators", "group", theme.predator, colour, name);
  }
  add("obstacles", "fixed", SHAPE.house, colours.obstacle, "House");
  return entries;
}

/** What the shapes and marks of this model mean. */
export function Legend({ state }: { state: ArenaState }): VNode | null {
  const { model: { value: model }, arena: { value: arena }, theme: { value: theme } } = state;
  if (model === null || arena === null || theme === null) return null;
  return (
    <ul class="legend" aria-label="Legend">
      {entriesOf(model, arena.look, theme).map(([shape, colour, meaning]) => (
        <li key={meaning}>
          <span class="sample" style={{ background: css(theme.colours.floor) }}>
            <ShapeIcon shape={shape} colour={colour} />
          </span>
          {meaning}
        </li>
      ))}
    </ul>
  );
}
