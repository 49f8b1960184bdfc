/** The labelled boxes of the lesson editor. Each gives undefined for what is left empty. */
import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";

interface Props<T> {
  label: string;
  help?: string;
  value: T | undefined;
  onChange(value: T | undefined): void;
}

function Labelled(
  { label, help, children }: {
    label: string;
    help?: string;
    children(id: string): ComponentChildren;
  },
): VNode {
  const id = useId();
  return (
    <div class="labelled">
      <label for={id}>{label}</label>
      {children(id)}
      {help && <small>{help}</small>}
    </div>
  );
}

/** @param lazy Reports only when the box is left, for text that is parsed and written out again. */
export function TextBox(
  { value = "", onChange, rows, lazy, ...rest }: Props<string> & { rows?: number; lazy?: boolean },
): VNode {
  const report = ({ currentTarget }: { currentTarget: { value: string } }) =>
    onChange(currentTarget.value || undefined);
  const common = lazy
    ? { key: value, defaultValue: value, onChange: report }
    : { value, onInput: report };
  return (
    <Labelled {...rest}>
      {(id) =>
        rows
          ? <textarea id={id} dir="auto" rows={rows} {...common} />
          : <input id={id} dir="auto" {...common} />}
    </Labelled>
  );
}

export function NumberBox({ value, onChange, ...rest }: Props<number>): VNode {
  return (
    <Labelled {...rest}>
      {(id) => (
        <input
          id={id}
          type="number"
          step="any"
          defaultValue={value}
          onInput={({ currentTarget: { valueAsNumber } }) =>
            onChange(Number.isNaN(valueAsNumber) ? undefined : valueAsNumber)}
        />
      )}
    </Labelled>
  );
}

/** Each option's value and its name. */
export type Named = readonly (readonly [value: string, name: string])[];

export function Menu(
  { value = "", onChange, options, none, ...rest }: Props<string> & {
    options: Named;
    none: string;
  },
): VNode {
  return (
    <Labelled {...rest}>
      {(id) => (
        <select
          id={id}
          value={value}
          onChange={({ currentTarget }) => onChange(currentTarget.value || undefined)}
        >
          <option value="">{none}</option>
          {options.map(([value, name]) => <option key={value} value={value}>{name}</option>)}
        </select>
      )}
    </Labelled>
  );
}

export function Ticks(
  { label, value = [], onChange, options }: Props<readonly string[]> & { options: Named },
): VNode {
  function toggle(changed: string, on: boolean): void {
    const chosen = options.map(([one]) => one).filter((one) =>
      one === changed ? on : value.includes(one)
    );
    onChange(chosen.length > 0 ? chosen : undefined);
  }
  return (
    <fieldset>
      <legend>{label}</legend>
      {options.map(([one, name]) => (
        <label key={one} class="pick">
          <input
            type="checkbox"
            checked={value.includes(one)}
            onChange={({ currentTarget }) => toggle(one, currentTarget.checked)}
          />
          <bdi>{name}</bdi>
        </label>
      ))}
    </fieldset>
  );
}
