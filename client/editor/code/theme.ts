import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const CODE_FONT = 'ui-monospace, "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace';

/** The page's colours, which reach into the editor's shadow root as custom properties. */
export const THEME: Extension = [
  EditorView.theme({
    "&": { height: "100%" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: CODE_FONT, lineHeight: "1.5", overscrollBehavior: "contain" },
    ".cm-content": { padding: "0.5rem 0", caretColor: "var(--text)" },
    ".cm-line": {
      paddingLeft: "calc(var(--hang, 0ch) + 6px)",
      textIndent: "calc(-1 * var(--hang, 0ch))",
    },
    ".cm-gutters": { border: "0", background: "var(--surface)", color: "#8394b5" },
    ".cm-activeLine, .cm-activeLineGutter": { background: "transparent" },
    "&.cm-focused .cm-activeLine, &.cm-focused .cm-activeLineGutter": { background: "#8cc8ff12" },
    ".cm-lintRange-error": { backgroundColor: "#ff8d7d26" },
    ".cm-tooltip, .cm-panels": {
      border: "1px solid var(--edge)",
      background: "var(--raised)",
      color: "var(--text)",
    },
    ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "#2f4d86" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": {
      fontFamily: CODE_FONT,
      maxHeight: "min(12em, 25vh)",
    },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "var(--option-padding) 0.5rem" },
    // Below the list, since on a phone any place beside it would cover some of it.
    ".cm-tooltip.cm-completionInfo": { position: "static", width: "auto", borderWidth: "1px 0 0" },
    ".cm-tooltip-autocomplete": { width: "min(26rem, 88vw)" },
    ".cm-completionDetail": { marginLeft: "0", color: "#b6c4de", fontStyle: "normal" },
    ".cm-help, .cm-diagnostic": { maxWidth: "min(28rem, 85vw)", whiteSpace: "pre-wrap" },
    ".cm-tooltip-hover .cm-help": { padding: "0.3rem 0.6rem" },
    ".cm-help code": { display: "block", color: "var(--accent)", fontFamily: CODE_FONT },
  }, { dark: true }),
  syntaxHighlighting(HighlightStyle.define([
    { tag: tags.comment, color: "#9aabc9", fontStyle: "italic" },
    { tag: tags.keyword, color: "#d3a9ff" },
    { tag: tags.string, color: "#7fe0bd" },
    { tag: [tags.number, tags.bool], color: "#ffc857" },
    { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: "#8cc8ff" },
  ])),
];
