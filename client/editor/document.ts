import { batch, type Signal, signal } from "@preact/signals";
import type { ModelInfo } from "../../shared/engine/model.ts";
import { MAX_SOURCE_LENGTH } from "../../shared/models/language/mod.ts";
import { plainLines } from "../../shared/text/model_text.ts";
import { check, type Checked } from "./check.ts";
import type { Draft, Drafts } from "./drafts.ts";

/** Room to paste a text that is too long, and cut it down. */
export const MAX_TEXT_LENGTH: number = 2 * MAX_SOURCE_LENGTH;
/** A text is compiled once the typing has paused for this long. */
const PAUSE_MS = 15;
/** Half a word is always an error, so one is shown only after this much longer. */
const ERROR_DELAY_MS = 500;

/** The text in the editor, the draft that keeps it, and what the compiler makes of it. */
export class ModelDocument {
  readonly text: Signal<string> = signal("");
  /** It lags behind `text` while that is being typed. */
  readonly checked: Signal<Checked> = signal({ source: "" });
  /** That of the last text that compiled. */
  readonly title: Signal<string> = signal("");
  /** Counts the texts that have been opened. Undo does not reach from one to another. */
  readonly opened: Signal<number> = signal(0);
  /** Whether there are edits that the browser would not keep. */
  readonly unkept: Signal<boolean> = signal(false);
  /** The model of the last text that compiled. */
  latest: ModelInfo | undefined;
  #draft: Draft | undefined;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(readonly drafts: Drafts, source: string) {
    this.open(source);
  }

  /** Turns to another text. It becomes a draft once it is edited. */
  open(given: string): void {
    const source = plainLines(given);
    this.#draft = this.drafts.list().find((draft) => draft.source === source);
    this.latest = undefined;
    batch(() => {
      this.text.value = source;
      this.title.value = this.#draft?.title ?? "Untitled";
      this.opened.value++;
      this.unkept.value = false;
      this.checkNow();
    });
  }

  edit(source: string): void {
    if (source === this.text.peek()) return;
    this.text.value = source;
    this.#keep();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const checked = check(source);
      if (checked.error === undefined) this.#show(checked);
      else this.#timer = setTimeout(() => this.#show(checked), ERROR_DELAY_MS);
    }, PAUSE_MS);
  }

  checkNow(): void {
    clearTimeout(this.#timer);
    this.#show(check(this.text.peek()));
  }

  #show(checked: Checked): void {
    this.latest = checked.info ?? this.latest;
    const title = this.title.value = checked.info?.title ?? this.title.peek();
    this.checked.value = checked;
    if (this.#draft !== undefined && this.#draft.title !== title) this.#keep();
  }

  #keep(): void {
    const draft = { title: this.title.peek(), source: this.text.peek(), savedAt: Date.now() };
    const kept = this.drafts.save(draft, this.#draft);
    this.#draft = kept ?? this.#draft;
    this.unkept.value = kept === null;
  }
}
