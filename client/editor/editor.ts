import type { ArenaState } from "../play/arena_state.ts";
import { MAX_SOURCE_LENGTH } from "../../shared/models/language/mod.ts";
import { MODEL_EXTENSION } from "../../shared/text/model_text.ts";
import { refusal, type Reply } from "../api/api.ts";
import { download } from "../kit/download.ts";
import { CodeEditor } from "./code/code_editor.ts";
import { MAX_TEXT_LENGTH, type ModelDocument } from "./document.ts";
import { LiveEdit } from "./live_edit.ts";

const TOO_LONG = `That is too long for a model, which has at most ${
  MAX_SOURCE_LENGTH.toLocaleString("en")
} characters.`;

/** The editor's working parts. Components take it as a prop. */
export class Editor {
  readonly live: LiveEdit;
  readonly code: CodeEditor;

  /** @param base The arena's text that the document was made from, if that is known. */
  constructor(readonly document: ModelDocument, state: ArenaState, base: string | null) {
    const live = this.live = new LiveEdit(document, state, base);
    this.code = new CodeEditor(document, {
      editable: () => live.mayEdit.value,
      apply: () => live.apply(),
      save: () => this.save(),
      onTooLong: () => state.notify(TOO_LONG),
    });
  }

  /** Turns to another model. The answer is false if the host thought better of it. */
  async open(source: string): Promise<Reply<boolean>> {
    if (source.length > MAX_TEXT_LENGTH) return refusal(TOO_LONG);
    return { ok: true, body: await this.live.open(source) };
  }

  /** Downloads the text, under a name made from its title. */
  save(): void {
    const { title, text, unkept } = this.document;
    const name = title.value.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.slice(0, 6).join("-");
    // A browser adds ".txt" to the name of what it is told is text.
    const file = new Blob([text.value], { type: "application/octet-stream" });
    download((name ?? "model") + MODEL_EXTENSION, file);
    unkept.value = false;
  }
}
