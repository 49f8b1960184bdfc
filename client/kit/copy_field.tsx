import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";

/** A link in a box, with a button that copies it. */
export function CopyField({ text, label }: { text: string; label: string }): VNode {
  const field = useRef<HTMLInputElement>(null);
  const result = useSignal("");
  async function copy(): Promise<void> {
    field.current!.select();
    // A page on plain HTTP has no clipboard API, but can still copy what is selected.
    const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false) ||
      document.execCommand("copy");
    result.value = copied ? "Copied." : "The link is selected: copy it from here.";
  }
  return (
    <>
      <div class="row">
        <input ref={field} readOnly value={text} aria-label={label} />
        <button type="button" class="primary" onClick={copy}>Copy</button>
      </div>
      <p class="quiet reserved" role="status">{result.value}</p>
    </>
  );
}
