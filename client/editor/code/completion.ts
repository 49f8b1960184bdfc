import { autocompletion } from "@codemirror/autocomplete";
import { localCompletionSource } from "@codemirror/lang-javascript";
import type { Extension } from "@codemirror/state";

export const COMPLETION: Extension = [autocompletion({ override: [localCompletionSource] })];
