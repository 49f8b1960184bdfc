import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippet,
} from "@codemirror/autocomplete";
import { ensureSyntaxTree, syntaxTree } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import { hoverTooltip, keymap } from "@codemirror/view";
import type { ModelInfo } from "../../../shared/engine/model.ts";
import { Outline } from "./outline.ts";
import {
  type Suggestion,
  type Suggestions,
  suggestionsAt,
  WORD_CHARACTERS,
} from "./suggestions.ts";

/** What a word brings with it, where that is more than empty brackets. `${}` is the cursor. */
const TEMPLATES: ReadonlyMap<string, string> = new Map([
  ["model(options)", 'model({ title: "${}" });'],
  ["prey(options, (me) => { })", "prey({ count: 200 }, (me) => {\n\t${}\n});"],
  ["predator(options, (me) => { })", "predator({ count: 1 }, (me) => {\n\t${}\n});"],
  ["attack((predator, prey) => condition)", "attack((hunter, victim) => ${});"],
]);

function templateOf({ name, signature, role }: Suggestion): string | undefined {
  if (role === "option") return `${name}: \${}`;
  if (signature === name) return undefined;
  if (signature.endsWith("()")) return `${signature}\${}`;
  if (role === "own") return `${name}(\${})`;
  if (signature.includes("(name")) return `${name}("\${}")`;
  return TEMPLATES.get(signature) ??
    `${name}(${signature.includes("=>") ? "(other) => " : ""}\${})`;
}

function helpElement({ signature, help }: Suggestion): HTMLElement {
  const [element, code] = [document.createElement("div"), document.createElement("code")];
  element.className = "cm-help";
  code.textContent = signature;
  element.append(code, help);
  return element;
}

/** @param bare Whether to put in only the name, since its brackets or its value are there. */
function completionOf(suggestion: Suggestion, bare: boolean): Completion {
  const { name, signature, help, role } = suggestion;
  const template = bare ? undefined : templateOf(suggestion);
  return {
    label: name,
    detail: signature.slice(name.length),
    info: help === "" ? undefined : () => helpElement(suggestion),
    boost: role === "own" ? 1 : 0,
    apply: template && snippet(template),
  };
}

/**
 * Completion, and help for the word under the pointer.
 *
 * @param latest The model of the latest text that compiled.
 */
export function completion(latest: () => ModelInfo | undefined): Extension {
  function find(state: EditorState, at: number): Suggestions {
    const tree = ensureSyntaxTree(state, state.doc.length) ?? syntaxTree(state);
    return suggestionsAt(new Outline(tree, state.doc.toString()), at, latest());
  }

  function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
    const { from, to, list } = find(state, pos);
    const invited = from < pos || state.sliceDoc(pos - 1, pos) === "." || list[0]?.role === "value";
    if (list.length === 0 || !(invited || explicit)) return null;
    const bare = /^[(:]/.test(state.sliceDoc(to, to + 1));
    const options = list.map((suggestion) => completionOf(suggestion, bare));
    // An empty word is asked about again, since what follows it may have been read as its name.
    return { from, options, validFor: from < pos ? WORD_CHARACTERS : undefined };
  }

  return [
    autocompletion({ override: [complete], icons: false, positionInfo: () => ({}) }),
    keymap.of([{ key: "Tab", run: acceptCompletion }]),
    hoverTooltip(({ state }, at) => {
      const { from, to, list } = find(state, at);
      const word = list.find(({ name }) => name === state.sliceDoc(from, to));
      if (!word?.help) return null;
      return { pos: from, end: to, above: true, create: () => ({ dom: helpElement(word) }) };
    }, { hideOnChange: true }),
  ];
}
