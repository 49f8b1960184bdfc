import type { VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { ChoiceSpec, NumberSpec, ParamSpec } from "../../shared/engine/params.ts";
import { useOptimistic } from "./controls.tsx";
import { NOTCHES, notchOf, valueAt } from "./slider_scale.ts";

interface Props<Spec, Value> {
  label: string;
  spec: Spec;
  value: Value;
  onChange(value: Value): unknown;
}

/** The control for one entry of a schema: a slider with a box for an exact value, or a list. */
export function Field({ spec, value, ...rest }: Props<ParamSpec, number | string>): VNode {
  return spec.kind === "choice"
    ? <List {...rest} spec={spec} value={String(value)} />
    : <Slider {...rest} spec={spec} value={Number(value)} />;
}

function List({ label, spec, value, onChange }: Props<ChoiceSpec, string>): VNode {
  const id = useId();
  const [shown, change] = useOptimistic(value, onChange);
  return (
    <div class="slider">
      <label for={id}>{label}</label>
      <select id={id} value={shown} onChange={({ currentTarget }) => change(currentTarget.value)}>
        {spec.options.map((option) => <option key={option}>{option}</option>)}
      </select>
      <small>{spec.help}</small>
    </div>
  );
}

function Slider({ label, spec, value, onChange }: Props<NumberSpec, number>): VNode {
  const id = useId();
  const [shown, change] = useOptimistic(value, onChange);
  // Several notches can round to one whole number: the handle stays on the one that was chosen.
  const chosen = useRef(-1);
  const kept = chosen.current >= 0 && valueAt(spec, chosen.current) === shown;
  return (
    <div class="slider">
      <label for={id}>
        {label} <span class="quiet">{spec.unit}</span>
      </label>
      <Exact label={label} spec={spec} value={shown} onChange={change} />
      <input
        id={id}
        type="range"
        min={0}
        max={NOTCHES}
        value={kept ? chosen.current : notchOf(spec, shown)}
        aria-valuetext={`${shown} ${spec.unit}`.trim()}
        onInput={(event) =>
          change(valueAt(spec, chosen.current = event.currentTarget.valueAsNumber))}
      />
      <button
        type="button"
        class="plain"
        aria-label={`Reset ${label.toLowerCase()}`}
        disabled={shown === spec.default}
        onClick={() => change(spec.default)}
      >
        Reset
      </button>
      <small>{spec.help}</small>
    </div>
  );
}

/** Left to the browser while it is typed in, so that an update never undoes a keystroke. */
function Exact({ label, spec, value, onChange }: Props<NumberSpec, number>): VNode {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => void (field.current!.value = String(value)), [value]);
  return (
    <input
      ref={field}
      type="number"
      required
      min={spec.min}
      max={spec.max}
      step={spec.kind === "integer" ? 1 : "any"}
      aria-label={`${label}, exactly`}
      enterkeyhint="done"
      onChange={({ currentTarget: box }) => box.reportValidity() && onChange(box.valueAsNumber)}
      onBlur={({ currentTarget: box }) => box.validity.valid || (box.value = String(value))}
    />
  );
}
