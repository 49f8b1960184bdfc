import type { VNode } from "preact";
import { spaced } from "../kit/format.ts";
import { TaskStatus, useTask } from "../kit/task.tsx";
import { arenaRef, mayRestart, restartArena } from "./arena_actions.ts";
import { occasionsOf } from "./options.ts";
import { planPreset } from "./presets.ts";
import type { ModelProps } from "./types.ts";

/** A button for each of the model's presets. Most take hold at once, and the others restart it. */
export function PresetsSection({ page: { state, host }, model, arena }: ModelProps): VNode {
  const task = useTask();
  async function restart(preset: string): Promise<void> {
    const title = `Restart as “${spaced(preset)}”?`;
    if (!await mayRestart(arenaRef(state), title, "Restart")) return;
    await restartArena(task, state.id, { model: model.id, preset });
  }
  return (
    <>
      <TaskStatus task={task} />
      <ul class="presets">
        {[...occasionsOf(model), ...Object.entries(model.presets)].map(([name, { help }]) => {
          const plan = name in model.presets ? planPreset(model, name, arena.params) : null;
          return (
            <li key={name}>
              <button
                type="button"
                aria-pressed={plan ? Object.keys(plan.changes).length === 0 : undefined}
                onClick={() => plan?.live ? host.edit({ params: plan.changes }) : restart(name)}
              >
                {spaced(name)}
              </button>
              {!plan?.live && <span class="tag">Restarts</span>}
              <p class="quiet">{help}</p>
            </li>
          );
        })}
      </ul>
    </>
  );
}
