import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { defaultParams, type NumberSpec } from "../../../shared/engine/params.ts";
import type { Host } from "../host.ts";
import type { Page } from "../page.ts";
import { NOTCHES, notchOf, valueAt } from "../slider_scale.ts";
import { spaced } from "../words.ts";
import { Presets } from "./presets.tsx";

/** Pause, and a control for each parameter that a running arena can change. */
export function HostControls({ page: { state, host } }: { page: Page }): VNode | null {
  const arena = state.arena.value;
  const model = state.model.value;
  if (arena === null || model === null) return null;
  const live = Object.entries(model.params).filter(([, spec]) => spec.live);
  const usual = defaultParams(model.params, arena.params);
  const fixed = Object.entries(arena.params).filter(([name]) => !model.params[name].live);
  const fresh = defaultParams(model.params, Object.fromEntries(fixed));
  const defaults = Object.fromEntries(live.map(([name]) => [name, fresh[name]]));
  return (
    <section aria-label="Host">
      <div class="heading">
        <h2>Host</h2>
        <button type="button" onClick={() => host.edit({ paused: !arena.paused })}>
          {arena.paused ? "Resume" : "Pause"}
        </button>
      </div>
      <Presets host={host} model={model} params={arena.params} />
      <details>
        <summary>Parameters</summary>
        <button type="button" class="plain" onClick={() => host.edit({ params: defaults })}>
          Reset all to their defaults
        </button>
        {live.map(([name, spec]) =>
          spec.kind === "choice"
            ? (
              <label key={name} class="field" title={spec.help}>
                {spaced(name)}
                <select
                  value={arena.params[name]}
                  onChange={({ currentTarget }) =>
                    host.edit({ params: { [name]: currentTarget.value } })}
                >
                  {spec.options.map((option) => <option key={option}>{option}</option>)}
                </select>
              </label>
            )
            : (
              <Slider
                key={name}
                host={host}
                name={name}
                spec={{ ...spec, default: +usual[name] }}
                value={+arena.params[name]}
              />
            )
        )}
      </details>
    </section>
  );
}

function Slider(
  { host, name, spec, value }: { host: Host; name: string; spec: NumberSpec; value: number },
): VNode {
  /** Where the host has put the slider, shown until the server has answered. */
  const moving = useSignal<number | null>(null);
  // Several notches can round to one whole number: the handle stays on the one that was chosen.
  const chosen = useRef(-1);
  const shown = moving.value === null ? value : valueAt(spec, moving.value);
  const kept = chosen.current >= 0 && valueAt(spec, chosen.current) === shown;
  const text = `${shown} ${spec.unit}`.trim();

  async function move(notch: number): Promise<void> {
    moving.value = chosen.current = notch;
    await host.edit({ params: { [name]: valueAt(spec, notch) } });
    moving.value = null;
  }

  return (
    <div class="slider" title={spec.help}>
      <label for={`param-${name}`}>{spaced(name)}</label>
      <span>{text}</span>
      <input
        id={`param-${name}`}
        type="range"
        min={0}
        max={NOTCHES}
        value={kept ? chosen.current : notchOf(spec, shown)}
        aria-valuetext={text}
        onInput={({ currentTarget }) => move(currentTarget.valueAsNumber)}
      />
      <button
        type="button"
        class="plain"
        aria-label={`Reset ${spaced(name).toLowerCase()}`}
        disabled={shown === spec.default}
        onClick={() => host.edit({ params: { [name]: spec.default } })}
      >
        Reset
      </button>
    </div>
  );
}
