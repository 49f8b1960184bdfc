import type { Signal } from "@preact/signals";
import type { VNode } from "preact";
import { Icon } from "./icon.tsx";

/** Opens and closes the side panel. */
export function PanelButton({ label, open }: { label: string; open: Signal<boolean> }): VNode {
  return (
    <button
      type="button"
      class="round"
      aria-label={label}
      title={label}
      aria-expanded={open.value}
      onClick={() => open.value = !open.value}
    >
      <Icon name="panel" />
    </button>
  );
}
