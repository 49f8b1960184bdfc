import { InputError } from "../../../shared/engine/errors.ts";
import { SCRATCH_ARENA } from "../../api/backend.ts";
import { modelFragment } from "../../api/route.ts";
import { browserKeys, browserStore } from "../../api/storage.ts";
import { isReturning, tabStateOf, trackTab } from "../../editor/address.ts";
import { MAX_TEXT_LENGTH, ModelDocument } from "../../editor/document.ts";
import { Drafts } from "../../editor/drafts.ts";
import { Editor } from "../../editor/editor.ts";
import { EXAMPLES } from "../../editor/examples.ts";
import { acceptDrops } from "../../kit/drops.ts";
import { readModelFile, sourceIn } from "../../kit/model_files.ts";
import { mount } from "../../kit/mount.ts";
import { openPage, type Page } from "../../play/page.ts";
import { Gate, NoticePage } from "../gate.tsx";
import { EditorPage } from "./editor_page.tsx";

const drafts = new Drafts(browserStore, browserKeys);
const latestText = (): string => drafts.list()[0]?.source ?? EXAMPLES[0].source;

/** @param base The arena's text that `text` was made from. */
function show(root: HTMLElement, arena: string, text: string, base: string | null): Page {
  const page = openPage(arena);
  const editor = new Editor(new ModelDocument(drafts, text), page.state, base);
  // On a low screen the arena needs all the height.
  page.panelOpen.value &&= innerHeight >= 720;
  trackTab(editor, page.state);
  async function open(source: string): Promise<void> {
    const reply = await editor.open(source);
    if (!reply.ok) page.state.notify(reply.message);
  }
  acceptDrops(root, async (file) => {
    if (!editor.live.mayEdit.value) return;
    const source = await readModelFile(file);
    if (source.ok) await open(source.body);
    else page.state.notify(source.message);
  });
  addEventListener("hashchange", () => {
    const source = sourceIn(location.hash);
    if (source !== null && editor.live.mayEdit.value) open(source);
  });
  mount(
    <Gate page={page}>
      <EditorPage page={page} editor={editor} />
    </Gate>,
    root,
  );
  // For the browser's console and the browser tests: try `hoik.editor.document.text.value`.
  Object.assign(globalThis, { hoik: { ...page, editor } });
  return page;
}

/** Mounts the editor beside an arena of the server's. It follows that arena's model file. */
export function mountSharedEditor(root: HTMLElement, arena: string): void {
  const { text, base } = tabStateOf(arena) ?? { text: latestText(), base: null };
  // A text that was made from none of this arena's gives way to the one that it runs.
  show(root, arena, text, base ?? text);
}

/**
 * Mounts the editor beside an arena of its own, on the link's model or else the latest text.
 *
 * @param start Starts that arena from a link's fragment. Rejects with an `InputError` if it cannot.
 */
export async function mountScratchEditor(
  root: HTMLElement,
  start: (fragment: string) => Promise<void>,
): Promise<void> {
  const kept = tabStateOf(SCRATCH_ARENA);
  const carried = sourceIn(location.hash);
  const linked = carried !== null && carried.length <= MAX_TEXT_LENGTH ? carried : null;
  const text = (isReturning() ? kept?.text ?? linked : linked ?? kept?.text) ?? latestText();
  // While the text has an error, the arena runs the best stand-in that there is.
  const fragments = [text, text === kept?.text && kept.base || text, EXAMPLES[0].source].map(
    modelFragment,
  );
  if (text === linked) fragments.unshift(location.hash);
  try {
    for (const fragment of fragments) {
      const refusal = await start(fragment).catch((error) => {
        if (error instanceof InputError && fragment !== fragments.at(-1)) return error;
        throw error;
      });
      if (refusal !== undefined) continue;
      const { state } = show(root, SCRATCH_ARENA, text, sourceIn(fragment));
      if (carried !== linked) state.notify("The model in that link is too long to open.");
      return;
    }
  } catch (error) {
    mount(
      <NoticePage>
        <p class="notice-card" role="alert">The editor cannot start. {(error as Error).message}</p>
      </NoticePage>,
      root,
    );
  }
}
