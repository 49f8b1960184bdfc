import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";

interface Props {
  primary?: boolean;
  onFile(file: File): void;
  children: ComponentChildren;
}

/** A button that asks for a file. The same file can be chosen again, as after a correction. */
export function FileButton({ primary, onFile, children }: Props): VNode {
  const input = useRef<HTMLInputElement>(null);
  function take(): void {
    const file = input.current!.files?.[0];
    input.current!.value = "";
    if (file !== undefined) onFile(file);
  }
  // It has no `accept`, since some phones then grey out every file of a type they do not know.
  return (
    <>
      <button
        type="button"
        class={primary ? "primary" : undefined}
        onClick={() => input.current!.click()}
      >
        {children}
      </button>
      <input ref={input} type="file" hidden onChange={take} />
    </>
  );
}
