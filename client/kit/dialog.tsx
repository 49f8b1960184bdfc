import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./icon.tsx";

interface Props {
  title: string;
  /** Given the value of the button that submitted a form of the method `dialog`, if one did. */
  onClose(value: string): void;
  wide?: boolean;
  /** Whether it stays at a click beside it, since what it holds would be lost. */
  sticky?: boolean;
  children: ComponentChildren;
}

/** A modal dialog that is open for as long as it is rendered. */
export function Dialog({ title, onClose, wide, sticky, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current!.showModal(), []);
  // Closed through the element, so that the browser gives the focus back.
  const close = () => dialog.current!.close();
  return (
    <dialog
      ref={dialog}
      class={wide ? "wide" : undefined}
      aria-label={title}
      onClose={({ currentTarget }) => onClose(currentTarget.returnValue)}
      onClick={({ target }) => target === dialog.current && !sticky && close()}
    >
      <div class="sheet">
        <div class="heading">
          <h2>{title}</h2>
          <IconButton icon="close" label="Close" onClick={close} />
        </div>
        {children}
      </div>
    </dialog>
  );
}
