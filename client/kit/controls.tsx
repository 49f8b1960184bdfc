import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";

/** A collapsible part of the panel. What it holds exists only while it is open. */
export function Collapsible(
  { title, hint, children }: { title: string; hint?: string; children: ComponentChildren },
): VNode {
  const open = useSignal(false);
  return (
    <details class="fold" onToggle={({ currentTarget }) => open.value = currentTarget.open}>
      <summary>
        <b>{title}</b>
        <span class="quiet">{hint}</span>
      </summary>
      {open.value && <div class="stack">{children}</div>}
    </details>
  );
}

/** What few people need, behind one line. It exists only while it is open. */
export function More({ title, children }: { title: string; children: ComponentChildren }): VNode {
  const open = useSignal(false);
  return (
    <details class="more" onToggle={({ currentTarget }) => open.value = currentTarget.open}>
      <summary>{title}</summary>
      {open.value && <div class="stack">{children}</div>}
    </details>
  );
}

/** Shows the value just chosen until the server has answered, and then the server's value. */
export function useOptimistic<T>(
  value: T,
  change: (value: T) => unknown,
): [T, (value: T) => Promise<void>] {
  const hoped = useSignal<{ value: T } | null>(null);
  return [hoped.value === null ? value : hoped.value.value, async (value) => {
    const hope = hoped.value = { value };
    await change(value);
    if (hoped.value === hope) hoped.value = null;
  }];
}

interface SwitchProps {
  label: string;
  help: string;
  on: boolean;
  onChange(on: boolean): unknown;
}

/** A checkbox with a line on what it does. */
export function Switch({ label, help, on, onChange }: SwitchProps): VNode {
  const [shown, change] = useOptimistic(on, onChange);
  return (
    <label class="pick">
      <input type="checkbox" checked={shown} onChange={(e) => change(e.currentTarget.checked)} />
      <b>{label}</b>
      <small>{help}</small>
    </label>
  );
}

/** The options of a choice: for each value, its name and a line on what it does. */
export type Options<T extends string> = Readonly<Record<T, readonly [string, string]>>;

interface ChoicesProps<T extends string> {
  legend: string;
  options: Options<T>;
  /** The options that cannot be chosen, each with why. */
  barred?: Readonly<Record<string, string>>;
  value: T;
  onChange(value: T): unknown;
}

/** Radio buttons, each with a line on what it does. */
export function Choices<T extends string>(props: ChoicesProps<T>): VNode {
  const name = useId();
  const [shown, change] = useOptimistic(props.value, props.onChange);
  return (
    <fieldset>
      <legend>{props.legend}</legend>
      {(Object.keys(props.options) as T[]).map((value) => (
        <label key={value} class="pick">
          <input
            type="radio"
            name={name}
            checked={value === shown}
            disabled={props.barred?.[value] !== undefined}
            onChange={() => change(value)}
          />
          <b>{props.options[value][0]}</b>
          <small>{props.barred?.[value] ?? props.options[value][1]}</small>
        </label>
      ))}
    </fieldset>
  );
}
