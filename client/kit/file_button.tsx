import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";

interface Props {
  primary?: boolean;
  multiple?: boolean;
  onFile(first: File, all: readonly File[]): void;
  children: ComponentChildren;
}

/** A button that asks for a file. The same file can be chosen again, as after a correction. */
export function FileButton({ primary, multiple, onFile, children }: Props): VNode {
  const input = useRef<HTMLInputElement>(null);
  function take(): void {
    const files = [...input.current!.files ?? []];
    input.current!.value = "";
    if (files.length > 0) onFile(files[0], files);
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
      <input ref={input} type="file" multiple={multiple} hidden onChange={take} />
    </>
  );
}
