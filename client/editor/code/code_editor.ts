import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { effect } from "@preact/signals";
import type { SourceError } from "../../../shared/models/language/mod.ts";
import { MAX_TEXT_LENGTH, type ModelDocument } from "../document.ts";
import { completion } from "./completion.ts";
import { HANGING_INDENT } from "./hanging_indent.ts";
import { THEME } from "./theme.ts";
import { TYPE_OVER } from "./type_over.ts";

export interface CodeActions {
  /** Whether the text may be changed. It may read signals. */
  editable(): boolean;
  apply(): void;
  save(): void;
  /** Called in place of a change that would make the text too long. */
  onTooLong(): void;
}

/** CodeMirror on a document. Tab only takes a completion, so that a keyboard is never trapped. */
export class CodeEditor {
  readonly element: HTMLElement = document.createElement("div");
  readonly view: EditorView;
  readonly #readOnly = new Compartment();

  constructor(model: ModelDocument, actions: CodeActions) {
    this.element.className = "code-editor";
    // Here its styles are a constructed sheet. The content security policy allows no <style>.
    const root = this.element.attachShadow({ mode: "open" });
    const view = this.view = new EditorView({ root, parent: root });
    const extensions = this.#extensions(model, actions);
    // A long error or a phone's keyboard takes room from the text, and may hide the cursor.
    new ResizeObserver(() => {
      if (!view.hasFocus) return;
      view.dispatch({ effects: EditorView.scrollIntoView(view.state.selection.main.head) });
    }).observe(this.element);
    let opened = 0;
    effect(() => {
      const readOnly = EditorState.readOnly.of(!actions.editable());
      if (opened === model.opened.value) {
        return view.dispatch({ effects: this.#readOnly.reconfigure(readOnly) });
      }
      opened = model.opened.value;
      const { scrollTop } = view.scrollDOM;
      view.setState(EditorState.create({
        doc: model.text.peek(),
        extensions: [extensions, this.#readOnly.of(readOnly)],
      }));
      // Someone who reads along keeps their place.
      view.scrollDOM.scrollTop = actions.editable() ? 0 : scrollTop;
    });
    effect(() => {
      const { source, error } = model.checked.value;
      if (opened !== model.opened.value || source !== model.text.peek()) return;
      const found = error ? [{ from: error.from, to: error.to, message: error.message }] : [];
      view.dispatch(
        setDiagnostics(view.state, found.map((one) => ({ ...one, severity: "error" }))),
      );
    });
  }

  /** Puts the cursor at an error. */
  reveal({ from }: SourceError): void {
    const anchor = Math.min(from, this.view.state.doc.length);
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    this.view.dispatch({ selection: { anchor }, effects });
    this.view.focus();
  }

  #extensions(model: ModelDocument, actions: CodeActions): Extension {
    const command = (key: string, action: () => void) => ({ key, run: () => (action(), true) });
    return [
      [
        javascriptLanguage,
        completion(() => model.latest),
        THEME,
        EditorView.lineWrapping,
        HANGING_INDENT,
      ],
      [lineNumbers(), highlightActiveLine(), highlightActiveLineGutter()],
      [history(), indentOnInput(), bracketMatching(), closeBrackets(), TYPE_OVER],
      keymap.of([
        command("Mod-Enter", actions.apply),
        command("Mod-s", actions.save),
        ...[closeBracketsKeymap, defaultKeymap, searchKeymap, historyKeymap].flat(),
      ]),
      EditorView.contentAttributes.of({ "aria-label": "The model's text", tabindex: "0" }),
      EditorView.scrollMargins.of(({ defaultLineHeight }) => ({ bottom: defaultLineHeight })),
      // The page opens a dropped file. CodeMirror would paste it into this one.
      EditorView.domEventHandlers({ drop: (event) => !!event.dataTransfer?.files.length }),
      EditorState.changeFilter.of(({ newDoc: { length }, startState }) => {
        const fits = length <= Math.max(MAX_TEXT_LENGTH, startState.doc.length);
        if (!fits) actions.onTooLong();
        return fits;
      }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) model.edit(state.doc.toString());
      }),
    ];
  }
}
