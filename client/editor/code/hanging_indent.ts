import type { Extension, Range } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

/** In characters. Any deeper, and a phone would have no room left for the text. */
const DEEPEST = 10;

/** Indents the rest of a wrapped line beyond its start, so that blocks keep their shape. */
export const HANGING_INDENT: Extension = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines: Range<Decoration>[] = [];
  for (let number = 1; number <= doc.lines; number++) {
    const { from, text } = doc.line(number);
    const style = `--hang: ${Math.min(DEEPEST, text.search(/[^ ]|$/) + 2)}ch`;
    lines.push(Decoration.line({ attributes: { style } }).range(from));
  }
  return Decoration.set(lines);
});
