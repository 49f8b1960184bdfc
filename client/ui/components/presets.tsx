import type { VNode } from "preact";
import type { ModelInfo } from "../../../shared/engine/model.ts";
import type { Params } from "../../../shared/engine/params.ts";
import type { Host } from "../host.ts";
import { planPreset } from "../presets.ts";
import { spaced } from "../words.ts";

/** The model's presets: a button for each that can start at once, and a command for the others. */
export function Presets(
  { host, model, params }: { host: Host; model: ModelInfo; params: Params },
): VNode {
  return (
    <details>
      <summary>Presets</summary>
      <ul class="presets">
        {Object.entries(model.presets).map(([name, { help }]) => {
          const { changes, live } = planPreset(model, name, params);
          return (
            <li key={name}>
              {live
                ? (
                  <button
                    type="button"
                    aria-pressed={Object.keys(changes).length === 0}
                    onClick={() => host.edit({ params: changes })}
                  >
                    {spaced(name)}
                  </button>
                )
                : <b>{spaced(name)}</b>}
              <p class="quiet">{help}</p>
              {!live && (
                <p>
                  Needs a restart: <code>hoik serve --model {model.id} --preset {name}</code>
                </p>
              )}
            </li>
          );
        })}
      </ul>
    </details>
  );
}
